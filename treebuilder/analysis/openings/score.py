"""What the search needs from a score. Values are integers, so that ties and bounds are exact."""

from collections.abc import Callable
from typing import Protocol

from treebuilder.analysis.openings.spelling import Chosen, Flags, Numbers

Grid = Callable[[slice, slice, Flags, int], Numbers]
"""Given rows, columns, the wanted cells and a floor, value each row's word with each column's.

A cell that is not wanted may hold anything. One worth less than the floor may hold any value that
is less than the floor.
"""


class Score(Protocol):
    """The value of a set of words: never negative, and never lowered by one more word.

    unit: the value that is shown as a score of 1.
    ceiling: no opening is worth more.
    diminishing: a word never adds more to an opening than it adds to a part of that opening.
    slack: by how much rounding could break that rule.
    """

    unit: int
    ceiling: int
    diminishing: bool
    slack: int

    def value(self, chosen: Chosen) -> int:
        """Value these words."""

    def each(self, chosen: Chosen, words: Numbers, floor: int = 0) -> Numbers:
        """Value the chosen words with each of `words` in turn. The floor is as in a Grid."""

    def pairs(self, chosen: Chosen, words: Numbers) -> Grid:
        """Prepare to value the chosen words with any two of `words`."""
