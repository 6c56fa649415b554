"""An exact objective as an order on trees, and as the goals that settle it one by one."""

from collections.abc import Sequence
from typing import NamedTuple

from treebuilder.search.kernels.state import LOSSES, NO_LIMIT, TOTAL, Goal
from treebuilder.search.objectives import wins_by

CLASSIC_LIMITS = range(3, 5)  # The classic chart judges guess 2 by wins in three, then in four.


class Order(NamedTuple):
    """Of the trees that end by guess `cap`: the fewest losses at each of `limits`, then total."""

    limits: range
    cap: int | None
    classic: bool = False

    def goal(self, made: int) -> Goal:
        """Return the whole goal, once this many guesses are made."""
        cap = NO_LIMIT if self.cap is None else self.cap - made
        return Goal(TOTAL, self.limits.start - made, self.limits.stop - made, cap)

    def stages(self, made: int) -> list[Goal]:
        """Return the goals to settle in turn: that the cap can be met, each limit, the total."""
        whole = self.goal(made)
        goals = [Goal(LOSSES, whole.first, limit - made, whole.cap) for limit in self.limits]
        if self.is_classic_at(made):
            goals = goals[: len(CLASSIC_LIMITS)]
        else:
            goals.append(whole)
        return goals if self.cap is None else [Goal(LOSSES, whole.cap, whole.cap, NO_LIMIT), *goals]

    def is_classic_at(self, made: int) -> bool:
        return self.classic and made < 2

    def cost(self, made: int, wins: Sequence[int]) -> list[int]:
        """Return a tree's cost at each stage. `wins` counts from the next guess."""
        limits = self.limits if self.cap is None else (self.cap, *self.limits)
        total = sum(guesses * games for guesses, games in enumerate(wins, start=1))
        return [*(sum(wins[max(0, limit - made) :]) for limit in limits), total]

    def targets(self, costs: Sequence[int]) -> Sequence[int]:
        """Return the costs of the stages after the cap's."""
        return costs[self.cap is not None :]


def order_for(objective: str, max_guesses: int, *, no_losses: bool) -> Order:
    """Return an exact objective's order. For "worst", the search raises the cap until it is met."""
    cap = max_guesses if no_losses else None
    if objective == "worst":
        return Order(range(0), 1)
    if objective == "classic":
        return Order(range(3, max(4, max_guesses) + 1), cap, classic=True)
    first = wins_by(objective) or max_guesses
    # Under the cap nothing is lost at the guess limit or beyond.
    return Order(range(first, max(first, max_guesses) + (cap is None)), cap)
