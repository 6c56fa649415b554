"""Scores that add up a weight for each feature of an opening, once: tiles and positional."""

import numpy as np

from treebuilder.analysis.openings.score import Grid
from treebuilder.analysis.openings.spelling import Chosen, Flags, Numbers, Spelling

PRECISION = 1000  # The user's weights are counted in thousandths.


class Weighted:
    """The sum of the weights of the features that any of the words has."""

    diminishing = True
    slack = 0

    def __init__(self, spelling: Spelling, weights: Numbers, unit: int) -> None:
        self._features = spelling.features
        self._weights = weights.ravel()
        self.unit = unit
        self.ceiling = int(self._weights.sum())

    def value(self, chosen: Chosen) -> int:
        return self.ceiling - int(self._unclaimed(chosen).sum())

    def each(self, chosen: Chosen, words: Numbers, floor: int = 0) -> Numbers:
        weights = self._unclaimed(chosen).take(self._features.take(words, axis=0))
        gains: Numbers = np.einsum("ij->i", weights)
        return self.value(chosen) + gains

    def pairs(self, chosen: Chosen, words: Numbers) -> Grid:
        unclaimed, features = self._unclaimed(chosen), self._features[words]
        weights = unclaimed[features]
        base, gains = self.value(chosen), weights.sum(axis=1)

        def grid(rows: slice, columns: slice, _wanted: Flags, _floor: int) -> Numbers:
            # Each feature of a row's word gets a line of `shared`; all others share the last.
            used = np.unique(features[rows])
            line = np.full(len(unclaimed), len(used))
            line[used] = np.arange(len(used))
            shared = np.zeros((len(used) + 1, len(gains[columns])), np.int64)
            shared[line[features[columns]], np.arange(shared.shape[1])[:, None]] = weights[columns]
            values: Numbers = base + gains[rows, None] + gains[columns]
            for lines in line[features[rows]].T:
                values -= shared[lines]
            return values

        return grid

    def _unclaimed(self, chosen: Chosen) -> Numbers:
        weights = self._weights.copy()
        weights[self._features[list(chosen)]] = 0
        return weights


def tiles(spelling: Spelling, green: float, yellow: float) -> Weighted:
    """Score the mean worth of the tiles. A green is a coloured tile, and something more."""
    worth = [_whole(green) - _whole(yellow), _whole(yellow)]
    weights = spelling.feature_counts() * np.repeat(worth, spelling.length)
    return Weighted(spelling, weights, PRECISION * len(spelling.targets))


def positional(spelling: Spelling, bonus: float, edge_weight: float) -> Weighted:
    """Score how common each letter is, with a bonus for how common it is in its place."""
    in_place = spelling.feature_counts()[:, : spelling.length]
    anywhere = in_place.sum(axis=1, keepdims=True).repeat(spelling.length, axis=1)
    by_place = np.full(spelling.length, PRECISION)
    by_place[[0, -1]] = _whole(edge_weight)
    weights = np.hstack([_whole(bonus) * by_place * in_place, PRECISION**2 * anywhere])
    return Weighted(spelling, weights, PRECISION**2)


def _whole(weight: float) -> int:
    return round(weight * PRECISION)
