"""Fixed openings with their scores, and the counts of letters."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from treebuilder.game.game import Game
from treebuilder.game.lists import WordLists
from treebuilder.output.notebook import Displayed
from treebuilder.tree.tree import HasStatus

Over = Literal["answers", "guesses"]
Scoring = Literal[
    "tiles", "coverage", "green-coverage", "positional", "entropy", "patterns", "guesses", "unaided"
]
Sort = Literal["words", "occurrences", "first", "last", "doubles", "repeats", "letter"]
COUNTS = ("words", "occurrences", "positions", "first", "last", "doubles", "repeats")
PLAYED_SCORES = ("guesses", "unaided")  # Those that play the games out.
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
    lost, total: under the scores guesses and unaided, the games lost and the guesses taken, which
        order the openings. `score` is then the mean. Unaided, they are expectations.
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
    lost: float | None = None
    total: float | None = None
    sequence: tuple[tuple[str, float], ...] = ()
    weighted: "Opening | None" = None

    def __str__(self) -> str:
        return "+".join(self.words)


@dataclass(frozen=True, kw_only=True)
class Openings(Displayed, HasStatus):
    """Openings, best first. Index it or loop over it, as with `ranked`.

    score, words, over: how they were scored.
    weights: the score's parameters, such as the worth of a green.
    status: "proven" best; the best of a "partial" search, or of one "cut" short; or "given".
    searched: what they are the best of, in words.
    """

    ranked: tuple[Opening, ...]
    score: str
    weights: Mapping[str, float]
    game: Game = field(repr=False)  # Its fixed words are the lead.
    over: Over
    status: Status
    searched: str

    @property
    def words(self) -> WordLists:
        return self.game.lists

    def __getitem__(self, rank: int) -> Opening:
        return self.ranked[rank]

    def __iter__(self) -> Iterator[Opening]:
        return iter(self.ranked)

    def __len__(self) -> int:
        return len(self.ranked)

    def records(self) -> list[dict[str, Any]]:
        """Return plain values for a data frame: a row for each opening."""
        names = figures_of(self)
        return [
            {"opener": str(row)}
            | {f"weighted_{name}": getattr(row.weighted, name) for name in names if row.weighted}
            | {name: getattr(row, name) for name in names}
            for row in self
        ]


class Spread(NamedTuple):
    """The scores of all the pool's openings with this lead and size, or of a random sample."""

    lead: tuple[str, ...]
    size: int
    scores: Sequence[float]
    is_sample: bool


@dataclass(frozen=True, kw_only=True)
class Letter:
    """One letter's counts.

    words: the words that contain it.
    positions: the words that have it in each place.
    doubles: the words that have it twice in a row.
    repeats: the words that have it more than once, anywhere.
    weighted: if the words have weights, the same counts by weight.
    """

    letter: str
    words: int
    positions: tuple[int, ...]
    doubles: int
    repeats: int
    weighted: "Letter | None" = None

    @property
    def occurrences(self) -> int:
        """Its copies in all the words."""
        return sum(self.positions)

    @property
    def first(self) -> int:
        """The words that begin with it."""
        return self.positions[0]

    @property
    def last(self) -> int:
        """The words that end with it."""
        return self.positions[-1]


class Letters(list[Letter], Displayed):
    """A list of letters' counts, `over` the answers or the guesses of some `words`."""

    def __init__(self, letters: Iterable[Letter], words: WordLists, over: Over) -> None:
        super().__init__(letters)
        self.words, self.over = words, over

    def records(self) -> list[dict[str, Any]]:
        """Return plain values for a data frame: a row for each letter."""
        return [
            {"letter": row.letter} | _counts(row, "") | _counts(row.weighted, "weighted_")
            for row in self
        ]


def _counts(row: Letter | None, prefix: str) -> dict[str, int]:
    if row is None:
        return {}
    counts = {prefix + name: getattr(row, name) for name in COUNTS if name != "positions"}
    return counts | {f"{prefix}position_{n}": count for n, count in enumerate(row.positions, 1)}


def targets_of(lists: WordLists, over: Over) -> dict[str, int]:
    """Return the answers with their weights, or the guesses, which each count once."""
    if over == "guesses":
        return dict.fromkeys(lists.guesses, 1)
    return {word: lists.weight(word) for word in lists.answers}


def figures_of(result: Openings) -> tuple[str, ...]:
    """Name the numbers that each opening has."""
    return (*FIGURES, "total", "lost") if result.score in PLAYED_SCORES else FIGURES
