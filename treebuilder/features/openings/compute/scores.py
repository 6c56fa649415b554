"""What the search needs from a score, and the scores that add up features: tiles and positional.

Values are integers, so that ties and bounds are exact.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from math import gcd

import numpy as np

from treebuilder.errors import InputError
from treebuilder.features.openings.compute.question import Limits
from treebuilder.features.openings.compute.spelling import Chosen, Flags, Numbers, Spelling, Weights
from treebuilder.running import StopFlag

_PRECISION = 1000  # A score's parameters are counted in thousandths.
_LARGEST = 2**61  # So that the sum of three values fits 64 bits.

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
    is_quick = True  # Does it take no more than a moment to value every word?

    @abstractmethod
    def value(self, chosen: Chosen) -> int:
        """Value these words."""

    @abstractmethod
    def each(self, chosen: Chosen, words: Numbers, floor: int = 0) -> Numbers:
        """Value the chosen words with each of `words` in turn. The floor is as in a Grid."""

    @abstractmethod
    def pairs(self, chosen: Chosen, words: Numbers) -> Grid:
        """Prepare to value the chosen words with any two of `words`."""


class TargetScore(Score):
    """A score that looks at every target for every word. It raises Stopped while the flag is set.

    cells: how many numbers it reads for one word.
    """

    def __init__(self, words: int, cells: int, limits: Limits, flag: StopFlag) -> None:
        self.is_quick = words * cells <= limits.quick_cells
        self._words_a_call = max(1, limits.cells_a_call // cells)
        self._limits, self._flag = limits, flag

    def _parts(self, words: slice, rows: int = 1) -> Iterator[slice]:
        """Cut a run of words into parts that take milliseconds, if each is read so many times."""
        step = max(1, self._words_a_call // rows)
        for start in range(words.start, words.stop, step):
            self._flag.check()
            yield slice(start, min(start + step, words.stop))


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


def tiles(spelling: Spelling, weights: Weights, green: float, yellow: float) -> FeaturePoints:
    """Score the mean worth of the tiles. A green is a coloured tile, and something more."""
    worth = [_whole(green) - _whole(yellow), _whole(yellow)]
    points = spelling.feature_weights(weights) * np.repeat(worth, spelling.length)
    return FeaturePoints(spelling, points, _PRECISION * int(weights.sum()))


def positional(
    spelling: Spelling, weights: Weights, bonus: float, edge_weight: float
) -> FeaturePoints:
    """Score how common each letter is, with a bonus for how common it is in its place."""
    length, edge = spelling.length, _whole(edge_weight)
    bonuses = [_whole(bonus) * factor for factor in (edge, *[_PRECISION] * (length - 2), edge)]
    common = gcd(_PRECISION**2, *bonuses)  # With heavy weights, 64 bits have none to spare.
    unit, by_place = _PRECISION**2 // common, np.array(bonuses) // common
    if int(weights.sum()) * (int(by_place.sum()) + unit * length**2) > _LARGEST:
        raise InputError(
            "with such large weights the positional score cannot be kept exact; "
            "give the bonus and the edge weight fewer decimals"
        )
    in_place = spelling.feature_weights(weights)[:, :length]
    anywhere = in_place.sum(axis=1, keepdims=True).repeat(length, axis=1)
    return FeaturePoints(spelling, np.hstack([by_place * in_place, unit * anywhere]), unit)


def _whole(parameter: float) -> int:
    return round(parameter * _PRECISION)
