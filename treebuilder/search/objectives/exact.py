"""The exact objectives."""

from dataclasses import dataclass

from treebuilder.search.objectives.objective import ExactObjective
from treebuilder.search.objectives.order import Order


class Average(ExactObjective):
    name = "average"
    purpose = "fewest lost games, then the lowest average"

    def order(self, max_guesses: int, cap: int | None) -> Order:
        return Order(_limits(max_guesses, max_guesses, cap), cap, lowers_worst_case=True)


class Worst(ExactObjective):
    name = "worst"
    purpose = "the smallest worst case"

    def order(self, max_guesses: int, cap: int | None) -> Order:
        return Order(range(0), cap, seeks_cap=True)


class Classic(ExactObjective):
    name = "classic"
    purpose = "most wins in three, with the ties of the classic chart"
    wins_by = 3

    def order(self, max_guesses: int, cap: int | None) -> Order:
        return Order(range(3, max(4, max_guesses) + 1), cap, is_classic=True)


@dataclass(frozen=True)
class WinsBy(ExactObjective):
    guess: int

    def __post_init__(self) -> None:
        purpose = f"most wins by guess {self.guess}"
        vars(self).update(name=f"win{self.guess}", purpose=purpose, wins_by=self.guess)

    def order(self, max_guesses: int, cap: int | None) -> Order:
        return Order(_limits(self.guess, max_guesses, cap), cap)


def _limits(first: int, max_guesses: int, cap: int | None) -> range:
    """Return the limits from `first` to the guess limit, where under a cap nothing is lost."""
    return range(first, max(first, max_guesses) + (cap is None))
