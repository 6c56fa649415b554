"""The trees that follow a given guess under an exact objective, and how they compare."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import NamedTuple

from treebuilder.analysis.advice.spot import Spot
from treebuilder.search.engine import Engine, Position
from treebuilder.search.growing import draft, grow, preferred
from treebuilder.search.objectives.order import Cost
from treebuilder.search.problem import Problem


class Plan(NamedTuple):
    """A guess, and the games that some tree after it wins on each guess from there."""

    guess: int
    wins: list[int]
    is_proven: bool = False


class Merit(NamedTuple):
    """A plan's place in the objective's order: the least is best."""

    is_ruled_out: bool  # It loses a game, and losses are not allowed.
    cost: Cost
    tie_break: int
    preference: tuple[bool, int | str]


class Planner:
    """Makes plans for one position, from any thread."""

    def __init__(self, spot: Spot, problem: Problem) -> None:
        self._spot, self._engine, self._made = spot, spot.engine, len(spot.moves)
        self._no_losses = problem.no_losses
        self._limit = spot.game.rules.max_guesses
        self.order = problem.order

    def hasty(self, guess: int) -> Plan:
        """Return a plan that goes on with the first candidate each time, and takes no thought."""
        children = self._children(guess)
        trees = (grow(self._engine, child, lambda at: at.candidates[0]) for child in children)
        return self._plan(guess, (tree.wins for tree in trees))

    def drafted(self, guess: int, engine: Engine) -> Plan:
        """Return a plan that is as good as the memo allows, without searching."""
        order = self.order._replace(cap=None) if self.order.seeks_cap else self.order
        trees = (draft(engine, order, child) for child in self._children(guess))
        return self._plan(guess, (tree.wins for tree in trees))

    def optimal(self, guess: int, cost: Cost) -> Iterator[Plan]:
        """Yield ever better plans for a guess that was priced at this cost. The last is proven."""
        order = self.order._replace(cap=cost[0]) if self.order.seeks_cap else self.order
        children, made = self._children(guess), self._made + 1
        below = []
        for child in children:
            tree = preferred(self._engine, order, child, ())
            assert tree is not None  # The price shows that the cap can be kept.
            below.append(tree.wins)
        plan = self._plan(guess, below)
        # For "average", lower the worst case for as long as that costs nothing.
        while self.order.lowers_worst_case and below:
            yield plan
            height = max(map(len, below))
            lower = order._replace(cap=made + height - 1)
            for i, child in enumerate(children):
                if len(below[i]) == height:
                    optimum = order.targets(order.cost(made, below[i]))
                    tree = preferred(self._engine, lower, child, optimum) if height > 2 else None
                    if tree is None:
                        yield plan._replace(is_proven=True)
                        return
                    below[i] = tree.wins
            plan = self._plan(guess, below)
        yield plan._replace(is_proven=True)

    def merit(self, plan: Plan) -> Merit:
        """Return a plan's merit, whose cost is in the terms of Pricer."""
        last = self._made + len(plan.wins)
        cost = self.order.price(self._made, plan.wins)
        return self._merit(plan.guess, cost, last)

    def best_case(self, guess: int, cost: Cost) -> Merit:
        """Return a merit that no plan can beat for a guess that was priced at this cost."""
        largest = max((child.size for child in self._children(guess)), default=0)
        return self._merit(guess, cost, self._made + 1 + min(2, largest))

    def _merit(self, guess: int, cost: Cost, last: int) -> Merit:
        tie_break = last if self.order.lowers_worst_case else 0
        preference: tuple[bool, int | str] = self._spot.preference(guess)
        if self.order.is_classic and self._made == 1:
            tie_break = max(self._spot.bucket_sizes(guess))
            preference = (preference[0], self._spot.words[guess])
        return Merit(self._no_losses and last > self._limit, cost, tie_break, preference)

    def _children(self, guess: int) -> list[Position]:
        children = self._engine.children(self._spot.position, guess).values()
        return sorted(children, key=lambda child: child.size)

    def _plan(self, guess: int, below: Iterable[list[int]]) -> Plan:
        later = map(sum, zip_longest(*below, fillvalue=0))
        return Plan(guess, [int(self._spot.is_candidate(guess)), *later])
