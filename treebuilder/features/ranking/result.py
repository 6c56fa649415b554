"""Openers in order of merit, and what is known about that order."""

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal, NamedTuple

from treebuilder.game.game import Game
from treebuilder.output.notebook import Displayed
from treebuilder.search.problem import Problem
from treebuilder.tree.figures import Summary, by_weight
from treebuilder.tree.tree import Endgame, HasStatus, Status

# What `by` may name: measures of an opener that need no tree.
By = Literal["entropy", "entropy2", "patterns", "expected", "minimax"]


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
class Ranking(Displayed, HasStatus):
    """The best openers, best first. `rank` makes these. Index it or loop over it.

    by: the measure that they were ranked by, if it was not an objective.
    entered: how many openers were to be ranked.
    settled: how many of them are valued, or shown to be no better than those listed.
    unfinished: the openers that are not settled because a cluster's workers kept dying on them.
    stated: how many openers are settled only on the word of a results file.
    status: "proven", or "best-found" if it was cut short; "greedy" unless it is exact.
    """

    _problem: Problem
    openers: tuple[RankedOpener, ...]
    _: KW_ONLY
    by: str | None
    entered: int
    settled: int
    unfinished: tuple[str, ...] = ()
    stated: int = 0
    status: Status = field(init=False)

    def __post_init__(self) -> None:
        status = "proven" if self.complete else "best-found"
        object.__setattr__(self, "status", status if self.exact else "greedy")

    @property
    def game(self) -> Game:
        return self._problem.game

    @property
    def objective(self) -> str | None:
        """What the openers were ranked by, unless that was a measure."""
        return None if self.by else self._problem.objective.name

    @property
    def endgame(self) -> Endgame | None:
        return self._problem.endgame

    @property
    def exact(self) -> bool:
        """Is the objective an exact one, so that each opener's tree is optimal?"""
        return not self.by and self._problem.objective.is_exact

    @property
    def wins_by(self) -> int | None:
        """The guess by which the objective wins the most games, if it puts that first."""
        return self._problem.objective.wins_by

    @property
    def complete(self) -> bool:
        """Was every opener settled, before any time limit or Ctrl-C?"""
        return self.settled == self.entered

    def __getitem__(self, place: int) -> RankedOpener:
        return self.openers[place]

    def __iter__(self) -> Iterator[RankedOpener]:
        return iter(self.openers)

    def __len__(self) -> int:
        return len(self.openers)

    def records(self) -> list[dict[str, Any]]:
        """Return plain values for a data frame: a row for each opener."""
        longest = max((row.summary.worst for row in self if row.summary), default=0)
        weighted = Measures._fields if self.game.lists.weights else ()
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


def places(ranking: Ranking) -> list[int]:
    """Return each opener's rank. Those that only the order of preference separates share one."""

    def merit(row: RankedOpener) -> object:
        if row.summary is None:
            return round(row.score or 0, 9)
        won, worst = by_weight(row.summary), row.summary.worst
        if not ranking.exact:
            return won.lost, won.total, worst
        order = ranking._problem.order
        return order.price(0, won.distribution), order.lowers_worst_case and worst

    firsts: dict[object, int] = {}
    return [firsts.setdefault(merit(row), place) for place, row in enumerate(ranking, start=1)]
