"""The positions that the fixed words leave, and what is known about each so far."""

import threading
from dataclasses import dataclass

import numpy as np

from treebuilder.game.moves import Move
from treebuilder.search.engine import Engine, Position
from treebuilder.search.growing import Subtree, draft
from treebuilder.search.kernels.state import (
    INFINITE,
    LOSSES,
    NO_WORD,
    TOTAL,
    Board,
    Context,
    Goal,
    Longs,
)


@dataclass(eq=False)
class Branch:
    """The first position on some path where the choice of guess is free."""

    moves: tuple[Move, ...]
    position: Position
    tree: Subtree | None = None  # The best that is held.
    floor: int = 0  # The optimal tree's total is no less.
    lost: int | None = None  # The fewest losses, once proven.
    total: int | None = None  # The least total with those losses, once proven.

    def offer(self, tree: Subtree) -> None:
        """Keep a tree if it is the best so far."""
        if self.tree is None or tree.cost < self.tree.cost:
            self.tree = tree


class Attempt:
    """One search of one branch for one goal, which any number of threads may join."""

    def __init__(
        self, engine: Engine, branch: Branch, context: Context, goal: Goal, beta: int
    ) -> None:
        self.branch = branch
        self._engine, self._context, self._goal = engine, context, goal
        self._best = np.array([beta << 16 | NO_WORD])
        self._drafted = int(self._best[0])
        self._claims = np.zeros(0, np.int64)
        self._frontiers: list[Longs] = []
        self._lock = threading.Lock()
        self._finished = 0

    @classmethod
    def at_losses(cls, engine: Engine, branch: Branch, context: Context, beta: int) -> "Attempt":
        """Look for fewer losses than `beta` and than the tree held."""
        beta = min(beta, branch.tree.lost) if branch.tree else beta
        return cls(engine, branch, context, Goal(LOSSES, engine.left(branch.position), 0), beta)

    @classmethod
    def at_total(cls, engine: Engine, branch: Branch, context: Context, lost: int) -> "Attempt":
        """Look for a smaller total than the tree held, with this many losses."""
        beta = branch.tree.total if branch.tree and branch.tree.lost == lost else INFINITE
        return cls(engine, branch, context, Goal(TOTAL, engine.left(branch.position), lost), beta)

    @property
    def best(self) -> int:
        """The least cost found, or `beta`."""
        return int(self._best[0]) >> 16

    def join(self, *, if_first: bool) -> None:
        """Work until every guess is claimed. The last thread out records what was proven."""
        frontier = np.zeros(1, np.int64)
        with self._lock:
            if self._finished or (if_first and self._frontiers):
                return
            if not self._frontiers:
                self._claims = np.zeros(len(self._engine.table.words), np.int64)
            self._frontiers.append(frontier)
        board = Board(self._best, self._claims, frontier)
        self._engine.contribute(self.branch.position, self._context, self._goal, board)
        with self._lock:
            self._finished += 1
            if self._finished == len(self._frontiers):
                self._claims = np.zeros(0, np.int64)
                self._record()

    def _record(self) -> None:
        if self._context is not self._engine.exact:
            return
        if self._goal.kind == LOSSES:
            self.branch.lost = self.best
        else:
            self.branch.total = self.best

    def harvest(self) -> None:
        """Bring the branch's tree and floor up to date. Threads may still be at work."""
        if self._goal.kind == TOTAL and self._context is self._engine.exact:
            # The frontiers are read first: a guess that one has passed is already on the board.
            with self._lock:
                frontier = min((int(frontier[0]) for frontier in self._frontiers), default=0)
            self.branch.floor = max(self.branch.floor, min(frontier, self.best))
        posted = int(self._best[0])
        if posted < self._drafted:
            guess = posted & 0xFFFF
            self.branch.offer(draft(self._engine, self.branch.position, self._context, guess))
            self._drafted = posted
