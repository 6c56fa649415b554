"""The kernels behind Python methods: questions about one position, from any thread.

Nothing outside this package imports the kernels.
"""

import copy
import math
import threading
from collections.abc import Sequence
from functools import cache, cached_property
from typing import Any, NamedTuple, Self
from weakref import WeakSet

from treebuilder.errors import InputError
from treebuilder.game.game import Game
from treebuilder.game.rules import MAX_DEPTH
from treebuilder.running import Budget, Progress, StopFlag
from treebuilder.search.engine import memory
from treebuilder.search.engine.buffers import listed, zeros
from treebuilder.search.engine.memory import Tuning
from treebuilder.search.engine.table import PatternTable
from treebuilder.search.kernels import entries
from treebuilder.search.kernels.state import (
    INFINITE,
    LOSSES,
    NO_LIMIT,
    NO_WORD,
    NODES,
    TOO_DEEP,
    TOTAL,
    UNKNOWN,
    Context,
    Goal,
    Scratch,
    Shared,
)
from treebuilder.search.native import library
from treebuilder.search.objectives.order import ANY_TREE, Stage

__all__ = [
    "UNBOUNDED",
    "Engine",
    "Position",
    "SharedSearch",
    "Tuning",
    "load_kernels",
]

UNBOUNDED = INFINITE  # Above any cost.
_NOTHING = listed("q")
_ALONE = Shared(_NOTHING, _NOTHING, listed("H"), _NOTHING)
_DEFAULT_TUNING = Tuning()


class Position(NamedTuple):
    """The words played and the candidates left, by number, the candidates in ascending order."""

    played: tuple[int, ...]
    candidates: list[int]

    @property
    def size(self) -> int:
        return len(self.candidates)


class Engine:
    """The table and memo for one set of lists and rules, which any number of searches may reuse.

    A method that searches raises Stopped while `flag` is set.

    budget: hears of any compiling, which is not charged to it.
    candidates: the only words that its positions hold; by default, all the answers. They may be
        any playable words. Having few keeps the table small.
    table_seconds: a large table that takes longer is given up, with Stopped.
    """

    def __init__(
        self,
        game: Game,
        budget: Budget | None = None,
        *,
        candidates: Sequence[str] | None = None,
        tuning: Tuning = _DEFAULT_TUNING,
        table_seconds: float = math.inf,
    ) -> None:
        self.tuning, self.flag = tuning, StopFlag()
        self.is_exhaustive = True  # Does it try every guess, and so prove what it finds?
        self._local = threading.local()
        self._scratches: list[Scratch] = []
        self.for_drafts = Budget()  # Once this is spent, `suggest` and `floor` do not even scan.
        self._views = WeakSet([self])
        self._is_enlarged = False
        budget = budget or Budget()
        load_kernels(budget)
        for_table = Budget(table_seconds, budget.threads)
        self.table = PatternTable(
            game.lists, candidates, game.reserved, for_table, tuning.coloured_per_call, game.pool
        )
        self._use(memory.new_context(game, self.table, tuning))

    # Positions.

    def start(self, game: Game) -> Position:
        """Return where a game with the engine's lists and rules begins."""
        played = tuple(self.table.number[move.word] for move in game.after)
        return Position(played, sorted(self.table.numbers(game.answers)))

    def weight(self, position: Position) -> int:
        return sum(map(self.table.weights.__getitem__, position.candidates))

    def children(self, position: Position, guess: int) -> dict[str, Position]:
        """Return where a guess can lead, by pattern."""
        played = (*position.played, guess)
        buckets = self.table.split(guess, position.candidates)
        if buckets and len(played) >= MAX_DEPTH:
            raise too_deep()
        return {pattern: Position(played, bucket) for pattern, bucket in buckets.items()}

    # The exact search.

    def least_cost(self, position: Position, stage: Stage, beta: int) -> int:
        """Return the least cost at a stage that has no targets, or else `beta` or more."""
        cost = entries.search(self._context, *self._at(position), _goal(stage), beta, _ALONE)
        self._check()
        return cost

    def price(
        self, position: Position, guess: int, stage: Stage, targets: Sequence[int], beta: int
    ) -> int:
        """Return the least cost after a guess, of the trees that meet the earlier stages' targets.

        A cost of `beta` or more shows only that `beta` cannot be beaten.
        """
        at = self._at(position, stage, targets)
        cost = entries.price(self._context, *at, int(guess), _goal(stage), int(beta))
        self._check()
        return cost

    def optimal_guesses(
        self, position: Position, stage: Stage, optimum: Sequence[int] = (), at_most: int = 1
    ) -> list[int]:
        """Return optimal guesses, the most preferred first.

        optimum: if given, the targets and then the cost that they must meet. There may be none.
        """
        at = self._at(position, stage, optimum[:-1])
        found, cost = zeros("H", at_most), optimum[-1] if optimum else UNKNOWN
        count = entries.list_optimal(self._context, *at, _goal(stage), cost, found)
        self._check()
        return list(found[:count])

    def suggest(self, position: Position, stage: Stage) -> int:
        """Return a good guess without searching."""
        if not self.for_drafts.left:
            return position.candidates[0]
        return entries.suggest(self._unstoppable, *self._at(position), _goal(stage))

    def floor(self, position: Position) -> int:
        """Return a lower bound on the total without searching."""
        if position.size > entries.LARGE or not self.for_drafts.left:
            # A scan would take too long: suppose a candidate that earns every pattern.
            weights = [self.table.weights[answer] for answer in position.candidates]
            return 3 * sum(weights) - sum(sorted(weights)[-(3**self.table.length) :]) - weights[0]
        return entries.floor(self._unstoppable, *self._at(position), _goal(ANY_TREE))

    def scanned_floor(self, position: Position) -> int:
        """Return the lowest floor of any legal guess, never raised by what a search has learned."""
        floor = entries.floor(self._only_scanning, *self._at(position), _goal(ANY_TREE))
        self._check()
        return floor

    @property
    def expanded(self) -> int:
        """How many positions the exact search has expanded so far, on all threads."""
        return sum(scratch.tally[NODES] for scratch in self._scratches)

    # Other views of the same table and memo.

    def enlarge_memo(self) -> None:
        """Give the memo its full size, while no thread is inside."""
        if not self._is_enlarged:
            self._use(memory.with_larger_memo(self._context, self.tuning))
            self._is_enlarged = True

    def drafting(self, width: int) -> Self:
        """Return an engine that tries only this many guesses in a position, and proves nothing."""
        other = self._view()
        other.is_exhaustive = False
        other._use(memory.with_width(self._context, width))
        return other

    def apart(self) -> Self:
        """Return an engine with a flag of its own."""
        other = self._view()
        other.flag = StopFlag()
        other._is_enlarged = True  # Other threads are inside the memo, so it must stay as it is.
        other._use(self._context)
        return other

    def close(self) -> None:
        """Give back the memory now, though cycles of references may hold this or its views."""
        for holder in self.table, *self._views:
            vars(holder).clear()

    def _view(self) -> Self:
        self._views.add(other := copy.copy(self))
        return other

    def _use(self, context: Context) -> None:
        self._context = context.replace(signal=self.flag.cell)
        self._unstoppable = context.replace(signal=zeros("q", 1))

    def _check(self) -> None:
        if self.flag.cell[0] == TOO_DEEP:
            raise too_deep()
        self.flag.check()

    def _at(
        self, position: Position, stage: Stage = ANY_TREE, targets: Sequence[int] = ()
    ) -> tuple[Scratch, Any, Any]:
        """Return this thread's working space, with the targets set, and the position as arrays."""
        if not hasattr(self._local, "scratch"):
            self._local.scratch = memory.new_scratch(self.table)
            self._scratches.append(self._local.scratch)
        scratch, (played, candidates) = self._local.scratch, position
        for limit, fewest in enumerate(targets, start=stage.first):
            if limit > 0:
                scratch.targets[len(played), limit] = fewest
        return scratch, listed("H", played), listed("H", candidates)

    @cached_property
    def _only_scanning(self) -> Context:
        return memory.with_width(self._context, NO_WORD + 1)  # No search has these memo keys.


