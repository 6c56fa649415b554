"""What the search needs from a score, and the scores that add up features: tiles and positional.

Values are integers, so that ties and bounds are exact.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable

import numpy as np

from treebuilder.analysis.openings.spelling import Chosen, Flags, Numbers, Spelling

_PRECISION = 1000  # A score's parameters are counted in thousandths.

Grid = Callable[[slice, slice, Flags, int], Numbers]
"""Given rows, columns, the wanted cells and a floor, value each row's word with each column's.

A cell that is not wanted may hold anything. One worth less than the floor may hold any value that
is less than the floor.
"""


class Score(ABC):
    """The value of a set of words: never negative, and never lowered by one more word."""

    ceiling: int  # No opening is worth more.
    unit = 1  # The value that is shown as a score of 1.
    diminishing = True  # A word never adds more to an opening than to a part of that opening.
    slack = 0  # By how much rounding could break that rule.

    @abstractmethod
    def value(self, chosen: Chosen) -> int:
        """Value these words."""

    @abstractmethod
    def each(self, chosen: Chosen, words: Numbers, floor: int = 0) -> Numbers:
        """Value the chosen words with each of `words` in turn. The floor is as in a Grid."""

    @abstractmethod
    def pairs(self, chosen: Chosen, words: Numbers) -> Grid:
        """Prepare to value the chosen words with any two of `words`."""


class FeaturePoints(Score):
    """Each feature is worth some points, once, however many of the words have it."""

    def __init__(self, spelling: Spelling, points: Numbers, unit: int) -> None:
        self._features = spelling.features
        self._points = points.ravel()
        self.unit = unit
        self.ceiling = int(self._points.sum())

    def value(self, chosen: Chosen) -> int:
        return self.ceiling - int(self._unclaimed(chosen).sum())

    def each(self, chosen: Chosen, words: Numbers, floor: int = 0) -> Numbers:
        points = self._unclaimed(chosen).take(self._features.take(words, axis=0))
        gains: Numbers = np.einsum("ij->i", points)
        return self.value(chosen) + gains

    def pairs(self, chosen: Chosen, words: Numbers) -> Grid:
        unclaimed, features = self._unclaimed(chosen), self._features[words]
        points = unclaimed[features]
        base, gains = self.value(chosen), points.sum(axis=1)

        def grid(rows: slice, columns: slice, _wanted: Flags, _floor: int) -> Numbers:
            # Each feature of a row's word gets a line of `shared`; all others share the last.
            used = np.unique(features[rows])
            line = np.full(len(unclaimed), len(used))
            line[used] = np.arange(len(used))
            shared = np.zeros((len(used) + 1, len(gains[columns])), np.int64)
            shared[line[features[columns]], np.arange(shared.shape[1])[:, None]] = points[columns]
            values: Numbers = base + gains[rows, None] + gains[columns]
            for lines in line[features[rows]].T:
                values -= shared[lines]
            return values

        return grid

    def _unclaimed(self, chosen: Chosen) -> Numbers:
        points = self._points.copy()
        points[self._features[list(chosen)]] = 0
        return points


def tiles(spelling: Spelling, green: float, yellow: float) -> FeaturePoints:
    """Score the mean worth of the tiles. A green is a coloured tile, and something more."""
    worth = [_whole(green) - _whole(yellow), _whole(yellow)]
    points = spelling.feature_counts() * np.repeat(worth, spelling.length)
    return FeaturePoints(spelling, points, _PRECISION * len(spelling.targets))


def positional(spelling: Spelling, bonus: float, edge_weight: float) -> FeaturePoints:
    """Score how common each letter is, with a bonus for how common it is in its place."""
    in_place = spelling.feature_counts()[:, : spelling.length]
    anywhere = in_place.sum(axis=1, keepdims=True).repeat(spelling.length, axis=1)
    by_place = np.full(spelling.length, _PRECISION)
    by_place[[0, -1]] = _whole(edge_weight)
    points = np.hstack([_whole(bonus) * by_place * in_place, _PRECISION**2 * anywhere])
    return FeaturePoints(spelling, points, _PRECISION**2)


def _whole(parameter: float) -> int:
    return round(parameter * _PRECISION)
