"""The search's engine, with what ranking asks of it besides."""

from typing import NamedTuple

import numpy as np

from treebuilder.game.game import Game
from treebuilder.search.engine import Engine, Position, bucket_costs
from treebuilder.search.kernels.greedy import EVERY_GUESS, Floats
from treebuilder.search.kernels.openers import least_doubt, measure
from treebuilder.search.kernels.state import BLOCK
from treebuilder.search.objectives import METRICS, Metric


class Measures(NamedTuple):
    """An opener's buckets in four numbers."""

    doubt: float  # The bits still missing after it, summed over the answers.
    squares: float  # The sum of the squares of their sizes.
    buckets: float
    largest: float


class RankingEngine(Engine):
    """An engine that has measured every word as an opener."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        table = self.table
        self._doubts = bucket_costs(METRICS["entropy"], table.n_answers)
        letters = np.array(table.words).view(np.uint32).reshape(-1, table.length)
        self._repeats = np.tril(letters[:, :, None] == letters[:, None, :], -1).any(axis=2)
        self._measures = np.zeros((len(table.words), len(Measures._fields)))
        room = np.zeros(3**table.length, np.int64), np.zeros(table.n_answers, np.int64)
        for first in range(0, len(table.words), BLOCK):
            block = slice(first, first + BLOCK)  # A copy of so few columns stays in the cache.
            measure(table.patterns[:, block].copy(), self._doubts, *room, self._measures[block])

    def measures(self, opener: str) -> Measures:
        return Measures(*self._measures[self.table.number[opener]].tolist())

    def likeliest_first(self, openers: list[str]) -> list[str]:
        """Sort openers so that the best come early and set a low bar: most buckets first."""
        doubt, _, buckets, _ = self._measures[self.table.numbers(openers)].T
        return [openers[index] for index in np.lexsort((doubt, -buckets)).tolist()]

    def least_doubt(self, position: Position) -> float:
        """Return the bits still missing after the best guess, summed over the candidates."""
        doubt = least_doubt(self.exact, *self._at(position), self._repeats, self._doubts)
        self.check()
        return doubt

    def scores(self, position: Position, metric: Metric, among: int = EVERY_GUESS) -> Floats:
        self.check()  # So that a greedy search stops with the rest.
        return super().scores(position, metric, among)
