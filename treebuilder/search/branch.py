"""The positions that the fixed words leave, and what is known about each so far."""

from treebuilder.game.feedback import Moves
from treebuilder.search.engine import UNBOUNDED, Engine, Position, SharedSearch
from treebuilder.search.growing import Subtree, draft
from treebuilder.search.objectives.order import ANY_TREE, Cost, Order


class Branch:
    """The first position on some path where the choice of guess is free."""

    def __init__(self, engine: Engine, order: Order, moves: Moves, position: Position) -> None:
        self._engine, self.moves, self.position = engine, moves, position
        self.tree: Subtree | None = None  # The best that is held.
        self.aim_at(order)

    def aim_at(self, order: Order) -> None:
        """Start on an order, keeping only the tree."""
        self.order, self.stages = order, order.stages(len(self.moves))
        self.optimum: Cost = ()  # The proven cost of each stage so far.
        kinds = [stage.is_total for stage in self.stages]
        self.may_presume = order.cap is None and kinds == [False, True]  # See Attempt.
        self.contenders: list[int] = []  # If the proof named any, no other guess is optimal.
        self.floor = 0  # The optimal tree's total is no less.
        self._floor_is_met = False  # By some tree, though it may lose more games.
        if self.position.size <= 2:
            self.settle(self.held())
            self.optimum = self.cost(self.held())[: len(self.stages)]

    @property
    def breaks_cap(self) -> bool:
        """Is it proven that no tree ends by the cap?"""
        return self.order.cap is not None and any(self.optimum[:1])

    def cost(self, tree: Subtree) -> Cost:
        return self.order.cost(len(self.moves), tree.wins)

    def prove(self, cost: int) -> None:
        """Record the next stage's optimum."""
        self.optimum += (cost,)
        if cost == 0 and self.order.targets(self.optimum):
            # With every game won by one limit, none is lost at the later ones.
            self.optimum += tuple(0 for at in self.stages[len(self.optimum) :] if not at.is_total)

    def held(self) -> Subtree:
        """Return the best tree, drafting one if there is none."""
        if self.tree is None:
            self.tree = draft(self._engine, self.order, self.position)
        return self.tree

    def offer(self, tree: Subtree) -> None:
        """Keep a tree if it is the best so far."""
        if self.tree is None or self.cost(tree) < self.cost(self.tree):
            self.tree = tree

    def settle(self, tree: Subtree) -> None:
        """Keep a tree that is known to be optimal."""
        self.tree, self.floor = tree, self.cost(tree)[-1]

    def gap(self) -> int:
        """Return how far the total of the tree held may be above the optimal tree's."""
        self.floor = self.floor or self._engine.floor(self.position)
        return max(0, self.cost(self.held())[-1] - self.floor)

    @property
    def can_raise_floor(self) -> bool:
        return not self._floor_is_met and self.gap() > 0

    def raise_floor(self) -> None:
        """Close half of the gap, or as much of it as holds for every tree, whatever it loses."""
        wanted = self.floor + (self.gap() + 1) // 2
        least = self._engine.least_cost(self.position, ANY_TREE, wanted)
        self.floor, self._floor_is_met = max(self.floor, min(least, wanted)), least < wanted


class Attempt:
    """One search of one stage of one branch: a proof, or by a drafting engine a better tree.

    Most branches lose no game. So where only the total follows the losses, the first attempt
    *presumes* as much and seeks the total. If it finds a tree, that proves both stages.
    """

    def __init__(self, branch: Branch, engine: Engine, stage: int) -> None:
        # A draft takes the stages that are not yet proven as the tree held has them.
        held = branch.cost(branch.tree) if branch.tree else ()
        earlier = branch.optimum + held[len(branch.optimum) : stage]
        self._presumes = branch.may_presume and not held
        if self._presumes:
            branch.may_presume, stage, earlier = False, 1, (0,)
        self.branch, self._engine, self._stage = branch, engine, branch.stages[stage]
        beta = held[stage] if held and held[:stage] == earlier else UNBOUNDED
        if stage == 0 and branch.order.cap is not None:
            beta = min(beta, 1)  # Whether any game breaks the cap, not how many.
        targets = branch.order.targets(earlier)
        self._search = SharedSearch(engine, branch.position, self._stage, targets, beta)
        self._drafted = beta

    def join(self, *, if_first: bool) -> None:
        """Help with the search. The last thread out records what was proven."""
        branch, engine = self.branch, self._engine
        if not (self._search.join(if_first=if_first) and engine.is_exhaustive):
            return
        _, best, guess = self._search.standing()
        if self._presumes:
            # The guess must lose no game: the memo may have answered with a tree that does.
            if best == UNBOUNDED or engine.price(branch.position, guess, branch.stages[0], (), 1):
                return
            branch.prove(0)
        branch.prove(best)
        branch.contenders = self._search.contenders

    def update_branch(self) -> None:
        """Bring the branch's tree and floor up to date. Threads may still be at work."""
        branch, (floor, best, guess) = self.branch, self._search.standing()
        is_in_doubt = self._presumes and best == UNBOUNDED  # Guesses that lost may yet be best.
        if self._engine.is_exhaustive and self._stage.is_total and not is_in_doubt:
            branch.floor = max(branch.floor, floor)
        if best < self._drafted:
            branch.offer(draft(self._engine, branch.order, branch.position, guess))
            self._drafted = best
