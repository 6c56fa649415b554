"""The positions that the fixed words leave, and what is known about each so far."""

import threading
from collections.abc import Sequence

import numpy as np

from treebuilder.search.choosing import draft
from treebuilder.search.engine import Engine, Position
from treebuilder.search.growing import Moves, Subtree
from treebuilder.search.kernels.state import INFINITE, LOSSES, NO_WORD, TOTAL, Board, Context, Longs
from treebuilder.search.order import Order


class Branch:
    """The first position on some path where the choice of guess is free."""

    def __init__(self, engine: Engine, order: Order, moves: Moves, position: Position) -> None:
        self.engine, self.moves, self.position = engine, moves, position
        self.tree: Subtree | None = None  # The best that is held.
        self.aim_at(order)

    def aim_at(self, order: Order) -> None:
        """Start on an order, keeping only the tree."""
        self.order, self.stages = order, order.stages(len(self.moves))
        self.optimum: list[int] = []  # The proven cost of each stage so far.
        self.floor = 0  # The optimal tree's total is no less.
        if self.position.size <= 2:
            self.settle(self.held())
            self.optimum = self.cost(self.held())[: len(self.stages)]

    @property
    def breaks_cap(self) -> bool:
        """Is it proven that no tree ends by the cap?"""
        return self.order.cap is not None and any(self.optimum[:1])

    def cost(self, tree: Subtree) -> list[int]:
        return self.order.cost(len(self.moves), tree.wins)

    def prove(self, cost: int) -> None:
        """Record the next stage's optimum."""
        self.optimum.append(cost)
        if cost == 0 and self.order.targets(self.optimum):
            # With every game won by one limit, none is lost at the later ones.
            self.optimum += [0 for goal in self.stages[len(self.optimum) :] if goal.kind == LOSSES]

    def held(self) -> Subtree:
        """Return the best tree, drafting one if there is none."""
        if self.tree is None:
            self.tree = draft(self.engine, self.order, self.position, self.engine.exact)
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
        self.floor = self.floor or self.engine.floor(self.position)
        return max(0, self.cost(self.held())[-1] - self.floor)


class Attempt:
    """One search of one stage of one branch, which any number of threads may join."""

    def __init__(self, branch: Branch, context: Context, stage: int) -> None:
        self.branch = branch
        self._context, self._goal = context, branch.stages[stage]
        self._is_proof = context is branch.engine.exact
        # A draft takes the stages that are not yet proven as the tree held has them.
        held = branch.cost(branch.tree) if branch.tree else []
        self._earlier: Sequence[int] = branch.optimum + held[len(branch.optimum) : stage]
        beta = held[stage] if held and held[:stage] == self._earlier else INFINITE
        if stage == 0 and branch.order.cap is not None:
            beta = min(beta, 1)  # Whether any game breaks the cap, not how many.
        self._best = np.array([beta << 16 | NO_WORD])
        self._drafted = beta
        self._claims = np.zeros(0, np.int64)
        self._frontiers: list[Longs] = []
        self._lock = threading.Lock()
        self._finished = 0

    def join(self, *, if_first: bool) -> None:
        """Work until every guess is claimed. The last thread out records what was proven."""
        branch, frontier = self.branch, np.zeros(1, np.int64)
        with self._lock:
            if self._finished or (if_first and self._frontiers):
                return
            if not self._frontiers:
                self._claims = np.zeros(len(branch.engine.table.words), np.int64)
            self._frontiers.append(frontier)
        board = Board(self._best, self._claims, frontier)
        targets = branch.order.targets(self._earlier)
        branch.engine.contribute(branch.position, self._context, self._goal, targets, board)
        with self._lock:
            self._finished += 1
            if self._finished == len(self._frontiers):
                self._claims, self._frontiers = np.zeros(0, np.int64), [self._best >> 16]
                if self._is_proof:
                    branch.prove(int(self._best[0]) >> 16)

    def harvest(self) -> None:
        """Bring the branch's tree and floor up to date. Threads may still be at work."""
        branch = self.branch
        # The frontiers are read first: a guess that one has passed is already on the board.
        with self._lock:
            frontier = min((int(frontier[0]) for frontier in self._frontiers), default=0)
        best, guess = divmod(int(self._best[0]), 1 << 16)
        if self._is_proof and self._goal.kind == TOTAL:
            branch.floor = max(branch.floor, min(frontier, best))
        if best < self._drafted:
            branch.offer(draft(branch.engine, branch.order, branch.position, self._context, guess))
            self._drafted = best
