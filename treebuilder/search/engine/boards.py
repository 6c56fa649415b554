"""The kernels for several boards behind Python methods, for any thread.

A board is its candidates' numbers, in ascending order. `kernels.boards` explains costs.
"""

import threading
from collections.abc import Sequence
from itertools import chain
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from treebuilder.game.game import Game
from treebuilder.running import Budget, StopFlag
from treebuilder.search.engine import load_kernels
from treebuilder.search.engine.buffers import paged_zeros, shaped
from treebuilder.search.engine.table import PatternTable
from treebuilder.search.kernels import playouts, two_boards
from treebuilder.search.kernels.arrays import Floats, Floats2D, Ids2D
from treebuilder.search.kernels.boards import MOST_COUNTED, Space, measure
from treebuilder.search.kernels.state import BLOCK

Board = tuple[int, ...]

_MEMO_ENTRIES = 2**18


class BoardsEngine:
    """The pattern table of a game, and what can be asked of it about several boards.

    candidates: the words that a board may hold.
    is_sum: a wasted guess costs one for each unsolved board.
    """

    def __init__(self, game: Game, candidates: Sequence[str], is_sum: bool, budget: Budget) -> None:
        load_kernels(budget)
        self.table = table = PatternTable(game.lists, candidates, game.reserved)
        self.flag, self.weights = StopFlag(), np.asarray(table.full.weights)
        self.pool = np.sort(np.array(table.numbers(game.pool), np.uint16))
        self._pool_mask = table.mask(game.pool)
        self.is_steady = game.pool.issuperset(table.words[: table.first_reserved])
        self._is_sum, self._local = is_sum, threading.local()

    def buckets(self, board: Sequence[int]) -> NDArray[np.uint16]:
        """Return, for each word, how many buckets it makes, and how many hold several candidates.

        A board of over MOST_COUNTED is dealt into samples, whose counts are added up.
        """
        space, samples = self._space(), -(-len(board) // MOST_COUNTED)
        counts = np.zeros((2, len(self.table.words)), np.uint16)
        for first in range(samples):
            measure(space, np.array(board[first::samples], np.uint16))
            counts += space.counts[:2, : counts.shape[1]]
        counts[0] = len(board) - counts[0]
        return counts

    def best_words(
        self, boards: Sequence[Board], spare: int, top: int, hints: Sequence[int], work: int
    ) -> list[int] | None:
        """Return the best words on one board or two, the smaller first, by exact search.

        hints: `top` good words of the pool, which only save time.
        work: give up after so much, which is about nanoseconds, but the same on every run. That
            returns None. If the flag is set, raise Stopped.
        """
        space = self._space()
        small, large = (np.array(board, np.uint16) for board in ((), *boards)[-2:])
        for rows in small, large:
            weights = self.weights[rows].astype(np.int64)
            if (whole := int(weights.sum())) > two_boards.MAX_WEIGHT:
                weights = np.maximum(1, weights * (two_boards.MAX_WEIGHT - len(rows)) // whole)
            space.weights[rows] = weights
        space.work[:] = work, space.work[1] + 1
        best = np.full((top, 2), two_boards.ENDLESS)
        enough = np.array(hints if len(hints) == top else (), np.uint16)
        if not two_boards.best_words(space, small, large, spare, enough, best):
            self.flag.check()
            return None
        return [word for rank, word in best.tolist() if rank < two_boards.ENDLESS]

    def play_out(
        self,
        boards: Sequence[Board],
        spare: int,
        openings: NDArray[Any],
        deals: Ids2D,
        shares: Floats,
    ) -> Floats2D:
        """Return each opening's cost and chance of losing, if a quick player goes on from it.

        openings: [opening, turn], words to play whatever the colours.
        deals, shares: [deal, board] the answers, and how much each deal counts.
        """
        space = self._space()
        rows = np.fromiter(chain.from_iterable(boards), np.uint16)
        ends = np.cumsum([len(board) for board in boards])
        space.weights[rows] = self.weights[rows]
        results, words = np.zeros((len(openings), 2)), np.ascontiguousarray(openings, np.uint16)
        playouts.play_out(space, rows, ends, spare, words, deals, shares, results)
        return results

    def _space(self) -> Space:
        if not hasattr(self._local, "space"):
            self._local.space = self._new_space()
        space: Space = self._local.space
        return space

    def _new_space(self) -> Space:
        table, rows = self.table, 2 * two_boards.DEPTH
        answers, stride = table.n_answers, table.full.stride
        return Space(
            patterns=table.full.patterns,
            stride=stride,
            pool=self._pool_mask,
            first_reserved=table.first_reserved,
            is_steady=self.is_steady,
            is_sum=self._is_sum,
            signal=np.frombuffer(self.flag.cell, np.int64),
            weights=np.zeros(answers, np.int64),
            codes=np.zeros(answers, np.uint16),
            slots=np.zeros(3**table.length, np.uint16),
            members=np.zeros((rows, answers), np.uint16),
            starts=np.zeros((rows, answers + 1), np.uint16),
            counts=np.zeros((6, stride), np.uint16),
            work=np.zeros(2, np.int64),
            floors=np.zeros((two_boards.DEPTH, stride), np.uint16),
            alone=np.zeros(stride, table.code),
            word_keys=shaped(bytearray(Random(0).randbytes(16 * answers)), "q", answers, 2),
            memo=paged_zeros("q", _MEMO_ENTRIES, 2),
            tile=paged_zeros(table.code, answers * BLOCK),
            lanes=np.zeros(BLOCK, np.uint16),
            chances=np.zeros(answers),
            wastes=np.zeros(BLOCK),
            sizes=np.zeros(rows, np.int64),
            live=np.zeros((rows, answers), np.uint16),
            bucket_of=np.zeros(answers, np.uint16),
        )
