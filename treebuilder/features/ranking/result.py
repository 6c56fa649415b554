"""Openers in order of merit, and what is known about that order."""

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass
from typing import Any, NamedTuple

from treebuilder.game.game import Game
from treebuilder.output.notebook import Displayed
from treebuilder.tree.figures import Summary
from treebuilder.tree.tree import Endgame

# What `by` may name: measures of an opener that need no tree.
MEASURES = ("entropy", "entropy2", "patterns", "expected", "minimax")


class Measures(NamedTuple):
    """An opener's bits of information, what it leaves on average, its buckets, and the largest."""

    entropy: float
    expected: float
    patterns: int
    largest: int


@dataclass(frozen=True, kw_only=True)
class RankedOpener:
    """One place in a ranking.

    summary: the results of the opener's tree, or None in a ranking by a measure.
    score: that measure, by weight if there are weights, or None in a ranking by an objective.
    entropy, expected, patterns, largest: the opener's own bits of information, candidates left on
        average, buckets, and largest bucket. They count each answer once.
    weighted: the same four by weight, unless all answers are equally likely.
    """

    opener: str
    summary: Summary | None
    score: float | None
    entropy: float
    expected: float
    patterns: int
    largest: int
    weighted: Measures | None = None


@dataclass(frozen=True, eq=False)
class Ranking(Displayed):
    """The best openers, best first. `rank` makes these. Index it or loop over it.

    objective, by: what they were ranked by. One of the two is None.
    entered: how many openers were to be ranked.
    settled: how many of them are valued, or shown to be no better than those listed.
    exact: is the objective an exact one, so that each opener's tree is optimal?
    wins_by: the guess by which the objective wins the most games, if it puts that first.
    unfinished: the openers that are not settled because a cluster's workers kept dying on them.
    stated: how many openers are settled only on the word of a results file.
    """

    _game: Game
    openers: tuple[RankedOpener, ...]
    _: KW_ONLY
    objective: str | None
    by: str | None
    endgame: Endgame | None
    entered: int
    settled: int
    exact: bool
    wins_by: int | None = None
    unfinished: tuple[str, ...] = ()
    stated: int = 0

    @property
    def complete(self) -> bool:
        """Was every opener settled, before any time limit or Ctrl-C?"""
        return self.settled == self.entered

    @property
    def proven(self) -> bool:
        """Did the search show that, with any tree, no other opener is better than these?"""
        return self.exact and self.complete

    def __getitem__(self, place: int) -> RankedOpener:
        return self.openers[place]

    def __iter__(self) -> Iterator[RankedOpener]:
        return iter(self.openers)

    def __len__(self) -> int:
        return len(self.openers)

    def records(self) -> list[dict[str, Any]]:
        """Return plain values for a data frame: a row for each opener."""
        longest = max((row.summary.worst for row in self if row.summary), default=0)
        weighted = Measures._fields if self._game.lists.weights else ()
        return [
            {"rank": place, "opener": row.opener}
            | (_results(row.summary, longest) if row.summary else {"score": row.score})
            | {name: getattr(row, name) for name in Measures._fields}
            | {f"weighted_{name}": getattr(row.weighted, name) for name in weighted}
            for place, row in enumerate(self, start=1)
        ]


def _results(summary: Summary, longest: int) -> dict[str, Any]:
    record = {name: getattr(summary, name) for name in ("mean", "total", "lost", "worst")}
    if weighted := summary.weighted:
        names = "mean", "total", "lost"
        record = {f"weighted_{name}": getattr(weighted, name) for name in names} | record
    games = summary.distribution + (0,) * (longest - summary.worst)
    return record | {f"guess_{guess}": won for guess, won in enumerate(games, start=1)}


def game_of(ranking: Ranking) -> Game:
    """Return the ranking's lists and rules. This is for the package, not its users."""
    return ranking._game
