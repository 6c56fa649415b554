"""Strategies side by side, each played against the same answers."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple

from treebuilder.checking import checked
from treebuilder.game.feedback import Moves
from treebuilder.game.lists import WordLists
from treebuilder.game.unaided import Expectation
from treebuilder.options import Player
from treebuilder.output.notebook import Displayed
from treebuilder.tree.figures import Summary
from treebuilder.tree.tree import Tree

Games = Mapping[str, Moves]


@dataclass(frozen=True, kw_only=True)
class Standing:
    """Where a strategy stands on all the answers compared: the least lost, then the least total.

    The figures are the player's: whole numbers for a perfect one, and else what is to be expected.
    With weights, each answer counts as many times as its weight, except in the last three.

    rank: 1 for the best. Equals share a rank.
    behind: its mean less the best strategy's.
    wins, ties, losses: the answers that it finds sooner than the best does, as soon, and later.
    """

    rank: int
    lost: float
    total: float
    mean: float
    behind: float
    wins: int
    ties: int
    losses: int


@dataclass(frozen=True, eq=False, kw_only=True)
class Entry:
    """One strategy's results on the answers compared.

    missing: the answers that the tree itself never finds, so that its player has to go on alone.
    summary: the tree's own results on the others, or None if there are none.
    played: the player's games on all the answers.
    unaided: those of someone who, after the fixed words, plays any answer that fits.
    """

    label: str
    tree: Tree = field(repr=False)
    missing: tuple[str, ...] = field(repr=False)
    standing: Standing = field(repr=False)
    summary: Summary | None = field(repr=False)
    played: Expectation = field(repr=False)
    unaided: Expectation = field(repr=False)
    _lengths: Mapping[str, float] = field(repr=False)  # The player's guesses for each answer.
    _is_own: bool = field(repr=False)  # The tree was made for these answers and weights.
    _pair: "HeadToHead | None" = field(repr=False)  # If there are two perfect players.

    @property
    def proven(self) -> bool:
        """Was the tree proven optimal, and for these very answers and weights?"""
        return self.tree.proven and self._is_own

    @property
    def limit(self) -> int:
        """The guesses after which a game is lost."""
        return self.tree.game.rules.max_guesses

    @checked
    @checked
    def wins_by(self, guess: int) -> int:
        """Count the games in `summary` that are won by this guess, and within the limit."""
        last = max(0, min(guess, self.limit))
        return sum(self.summary.distribution[:last]) if self.summary else 0


@dataclass(frozen=True, eq=False)
class Comparison(Displayed):
    """What `compare` found. Looping over it gives the entries as in `ranked`.

    entries: the strategies, in the order given.
    answers: the words that each was played against.
    against: the name of their list, if one was asked for.
    player: whose results decide the order.
    """

    entries: tuple[Entry, ...]
    answers: tuple[str, ...] = field(repr=False)
    against: str | None
    player: Player
    _lists: WordLists = field(repr=False)

    @property
    def ranked(self) -> tuple[Entry, ...]:
        """The entries, the best first."""
        return tuple(sorted(self.entries, key=lambda entry: entry.standing.rank))

    @property
    def _is_weighted(self) -> bool:
        return self._lists.weights is not None

    def __iter__(self) -> Iterator[Entry]:
        return iter(self.ranked)

    def __len__(self) -> int:
        return len(self.entries)

    def records(self) -> list[dict[str, Any]]:
        """Return plain values for a data frame: each strategy's standing, the best first."""
        return [
            {"strategy": entry.label, "opener": entry.tree.opener}
            | asdict(entry.standing)
            | {"missing": len(entry.missing), "proven": entry.proven}
            | {"unaided_lost": entry.unaided.lost, "unaided_mean": entry.unaided.mean}
            for entry in self
        ]

    @checked
    @checked
    def margins(self, first: int = 0, second: int = 1) -> dict[str, float]:
        """Return the guesses that one entry's player saves over another's, on each answer."""
        ours, theirs = self.entries[first]._lengths, self.entries[second]._lengths
        return {answer: theirs[answer] - ours[answer] for answer in self.answers}


class Gap(NamedTuple):
    """An answer that one strategy finds sooner, and each one's moves."""

    answer: str
    games: tuple[Moves, Moves]


class Fork(NamedTuple):
    """A position that both reach, where they first play different words.

    answers, weight: how many answers reach it, and what they weigh.
    totals, weighted: the guesses in its answers' games, counting each answer once and by weight.
    """

    moves: Moves
    guesses: tuple[str, str]
    answers: int
    weight: int
    totals: tuple[int, int]
    weighted: tuple[int, int]


@dataclass(frozen=True, kw_only=True)
class HeadToHead:
    """How two strategies do, answer by answer. Each pair is (first, second).

    margins: how many answers the first finds this many guesses sooner; below 0, later.
    gaps, forks: those that change the total, the largest change first.
    """

    margins: Counter[int]
    gaps: tuple[Gap, ...]
    forks: tuple[Fork, ...]

    @property
    def faster(self) -> tuple[int, int]:
        """On how many answers each needs fewer guesses."""
        ahead = sum(count for margin, count in self.margins.items() if margin > 0)
        return ahead, len(self.gaps) - ahead

    @property
    def level(self) -> int:
        """On how many answers they need as many."""
        return self.margins[0]
