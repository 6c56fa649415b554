"""The exact search for the best one, two or three words to add to a lead."""

from collections.abc import Callable

import numpy as np

from treebuilder.analysis.openings.board import Board
from treebuilder.analysis.openings.demands import Demands
from treebuilder.analysis.openings.score import Grid, Score
from treebuilder.analysis.openings.spelling import Chosen, Numbers

_CELLS = 2**16  # Pairs valued between two ticks.


class Search:
    """Branch and bound. Each set of words is met once, with its strongest word first.

    tick: called between short steps. It may raise, which leaves the best so far on the board.
    """

    def __init__(
        self, score: Score, demands: Demands, lead: Chosen, board: Board, tick: Callable[[], None]
    ) -> None:
        self._score, self._demands, self._lead = score, demands, lead
        self._board, self._tick = board, tick

    def run(self, pool: Numbers, free: int) -> None:
        """Fill the board with the best sets of `free` words from the pool, which is sorted."""
        if free == 1:
            self.last_word((), pool)
            return
        (self._last_two if free == 2 else self._last_three)((), pool)
        if self._is_perfect:
            self._settle_ties((), pool, free)

    def last_word(self, picked: Chosen, words: Numbers) -> None:
        """Offer the picked words with each one of `words`."""
        chosen = self._lead + picked
        words = self._demands.narrow(chosen, words, 1)
        self._board.offer(self._score.each(chosen, words), picked, words)

    def _last_two(self, picked: Chosen, words: Numbers) -> None:
        chosen = self._lead + picked
        words, values, gains = self._ranked(chosen, words, 2)
        if len(words) < 2 or (end := self._reach(values[0], gains)) < 2:
            return
        grid = self._score.pairs(chosen, words[:end])
        best_pairs = values[:-1] + gains[1:]
        first = 0
        while first < (last := self._reach(0, best_pairs)) and not self._is_perfect:
            columns = slice(first + 1, self._reach(values[first], gains))
            rows = slice(first, min(last, first + 1 + _CELLS // len(words[columns])))
            self._offer_pairs(picked, words, grid, rows, columns)
            first = rows.stop

    def _last_three(self, picked: Chosen, words: Numbers) -> None:
        words, values, gains = self._ranked(self._lead + picked, words, 3)
        for first in range(len(words) - 2):
            end = self._reach(values[first] + gains[first + 1], gains)
            if end < first + 3 or self._is_perfect:
                return
            self._last_two((*picked, int(words[first])), words[first + 1 : end])
            self._tick()

    def _ranked(self, chosen: Chosen, words: Numbers, left: int) -> tuple[Numbers, ...]:
        """Return the possible words, best first; their values; and the most each can add later."""
        score = self._score
        words = self._demands.narrow(chosen, words, left)
        values = score.each(chosen, words)
        order = np.argsort(-values)
        words, values = words[order], values[order]
        if not score.diminishing:
            return words, values, np.full(len(words), score.ceiling)
        return words, values, values - score.value(chosen) + score.slack

    def _reach(self, value: int, gains: Numbers) -> int:
        """Count the gains, which are in falling order, that lift this value to the floor."""
        return int(np.count_nonzero(gains >= self._board.floor - value))

    @property
    def _is_perfect(self) -> bool:
        """Is the board full of openings that nothing can beat, but only tie with?"""
        return self._board.floor == self._score.ceiling and self._board.last is not None

    def _settle_ties(self, picked: Chosen, words: Numbers, left: int) -> None:
        """Perfect openings can be countless: go through the alphabet, up to the board's last."""
        chosen = self._lead + picked
        words = self._demands.narrow(chosen, words, left)
        if len(words) < left:
            return
        grid = self._score.pairs(chosen, words) if left == 2 else None
        for first, word in enumerate(words[:-1].tolist()):
            if (*picked, word) > (self._board.last or ()):
                return
            if grid is None:
                self._settle_ties((*picked, word), words[first + 1 :], 2)
                self._tick()
            else:
                rows, columns = slice(first, first + 1), slice(first + 1, len(words))
                self._offer_pairs(picked, words, grid, rows, columns)

    def _offer_pairs(
        self, picked: Chosen, words: Numbers, grid: Grid, rows: slice, columns: slice
    ) -> None:
        """Offer each row's word with every later one of the columns, which start one word on."""
        wanted = self._demands.allow(self._lead + picked, words[rows], words[columns])
        wanted[:, : len(wanted)] &= ~np.tri(len(wanted), k=-1, dtype=bool)
        values = grid(rows, columns, wanted, self._board.floor)
        if len(cells := np.flatnonzero(wanted & (values >= self._board.floor))):
            row, column = np.divmod(cells, wanted.shape[1])
            self._board.offer(values.take(cells), picked, words[rows][row], words[columns][column])
        self._tick()
