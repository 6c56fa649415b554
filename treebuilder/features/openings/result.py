"""Fixed openings and their scores, as finished values."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from treebuilder.game.letters import Over
from treebuilder.game.lists import WordLists
from treebuilder.output.notebook import Displayed

Status = Literal["given", "proven", "partial", "cut"]
FIGURES = (
    "score",
    "greens",
    "yellows",
    "coverage",
    "green_coverage",
    "entropy",
    "patterns",
    "largest",
)


@dataclass(frozen=True, kw_only=True)
class Opening:
    """Words that are played whatever the colours. `str` gives them as "crate+soily".

    greens, yellows: tiles, summed over the answers. What two words both reveal counts once.
    coverage, green_coverage: the answers that give any coloured tile, and any green one.
    entropy, patterns, largest: the bits, the number and the largest of the buckets that the words
        make together.
    sequence: under the positional score, the words to go on with, and their own scores.
    weighted: if the answers have weights, the same figures by weight, which decide the order.
        There `patterns` is the sum of each bucket's heaviest weight.
    """

    words: tuple[str, ...]
    score: float
    greens: int
    yellows: int
    coverage: int
    green_coverage: int
    entropy: float
    patterns: int
    largest: int
    sequence: tuple[tuple[str, float], ...] = ()
    weighted: "Opening | None" = None

    def __str__(self) -> str:
        return "+".join(self.words)


@dataclass(frozen=True, kw_only=True)
class Openings(Displayed):
    """Openings, best first. Index it or loop over it, as with `ranked`.

    score, words, over: how they were scored.
    weights: the score's parameters, such as the worth of a green.
    status: "proven" best; the best of a "partial" search, or of one "cut" short; or "given".
    searched: what they are the best of, in words.
    """

    ranked: tuple[Opening, ...]
    score: str
    weights: Mapping[str, float]
    words: WordLists
    over: Over
    status: Status
    searched: str

    @property
    def proven(self) -> bool:
        """Did a search show that no other opening is better?"""
        return self.status == "proven"

    def __getitem__(self, rank: int) -> Opening:
        return self.ranked[rank]

    def __iter__(self) -> Iterator[Opening]:
        return iter(self.ranked)

    def __len__(self) -> int:
        return len(self.ranked)

    def records(self) -> list[dict[str, Any]]:
        """Return plain values for a data frame: a row for each opening."""
        return [
            {"opener": str(row)}
            | {f"weighted_{name}": getattr(row.weighted, name) for name in FIGURES if row.weighted}
            | {name: getattr(row, name) for name in FIGURES}
            for row in self
        ]


class Spread(NamedTuple):
    """The scores of all the pool's openings with this lead and size, or of a random sample."""

    lead: tuple[str, ...]
    size: int
    scores: Sequence[float]
    is_sample: bool
