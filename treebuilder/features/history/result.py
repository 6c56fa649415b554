"""How a strategy did on real puzzles."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass, field

from treebuilder.game.history import Puzzle
from treebuilder.tree.tree import Tree, game_of


@dataclass(frozen=True, kw_only=True, eq=False)
class Backtest:
    """One strategy's games, on the puzzles from a date on. `backtest` makes these.

    strategy: its name.
    fitted: whether its trees were weighted by the earlier puzzles.
    trees: those that it played, in turn. There is one, unless it was fitted again.
    guesses: for each of the puzzles, the guesses taken, or None if the tree lacks the answer.
    """

    strategy: str
    fitted: bool
    trees: tuple[Tree, ...] = field(repr=False)
    puzzles: tuple[Puzzle, ...] = field(repr=False)
    guesses: tuple[int | None, ...] = field(repr=False)

    @property
    def opener(self) -> str:
        return self.trees[0].opener

    @property
    def proven(self) -> bool:
        """Was each tree proven optimal for its own answers and weights?"""
        return all(tree.proven for tree in self.trees)

    @property
    def missing(self) -> tuple[Puzzle, ...]:
        """The puzzles whose answers it never finds. They are left out of the figures."""
        return tuple(puzzle for puzzle, taken in self._games if taken is None)

    @property
    def lost(self) -> tuple[Puzzle, ...]:
        """The puzzles whose answers it finds too late. They count in the figures."""
        limit = game_of(self.trees[0]).rules.max_guesses
        return tuple(puzzle for puzzle, taken in self._games if taken and taken > limit)

    @property
    def distribution(self) -> tuple[int, ...]:
        """The games that end on guess 1, 2, and so on."""
        longest = max(self._finished, default=0)
        return tuple(self.guesses.count(taken) for taken in range(1, longest + 1))

    @property
    def mean(self) -> float | None:
        return _mean(self._finished)

    @property
    def standard_error(self) -> float | None:
        """That of the mean, or None with fewer than two games."""
        return _standard_error(self._finished)

    def difference(self, other: "Backtest") -> tuple[float | None, float | None]:
        """Return the mean and standard error of its guesses less another's, puzzle by puzzle."""
        theirs = dict(other._games)
        gaps = [
            taken - their
            for puzzle, taken in self._games
            if taken is not None and (their := theirs.get(puzzle)) is not None
        ]
        return _mean(gaps), _standard_error(gaps)

    @property
    def _games(self) -> list[tuple[Puzzle, int | None]]:
        return list(zip(self.puzzles, self.guesses, strict=True))

    @property
    def _finished(self) -> list[int]:
        return [taken for taken in self.guesses if taken is not None]


def _mean(values: Sequence[int]) -> float | None:
    return statistics.fmean(values) if values else None


def _standard_error(values: Sequence[int]) -> float | None:
    return statistics.stdev(values) / math.sqrt(len(values)) if len(values) > 1 else None
