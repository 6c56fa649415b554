"""Strategies side by side, each played against the same answers."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple

from treebuilder.game.feedback import Moves
from treebuilder.game.lists import WordLists
from treebuilder.output.notebook import Displayed
from treebuilder.tree.figures import Summary
from treebuilder.tree.tree import Tree, game_of

Games = Mapping[str, Moves]


@dataclass(frozen=True, kw_only=True)
class Standing:
    """Where a strategy stands on all the answers compared: the least lost, then the least total.

    A missing answer is a lost game, of one guess more than the limit. With weights, each answer
    counts as many times as its weight, except in the last three figures.

    rank: 1 for the best. Equals share a rank.
    behind: its mean less the best strategy's.
    wins, ties, losses: the answers that it finds sooner than the best does, as soon, and later.
    """

    rank: int
    lost: int
    total: int
    mean: float
    behind: float
    wins: int
    ties: int
    losses: int


@dataclass(frozen=True, eq=False)
class Entry:
    """One strategy's results on the answers compared.

    missing: the answers that the tree never finds.
    summary: the results on the answers that it finds, or None if it finds none.
    """

    label: str
    tree: Tree = field(repr=False)
    missing: tuple[str, ...] = field(repr=False)
    standing: Standing = field(repr=False)
    summary: Summary | None = field(repr=False)
    _games: Games = field(repr=False)
    _is_own: bool = field(repr=False)  # The tree was made for these answers and weights.
    _pair: "HeadToHead | None" = field(repr=False)  # This against the other, if there are two.

    @property
    def proven(self) -> bool:
        """Was the tree proven optimal, and for these very answers and weights?"""
        return self.tree.proven and self._is_own

    def wins_by(self, guess: int) -> int:
        """Count the games won by this guess. A game over the guess limit is not won."""
        last = min(guess, limit_of(self.tree))
        return sum(len(moves) <= last for moves in self._games.values())


@dataclass(frozen=True, eq=False)
class Comparison(Displayed):
    """What `compare` found. Looping over it gives the entries as in `ranked`.

    entries: the strategies, in the order given.
    answers: the words that each was played against.
    against: the name of their list, if one was asked for.
    """

    entries: tuple[Entry, ...]
    answers: tuple[str, ...] = field(repr=False)
    against: str | None
    _lists: WordLists = field(repr=False)

    @property
    def ranked(self) -> tuple[Entry, ...]:
        """The entries, the best first."""
        return tuple(sorted(self.entries, key=lambda entry: entry.standing.rank))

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
            for entry in self
        ]

    def margins(self, first: int = 0, second: int = 1) -> dict[str, int]:
        """Return the guesses that one entry saves over another, on each answer that both find."""
        return margins_of(self.entries[first]._games, self.entries[second]._games)


def limit_of(tree: Tree) -> int:
    """Return the guesses after which the tree has lost."""
    return game_of(tree).rules.max_guesses


def missing_length(trees: Iterable[Tree]) -> int:
    """Return how many guesses a missing answer counts for."""
    return max(map(limit_of, trees)) + 1


def margins_of(ours: Games, theirs: Games) -> dict[str, int]:
    """Return the guesses that our games save over theirs."""
    return {word: len(theirs[word]) - len(ours[word]) for word in ours if word in theirs}


class Gap(NamedTuple):
    """An answer that one strategy finds sooner, and each one's moves."""

    answer: str
    games: tuple[Moves, Moves]


class Fork(NamedTuple):
    """A position that both reach, where they first play different words.

    totals, weighted: the guesses in its answers' games, counting each answer once and by weight.
    """

    moves: Moves
    guesses: tuple[str, str]
    answers: int
    totals: tuple[int, int]
    weighted: tuple[int, int]


@dataclass(frozen=True, kw_only=True)
class HeadToHead:
    """How two strategies do on the answers that both find. Each pair is (first, second).

    margins: how many answers the first finds this many guesses sooner; below 0, later.
    only: how many further answers each finds alone.
    gaps, forks: those that change the total, the largest change first.
    """

    margins: Counter[int]
    only: tuple[int, int]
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
