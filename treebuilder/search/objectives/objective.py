"""The two kinds of objective."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from treebuilder.search.objectives.order import Order


class Objective(ABC):
    """What makes one tree better than another.

    purpose: what it is for, in a few words for people.
    wins_by: the guess by which it wins the most games, if that is what it puts first.
    """

    name: str
    purpose: str
    wins_by: int | None = None

    @property
    @abstractmethod
    def is_exact(self) -> bool:
        """Is its tree proven optimal, given the time?"""


@dataclass(frozen=True)
class ExactObjective(Objective):
    """An order on whole trees."""

    is_exact = True

    @abstractmethod
    def order(self, max_guesses: int, cap: int | None) -> Order:
        """Return the order on the trees that end by guess `cap`, or on all trees."""


@dataclass(frozen=True)
class GreedyObjective(Objective):
    """A rule for each position: play the guess whose buckets cost least.

    worst_only: a guess costs what its dearest bucket does, not the sum.
    """

    is_exact = False
    worst_only = False

    @abstractmethod
    def bucket_cost(self, size: int) -> float:
        """Return what a bucket costs. Splitting one must never raise a guess's cost."""
