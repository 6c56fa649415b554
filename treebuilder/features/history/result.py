"""Real puzzles, and how strategies did on them."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import zip_longest
from typing import Any

from treebuilder.errors import InputError
from treebuilder.game.history import Puzzle
from treebuilder.options import Player
from treebuilder.output.notebook import Displayed
from treebuilder.tree.tree import Tree


class Puzzles(list[Puzzle], Displayed):
    """The list that `history` returns, the oldest first."""

    def records(self) -> list[dict[str, Any]]:
        """Return plain values for a data frame: a row for each puzzle."""
        return [puzzle._asdict() for puzzle in self]


@dataclass(frozen=True, kw_only=True, eq=False)
class Backtest(Displayed):
    """One strategy's games, on the puzzles from a date on. `backtest` makes these.

    strategy: its name.
    player: who played it. The figures of any but "perfect" are expectations over their choices.
    exact: False if those choices were too many to follow, so that a seeded sample was played.
    fitted: whether its trees were weighted by the earlier puzzles.
    trees: those that it played, in turn. There is one, unless it was fitted again.
    won_on: for each of the puzzles, the chance of winning on guess 1, 2, and so on.
    """

    strategy: str
    player: Player
    exact: bool
    fitted: bool
    trees: tuple[Tree, ...] = field(repr=False)
    puzzles: tuple[Puzzle, ...] = field(repr=False)
    won_on: tuple[tuple[float, ...], ...] = field(repr=False)

    @property
    def opener(self) -> str:
        return self.trees[0].opener

    @property
    def proven(self) -> bool:
        """Was each tree proven optimal for its own answers and weights?"""
        return all(tree.proven for tree in self.trees)

    @cached_property
    def guesses(self) -> tuple[float | None, ...]:
        """For each of the puzzles, the guesses taken, or None if the tree lacks the answer."""
        return tuple(sum(n * p for n, p in enumerate(won, 1)) or None for won in self.won_on)

    @property
    def missing(self) -> tuple[Puzzle, ...]:
        """The puzzles whose answers it never finds. They are left out of the figures."""
        return tuple(puzzle for puzzle, taken in self._games if taken is None)

    @property
    def lost(self) -> tuple[Puzzle, ...]:
        """The puzzles whose answers it finds too late, or may. They count in the figures."""
        games = zip(self.puzzles, self.won_on, strict=True)
        return tuple(puzzle for puzzle, won in games if len(won) > self._limit)

    @property
    def losses(self) -> float:
        """How many games it loses."""
        return sum(self.distribution[self._limit :])

    @property
    def distribution(self) -> tuple[float, ...]:
        """The games that end on guess 1, 2, and so on."""
        return tuple(map(sum, zip_longest(*self.won_on, fillvalue=0)))

    @property
    def mean(self) -> float | None:
        return _mean(self._finished)

    @property
    def standard_error(self) -> float | None:
        """That of the mean, or None with fewer than two games."""
        return _standard_error(self._finished)

    def difference(self, other: "Backtest") -> tuple[float | None, float | None]:
        """Return the mean and standard error of its guesses less another's, puzzle by puzzle."""
        if not isinstance(other, Backtest):
            raise InputError(f"other must be a Backtest, not {other!r:.40}")
        theirs = dict(other._games)
        gaps = [
            taken - their
            for puzzle, taken in self._games
            if taken is not None and (their := theirs.get(puzzle)) is not None
        ]
        return _mean(gaps), _standard_error(gaps)

    def records(self) -> list[dict[str, Any]]:
        """Return plain values for a data frame: a row for each puzzle."""
        return [{"date": day, "answer": word, "guesses": n} for (word, day), n in self._games]

    @property
    def _limit(self) -> int:
        return self.trees[0].game.rules.max_guesses

    @property
    def _games(self) -> list[tuple[Puzzle, float | None]]:
        return list(zip(self.puzzles, self.guesses, strict=True))

    @property
    def _finished(self) -> list[float]:
        return [taken for taken in self.guesses if taken is not None]


class Backtests(list[Backtest], Displayed):
    """The list that `backtest` returns."""

    def records(self) -> list[dict[str, Any]]:
        """Return plain values for a data frame, as `--json` prints: a row for each strategy."""
        return [_record(result, self[0]) for result in self]


def _record(result: Backtest, first: Backtest) -> dict[str, Any]:
    difference, error = (None, None) if result is first else result.difference(first)
    return {
        "strategy": result.strategy,
        "opener": result.opener,
        "player": result.player,
        "exact": result.exact,
        "puzzles": len(result.puzzles),
        "missing_words": [puzzle.word for puzzle in result.missing],
        "lost_words": [puzzle.word for puzzle in result.lost],
        "lost": _rounded(result.losses),
        "mean": _rounded(result.mean),
        "standard_error": _rounded(result.standard_error),
        "difference": _rounded(difference),
        "difference_error": _rounded(error),
        "distribution": list(map(_rounded, result.distribution)),
        "from": str(result.puzzles[0].date),
        "until": str(result.puzzles[-1].date),
        "fits": len(result.trees) if result.fitted else 0,
        "proven": result.proven,
    }


def _rounded(figure: float | None) -> float | None:
    return None if figure is None else round(figure, 4)


def _mean(values: Sequence[float]) -> float | None:
    return statistics.fmean(values) if values else None


def _standard_error(values: Sequence[float]) -> float | None:
    return statistics.stdev(values) / math.sqrt(len(values)) if len(values) > 1 else None
