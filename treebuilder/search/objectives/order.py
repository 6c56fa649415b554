"""An exact objective as an order on trees, and as the stages that settle it one by one."""

from collections.abc import Sequence
from typing import NamedTuple

# What a tree costs at each stage. Costs are compared in order, and the least is best.
Cost = tuple[int, ...]

_CLASSIC_LIMITS = 2  # The classic chart judges guess 2 by wins in three, then in four.


class Stage(NamedTuple):
    """One thing to minimise from a position on. Limits and the cap count guesses from there.

    Only trees that end by guess `cap` count; of those, only the ones with the fewest losses at
    limit `first`; of those the fewest at `first + 1`, and so on below `end`. What is minimised
    among them is the total, or else the losses at limit `end`.
    """

    is_total: bool
    first: int
    end: int
    cap: int | None = None


ANY_TREE = Stage(True, 0, 0)  # The total, with no conditions.


class Order(NamedTuple):
    """Of the trees that end by guess `cap`: the fewest losses at each of `limits`, then total.

    seeks_cap: before all that, the lowest cap that can be kept, up to `cap`.
    lowers_worst_case: after all that, the smallest worst case.
    is_classic: the first two guesses go by the first two limits, and guess 2 then by its largest
        bucket.
    """

    limits: range
    cap: int | None
    seeks_cap: bool = False
    lowers_worst_case: bool = False
    is_classic: bool = False

    def capped(self, cap: int | None) -> "Order":
        return self._replace(cap=cap)

    def is_classic_at(self, made: int) -> bool:
        return self.is_classic and made < 2

    def whole(self, made: int) -> Stage:
        """Return the stage that takes in all the others, once this many guesses are made."""
        cap = None if self.cap is None else self.cap - made
        return Stage(True, self.limits.start - made, self.limits.stop - made, cap)

    def stages(self, made: int) -> list[Stage]:
        """Return the stages to settle in turn: that the cap can be kept, each limit, the total."""
        whole = self.whole(made)
        stages = [Stage(False, whole.first, limit - made, whole.cap) for limit in self.limits]
        stages = stages[:_CLASSIC_LIMITS] if self.is_classic_at(made) else [*stages, whole]
        return stages if whole.cap is None else [Stage(False, whole.cap, whole.cap), *stages]

    def cost(self, made: int, wins: Sequence[int]) -> Cost:
        """Return a tree's cost at each stage. `wins` counts from the next guess."""
        limits = self.limits if self.cap is None else (self.cap, *self.limits)
        total = sum(guesses * games for guesses, games in enumerate(wins, start=1))
        return *(sum(wins[max(0, limit - made) :]) for limit in limits), total

    def targets(self, cost: Sequence[int]) -> Cost:
        """Return the costs of the stages after the cap's."""
        return tuple(cost[self.cap is not None :])

    def price(self, made: int, wins: Sequence[int]) -> Cost:
        """Return what a tree is compared by, as `pricing.price` gives it."""
        targets = self.targets(self.cost(made, wins))
        if self.is_classic_at(made):
            return targets[:_CLASSIC_LIMITS]
        return (made + len(wins), *targets) if self.seeks_cap else targets
