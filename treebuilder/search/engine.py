"""The kernels behind a Python face: questions about one position, from any thread."""

import threading
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from treebuilder.errors import InputError
from treebuilder.game.game import Game
from treebuilder.game.rules import MAX_DEPTH
from treebuilder.search import memory
from treebuilder.search.kernels import entries
from treebuilder.search.kernels.jit import on_compiling
from treebuilder.search.kernels.state import (
    INFINITE,
    NO_LIMIT,
    NO_WORD,
    RUNNING,
    STOPPED,
    TOO_DEEP,
    TOTAL,
    Board,
    Context,
    Goal,
    Ids,
    Scratch,
)
from treebuilder.search.table import PatternTable

_NO_BOARD = Board(*np.zeros((3, 0), np.int64))
_UNLIMITED = Goal(TOTAL, NO_LIMIT, 0)


class Position(NamedTuple):
    """The words played and the candidates left, by number, the candidates in ascending order."""

    played: tuple[int, ...]
    candidates: list[int]

    @property
    def size(self) -> int:
        return len(self.candidates)


class Stopped(Exception):
    """The engine was told to stop before it had the answer."""


def too_deep() -> InputError:
    return InputError(f"these lists lead to games over the limit of {MAX_DEPTH} guesses")


class Engine:
    """One game's table and memo. A method that searches raises Stopped once `stop` is called."""

    def __init__(self, game: Game, memo_entries: int, notify_compiling: Callable[[], None]) -> None:
        self.max_guesses = game.rules.max_guesses
        self._local = threading.local()
        with on_compiling(notify_compiling):
            self.table = PatternTable(game.lists)
            self.exact = memory.new_context(game, self.table, memo_entries)
            # Load or compile each entry now, before any clock starts.
            smallest = Position((), [0])
            self.least(smallest, _UNLIMITED)
            self.suggest(smallest, self.exact)
            next(self.optimal_guesses(smallest, _UNLIMITED, 1))

    def left(self, position: Position) -> int:
        """Return the guesses that remain before a game is lost."""
        return self.max_guesses - len(position.played)

    def children(self, position: Position, guess: int) -> dict[str, Position]:
        """Return where a guess can lead, by pattern."""
        played = (*position.played, guess)
        buckets = self.table.split(guess, position.candidates)
        if buckets and len(played) >= MAX_DEPTH:
            raise too_deep()
        return {pattern: Position(played, bucket) for pattern, bucket in buckets.items()}

    def least(self, position: Position, goal: Goal) -> int:
        """Return the least cost."""
        cost = entries.search(self.exact, *self._at(position), goal, INFINITE, _NO_BOARD)
        self._check_signal()
        return cost

    def contribute(self, position: Position, context: Context, goal: Goal, board: Board) -> None:
        """Search the guesses that no other thread has claimed, and post what beats the board."""
        entries.search(context, *self._at(position), goal, INFINITE, board)
        self._check_signal()

    def optimal_guesses(self, position: Position, goal: Goal, total: int) -> Iterator[int]:
        """Yield the guesses that meet the goal within `total`, the most preferred first."""
        guess = NO_WORD
        while True:
            guess = entries.next_optimal(self.exact, *self._at(position), goal, total, guess)
            self._check_signal()
            if guess == NO_WORD:
                return
            yield guess

    def suggest(self, position: Position, context: Context) -> int:
        """Return a good guess without searching."""
        return entries.suggest(context, *self._at(position), self.left(position))

    def floor(self, position: Position) -> int:
        """Return a lower bound on the total without searching."""
        unstoppable = self.exact._replace(signal=np.zeros(1, np.int64))
        return entries.search(unstoppable, *self._at(position), _UNLIMITED, 0, _NO_BOARD)

    def stop(self) -> None:
        self.exact.signal[0] = STOPPED

    def resume(self) -> None:
        """Undo `stop`, once no thread is left inside."""
        self.exact.signal[0] = RUNNING

    def _check_signal(self) -> None:
        if self.exact.signal[0] == TOO_DEEP:
            raise too_deep()
        if self.exact.signal[0] == STOPPED:
            raise Stopped

    def _at(self, position: Position) -> tuple[Scratch, Ids, Ids]:
        if not hasattr(self._local, "scratch"):
            self._local.scratch = memory.new_scratch(self.table)
        played, candidates = (np.array(numbers, np.uint16) for numbers in position)
        return self._local.scratch, played, candidates
