"""What is known of one opener.

An opener's *cost* is a tuple of integers, compared in order, the lowest best. It ends with the
opener's place in the order of preference, so no two are equal. A *bar* is a cost, or the start of
one: an opener is worse than the bar if that much of its own cost is greater.
"""

import math
from typing import NamedTuple

from treebuilder.tree.tree import Summary

Cost = tuple[int, ...]


def height(bar: Cost | None) -> tuple[float, ...]:
    """Return a key that orders bars: a higher one lets more openers pass, and None lets all."""
    return (*(bar or ()), math.inf)


class Verdict(NamedTuple):
    """A fact about an opener, which holds whatever other openers are ranked.

    It has this `cost`; or it is `worse_than` this bar; or, with neither, it loses a game where
    none may be lost.
    """

    opener: str
    cost: Cost | None = None
    worse_than: Cost | None = None
    summary: Summary | None = None

    def answers(self, bar: Cost | None) -> bool:
        """Does this give the opener's cost, or show that it does not pass the bar?"""
        return self.worse_than is None or height(self.worse_than) >= height(bar)
