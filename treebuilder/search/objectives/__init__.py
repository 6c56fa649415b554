"""What "best" can mean. docs/trees.md has the definitions."""

import math
import re
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from treebuilder.errors import InputError
from treebuilder.game.rules import MAX_DEPTH
from treebuilder.search.objectives.order import Order


@dataclass(frozen=True)
class Objective:
    """What makes one tree better than another."""

    name: ClassVar[str]
    is_exact: ClassVar[bool]  # Its tree is proven optimal, given the time.
    wins_by: ClassVar[int | None] = None  # If it puts first the most wins by a guess.


class ExactObjective(Objective, ABC):
    """An order on whole trees."""

    is_exact = True

    @abstractmethod
    def order(self, max_guesses: int, cap: int | None) -> Order:
        """Return the order on the trees that end by guess `cap`, or on all trees."""


class Average(ExactObjective):
    name = "average"

    def order(self, max_guesses: int, cap: int | None) -> Order:
        return Order(_limits(max_guesses, max_guesses, cap), cap, lowers_worst_case=True)


class Worst(ExactObjective):
    name = "worst"

    def order(self, max_guesses: int, cap: int | None) -> Order:
        return Order(range(0), cap, seeks_cap=True)


class Classic(ExactObjective):
    name = "classic"
    wins_by = 3

    def order(self, max_guesses: int, cap: int | None) -> Order:
        return Order(range(3, max(4, max_guesses) + 1), cap, is_classic=True)


@dataclass(frozen=True)
class WinsBy(ExactObjective):
    guess: int

    def __post_init__(self) -> None:
        vars(self).update(name=f"win{self.guess}", wins_by=self.guess)

    def order(self, max_guesses: int, cap: int | None) -> Order:
        return Order(_limits(self.guess, max_guesses, cap), cap)


def _limits(first: int, max_guesses: int, cap: int | None) -> range:
    """Return the limits from `first` to the guess limit, where under a cap nothing is lost."""
    return range(first, max(first, max_guesses) + (cap is None))


class GreedyObjective(Objective, ABC):
    """A rule for each position: play the guess whose buckets cost least."""

    is_exact = False
    worst_only = False  # A guess costs what its dearest bucket does, not the sum.

    @abstractmethod
    def bucket_cost(self, size: int) -> float:
        """Return what a bucket costs. Splitting one must never raise a guess's cost."""


class Entropy(GreedyObjective):
    name = "entropy"

    def bucket_cost(self, size: int) -> float:
        return size * math.log2(size)


class Patterns(GreedyObjective):
    name = "patterns"

    def bucket_cost(self, size: int) -> float:
        return -1


class Expected(GreedyObjective):
    name = "expected"

    def bucket_cost(self, size: int) -> float:
        return size * size


class Minimax(GreedyObjective):
    name = "minimax"
    worst_only = True

    def bucket_cost(self, size: int) -> float:
        return size


OBJECTIVES: list[Objective] = [
    Average(),
    Worst(),
    Classic(),
    WinsBy(3),
    Entropy(),
    Patterns(),
    Expected(),
    Minimax(),
]


DEFAULT = OBJECTIVES[0]


def names() -> list[str]:
    """Return the objectives' names, the default first."""
    named = [objective.name for objective in OBJECTIVES]
    named.insert(named.index("win3") + 1, "winK")
    return named


def objective_named(name: str | None) -> Objective:
    """Return an objective, or the default one for None."""
    if name is None:
        return DEFAULT
    for objective in OBJECTIVES:
        if objective.name == name:
            return objective
    found = re.fullmatch(r"win([1-9][0-9]?)", name)
    if found and int(found[1]) <= MAX_DEPTH:
        return WinsBy(int(found[1]))
    raise InputError(
        f"the objective must be one of {', '.join(names())} (K from 1 to {MAX_DEPTH}), not {name!r}"
    )