class SharedSearch:
    """The search of one stage of one position, which any number of threads may join.

    They claim its guesses one at a time, and share the best cost so far, at first `beta`.

    contenders: if a total took many guesses to prove, those that tie and those that they stood in
        for, once the last thread is out, the most preferred first. No other can be optimal.
    """

    def __init__(
        self, engine: Engine, position: Position, stage: Stage, targets: Sequence[int], beta: int
    ) -> None:
        self._engine, self._position, self._stage, self._targets = engine, position, stage, targets
        self._best = listed("q", [beta << 16 | NO_WORD])
        self._claims, self._stand_ins = _ALONE.claims, _ALONE.stand_ins
        self._frontiers: list[Sequence[int]] = []
        self._lock = threading.Lock()
        self._finished = 0
        self.contenders: list[int] = []

    def join(self, *, if_first: bool = False) -> bool:
        """Work until every guess is claimed. Return True to the last thread out."""
        engine, frontier = self._engine, zeros("q", 1)
        with self._lock:
            if self._finished or (if_first and self._frontiers):
                return False
            if not self._frontiers:
                self._claims = zeros("q", len(engine.table.words))
                self._stand_ins = listed("H", [NO_WORD]) * len(engine.table.words)
            self._frontiers.append(frontier)
        at = engine._at(self._position, self._stage, self._targets)
        shared = Shared(self._best, self._claims, self._stand_ins, frontier)
        entries.search(engine._context, *at, _goal(self._stage), INFINITE, shared)
        engine._check()
        with self._lock:
            self._finished += 1
            if self._finished < len(self._frontiers):
                return False
            (scratch, _, rows), found = at, zeros("H", len(self._stand_ins))
            count = entries.list_contenders(engine._context, scratch, rows, shared, found)
            self.contenders = list(found[:count])
            self._claims, self._stand_ins = _ALONE.claims, _ALONE.stand_ins
            self._frontiers = [[self._best[0] >> 16]]
            return True

    def standing(self) -> tuple[int, int, int]:
        """Return a floor on the cost, the best cost and its guess. Threads may still be at work."""
        # The frontiers are read first: a guess that one has passed is already counted in the best.
        with self._lock:
            frontier = min((frontier[0] for frontier in self._frontiers), default=0)
        best, guess = divmod(self._best[0], 1 << 16)
        return min(frontier, best), best, guess


def load_kernels(budget: Budget) -> None:
    """Make the kernels ready. The budget hears of any compiling, which is not charged to it."""
    if library.load(lambda gauge: budget.report(Progress(stage="compiling", gauge=gauge))):
        budget.restart()


def too_deep() -> InputError:
    return InputError(f"these lists lead to games over the limit of {MAX_DEPTH} guesses")


@cache
def _goal(stage: Stage) -> Goal:
    cap = NO_LIMIT if stage.cap is None else stage.cap
    return Goal(TOTAL if stage.is_total else LOSSES, stage.first, stage.end, cap)
