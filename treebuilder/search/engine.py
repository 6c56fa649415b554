"""The kernels behind a Python face: questions about one position, from any thread."""

import copy
import threading
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple, Self

import numpy as np

from treebuilder.errors import InputError
from treebuilder.game.game import Game
from treebuilder.game.rules import MAX_DEPTH
from treebuilder.search import memory
from treebuilder.search.kernels import entries
from treebuilder.search.kernels.greedy import EVERY_GUESS, Floats, score_guesses
from treebuilder.search.kernels.jit import direct
from treebuilder.search.kernels.state import (
    INFINITE,
    NO_LIMIT,
    RUNNING,
    STOPPED,
    TOO_DEEP,
    TOTAL,
    UNKNOWN,
    Board,
    Context,
    Goal,
    Ids,
    Scratch,
)
from treebuilder.search.objectives import Metric
from treebuilder.search.table import PatternTable

_NO_BOARD = Board(*np.zeros((3, 0), np.int64))
_UNLIMITED = Goal(TOTAL, 0, 0, NO_LIMIT)


class Position(NamedTuple):
    """The words played and the candidates left, by number, the candidates in ascending order."""

    played: tuple[int, ...]
    candidates: list[int]

    @property
    def size(self) -> int:
        return len(self.candidates)


SMALLEST = Position((), [0])


class Stopped(Exception):
    """The engine was told to stop before it had the answer."""


def too_deep() -> InputError:
    return InputError(f"these lists lead to games over the limit of {MAX_DEPTH} guesses")


def _unstoppable(context: Context) -> Context:
    return context._replace(signal=np.zeros(1, np.int64))


@cache
def bucket_costs(metric: Metric, largest: int) -> Floats:
    """Return a metric's cost for each size of bucket, from 0."""
    return np.array([0, *map(metric.bucket_cost, range(1, largest + 1))], np.float64)


class Engine:
    """The table and memo for one set of lists and rules, which any number of searches may reuse.

    A method that searches raises Stopped once `stop` is called, until `resume` is.
    """

    def __init__(self, game: Game, memo_entries: int = memory.FIRST_MEMO_ENTRIES) -> None:
        self._local = threading.local()
        self.table = PatternTable(game.lists)
        self.exact = memory.new_context(game, self.table, memo_entries)
        self._is_enlarged = False
        self._search, self._price = direct(entries.search), direct(entries.price)
        self._list_optimal, self._suggest = direct(entries.list_optimal), direct(entries.suggest)

    def start(self, game: Game) -> Position:
        """Return where a game with the engine's lists and rules begins."""
        played = tuple(self.table.number[move.word] for move in game.after)
        return Position(played, self.table.numbers(game.answers).tolist())

    def load_exact_kernels(self) -> None:
        """Load or compile them now, so that no clock counts it."""
        self.floor(SMALLEST)
        self.suggest(SMALLEST, self.exact, _UNLIMITED)
        self.resume()
        self.contribute(SMALLEST, self.exact, _UNLIMITED, (), _NO_BOARD)
        self.optimal_guesses(SMALLEST, _UNLIMITED)
        self.price(SMALLEST, 0, _UNLIMITED, (), INFINITE)

    def children(self, position: Position, guess: int) -> dict[str, Position]:
        """Return where a guess can lead, by pattern."""
        played = (*position.played, guess)
        buckets = self.table.split(guess, position.candidates)
        if buckets and len(played) >= MAX_DEPTH:
            raise too_deep()
        return {pattern: Position(played, bucket) for pattern, bucket in buckets.items()}

    def contribute(
        self, position: Position, context: Context, goal: Goal, targets: Sequence[int], board: Board
    ) -> None:
        """Search the guesses that no other thread has claimed, and post what beats the board."""
        self._set_targets(position, goal, targets)
        self._search(context, *self._at(position), goal, INFINITE, board)
        self.check()

    def price(
        self, position: Position, guess: int, goal: Goal, targets: Sequence[int], beta: int
    ) -> int:
        """Return the least cost after a guess, of the trees that meet the targets; see `solve`."""
        self._set_targets(position, goal, targets)
        cost = self._price(self.exact, *self._at(position), int(guess), goal, int(beta))
        self.check()
        return cost

    def optimal_guesses(
        self, position: Position, goal: Goal, optimum: Sequence[int] = (), at_most: int = 1
    ) -> list[int]:
        """Return optimal guesses, the most preferred first.

        optimum: if given, the targets and then the cost that they must meet. There may be none.
        """
        self._set_targets(position, goal, optimum[:-1])
        found, cost = np.zeros(at_most, np.uint16), optimum[-1] if optimum else UNKNOWN
        count = self._list_optimal(self.exact, *self._at(position), goal, cost, found)
        self.check()
        return list(found[:count].tolist())

    def suggest(self, position: Position, context: Context, goal: Goal) -> int:
        """Return a good guess without searching."""
        return self._suggest(_unstoppable(context), *self._at(position), goal)

    def scores(self, position: Position, metric: Metric, among: int = EVERY_GUESS) -> Floats:
        """Return each word's greedy score, or infinity where it is not worth playing."""
        scores = np.full(len(self.table.words), np.inf)
        costs = bucket_costs(metric, self.table.n_answers)
        score_guesses(self.exact, *self._at(position), costs, metric.worst_only, among, scores)
        return scores

    def floor(self, position: Position) -> int:
        """Return a lower bound on the total without searching."""
        if position.size > entries.LARGE:
            # A scan would take too long: suppose a candidate that earns every pattern.
            return 3 * position.size - min(position.size, int(3**self.table.length)) - 1
        return entries.floor(_unstoppable(self.exact), *self._at(position), _UNLIMITED)

    def enlarge_memo(self) -> None:
        """Give the memo its full size, while no thread is inside."""
        if not self._is_enlarged:
            self.exact, self._is_enlarged = memory.with_larger_memo(self.exact), True

    def stop(self) -> None:
        self.exact.signal[0] = STOPPED

    def resume(self) -> None:
        """Undo `stop`, once no thread is left inside."""
        self.exact.signal[0] = RUNNING

    def apart(self) -> Self:
        """Return an engine with the same table and memo, that is stopped and resumed on its own."""
        other = copy.copy(self)
        other.exact = _unstoppable(self.exact)
        other._is_enlarged = True  # Other threads are inside the memo, so it must stay as it is.
        return other

    def check(self) -> None:
        """Raise Stopped if the engine was told to stop."""
        if self.exact.signal[0] == TOO_DEEP:
            raise too_deep()
        if self.exact.signal[0] == STOPPED:
            raise Stopped

    def _set_targets(self, position: Position, goal: Goal, targets: Sequence[int]) -> None:
        for limit, fewest in enumerate(targets, start=goal.first):
            if limit > 0:
                self._scratch.targets[len(position.played), limit] = fewest

    def _at(self, position: Position) -> tuple[Scratch, Ids, Ids]:
        played, candidates = position
        return self._scratch, np.array(played, np.uint16), np.array(candidates, np.uint16)

    @property
    def _scratch(self) -> Scratch:
        if not hasattr(self._local, "scratch"):
            self._local.scratch = memory.new_scratch(self.table)
        scratch: Scratch = self._local.scratch
        return scratch
