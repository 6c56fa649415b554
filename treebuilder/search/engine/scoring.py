"""Judging guesses by their own buckets, without a search, and ordering those that tie."""

from collections.abc import Callable, Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from treebuilder.running import Budget, Stopped
from treebuilder.search.engine import Engine, Position
from treebuilder.search.kernels import openers
from treebuilder.search.kernels.arrays import Floats
from treebuilder.search.kernels.greedy import (
    CANDIDATES,
    CONTENDERS,
    EVERY_GUESS,
    KNOT_BITS,
    score_guesses,
)
from treebuilder.search.kernels.state import BLOCK
from treebuilder.search.objectives import Entropy, GreedyObjective

__all__ = [
    "CANDIDATES",
    "CONTENDERS",
    "greedy_costs",
    "in_preferred_order",
    "largest_buckets",
    "least_doubt",
    "opener_measures",
    "preferred_first",
]


def greedy_costs(
    engine: Engine,
    position: Position,
    objective: GreedyObjective,
    among: int = EVERY_GUESS,
    *,
    until: Callable[[], bool] = lambda: False,
) -> Floats:
    """Return each word's greedy cost, or infinity where it is not worth playing.

    until: asked now and then in a large position. If true, the other words go unscored.
    """
    scores = np.full(len(engine.table.words), np.inf)
    costs = _bucket_costs(objective, engine.table.weight)
    at, step = engine._at(position), engine.tuning.scored_per_call // (position.size * BLOCK)
    for first in range(0, -(-len(scores) // BLOCK), step):
        if first and np.isfinite(scores.min()) and until():
            break
        blocks = first, first + step
        score_guesses(engine._context, *at, costs, objective.worst_only, among, *blocks, scores)
    return scores


def opener_measures(engine: Engine, budget: Budget | None = None) -> Floats:
    """Return four figures of each word's buckets as an opener.

    They are the doubt, which is the bits still missing, summed over the games; the sum of
    the squares of their weights; their number; and the greatest weight.

    budget: if a large table outlasts it, raise Stopped.
    """
    table, doubts = engine.table, _bucket_costs(Entropy(), engine.table.weight)
    measures = np.zeros((len(table.words), 4))
    room = np.zeros(3**table.length, np.int64), np.zeros(table.n_answers, np.int64)
    for first in range(0, len(table.words), BLOCK):
        if budget and first * table.n_answers > engine.tuning.coloured_per_call and not budget.left:
            raise Stopped
        block = slice(first, first + BLOCK)  # A copy of so few columns stays in the cache.
        columns = table.patterns[:, block].copy()
        openers.measure(columns, table.full.weights, doubts, *room, measures[block])
    return measures


def least_doubt(engine: Engine, position: Position) -> float:
    """Return the bits still missing after the best guess, summed over the candidates."""
    doubts = _bucket_costs(Entropy(), engine.table.weight)
    doubt = openers.least_doubt(engine._context, *engine._at(position), doubts)
    engine._check()
    return doubt


def largest_buckets(engine: Engine, position: Position, guesses: list[int]) -> list[int]:
    """Return the weight of each guess's heaviest bucket."""
    codes = engine.table.patterns[np.ix_(position.candidates, guesses)]
    weights = np.asarray(engine.table.full.weights)[position.candidates]
    return list(np.max([weights @ (codes == row) for row in codes], axis=0).tolist())


def preferred_first(
    engine: Engine, position: Position, guesses: Iterable[int], *, alphabetical: bool = False
) -> list[int]:
    """Order guesses that tie by the table's preference.

    alphabetical: as the published greedy rules and charts have it instead: the candidates, the
        heaviest first, and then the alphabet.
    """
    words = np.fromiter(guesses, np.intp)
    return list(in_preferred_order(engine, position, words, alphabetical=alphabetical).tolist())


def in_preferred_order(
    engine: Engine, position: Position, words: NDArray[np.intp], *, alphabetical: bool = False
) -> NDArray[np.intp]:
    """Do the same to an array, which is much quicker for the whole list."""
    table = engine.table
    wins = np.zeros(len(table.words), np.int64)
    wins[position.candidates] = np.asarray(table.full.weights)[position.candidates]
    if alphabetical:
        places = np.asarray(table.by_alphabet)[words] - (wins[words] << 16)
    else:
        places = np.asarray(table.preference)[words] + len(table.words) * (wins[words] == 0)
    return words[np.argsort(places)]


@lru_cache(maxsize=8)
def _bucket_costs(objective: GreedyObjective, heaviest: int) -> Floats:
    """Return an objective's cost for a bucket of each weight that `cost_at` reads, from 0."""
    weights, step = [1], 1
    while weights[-1] <= heaviest:
        step <<= weights[-1] == step << KNOT_BITS
        weights.append(weights[-1] + step)
    return np.array([0, *map(objective.bucket_cost, weights)], np.float64)
