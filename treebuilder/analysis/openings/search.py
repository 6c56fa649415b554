"""The exact search for the best one, two or three words to add to a lead."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from treebuilder.analysis.openings.board import Board
from treebuilder.analysis.openings.demands import Demands
from treebuilder.analysis.openings.score import Grid, Score
from treebuilder.analysis.openings.spelling import Chosen, Numbers
from treebuilder.analysis.openings.team import Step, Team

_CELLS = 2**17  # Pairs valued in one step.


class _Order(NamedTuple):
    """Words in the order that they are tried. A set is met once, under its first word.

    values: of the words that can come first, each with those already chosen; falling.
    gains: the most that this word, or any later one, can add to a set; falling.
    """

    words: Numbers
    values: Numbers
    gains: Numbers


class Search:
    """Branch and bound: a set is worth no more than its first word and the others' gains.

    Whatever could tie with the board's last is tried, so the order of the steps does not matter.
    """

    def __init__(
        self, score: Score, demands: Demands, lead: Chosen, board: Board, team: Team
    ) -> None:
        self._score, self._demands, self._lead = score, demands, lead
        self._board, self._team = board, team

    def run(self, pool: Numbers, free: int) -> None:
        """Fill the board with the best sets of `free` words from the pool, which is sorted."""
        self.greedily(pool, free)
        if free > 1:
            self._team.run((self._pairs if free == 2 else self._triples)((), pool))
            if self._is_perfect:
                self._team.run([partial(self._settle_ties, (), pool, free)])

    def greedily(self, pool: Numbers, free: int) -> None:
        """Take the best word again and again. That is quick, and for one word it is exact."""
        picked: Chosen = ()
        for left in range(free, 1, -1):
            picked += tuple(self._order(self._lead + picked, pool, left).words[:1].tolist())
            pool = np.setdiff1d(pool, np.array(picked, np.int64))
        if len(picked) == free - 1:
            self.last_word(picked, pool)

    def last_word(self, picked: Chosen, words: Numbers) -> None:
        """Offer the picked words with each one of `words`."""
        chosen = self._lead + picked
        words = self._demands.narrow(chosen, words, 1)
        self._board.offer(self._score.each(chosen, words, self._board.floor), picked, words)

    def _pairs(self, picked: Chosen, words: Numbers) -> Iterator[Step]:
        chosen = self._lead + picked
        words, values, gains = self._order(chosen, words, 2)
        if not len(values) or (end := _reaching(gains, self._board.floor - values[0])) < 2:
            return
        grid = self._score.pairs(chosen, words[:end])
        best_pairs = values + gains[1 : len(values) + 1]
        first = 0
        while not self._is_perfect:
            floor = self._board.floor  # Read once: other threads raise it.
            if first >= (last := _reaching(best_pairs, floor)):
                return
            columns = slice(first + 1, _reaching(gains, floor - values[first]))
            rows = slice(first, min(last, first + 1 + _CELLS // len(words[columns])))
            yield partial(self._offer_pairs, picked, words, grid, rows, columns)
            first = rows.stop

    def _triples(self, picked: Chosen, words: Numbers) -> Iterator[Step]:
        words, values, gains = self._order(self._lead + picked, words, 3)
        for first, value in enumerate(values):
            end = _reaching(gains, self._board.floor - value - gains[first + 1])
            if end < first + 3 or self._is_perfect:
                return
            pairs = self._pairs((*picked, int(words[first])), words[first + 1 : end])
            yield partial(self._team.run_here, pairs)

    def _order(self, chosen: Chosen, words: Numbers, left: int) -> _Order:
        """Put the best first. If a rare letter is required, only its words can come first."""
        score = self._score
        words = self._demands.narrow(chosen, words, left)
        values = score.each(chosen, words)
        can_lead = self._demands.unavoidable(chosen, words)
        order = np.argsort(-values, kind="stable")
        order = np.concatenate([order[can_lead[order]], order[~can_lead[order]]])
        words, values = words[order], values[order]
        if score.diminishing:
            gains = np.maximum.accumulate(values[::-1])[::-1] - score.value(chosen) + score.slack
        else:
            gains = np.full(len(words), score.ceiling)
        leaders = min(int(can_lead.sum()), max(0, len(words) - left + 1))
        return _Order(words, values[:leaders], gains)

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
            self._team.check()
            if grid is None:
                self._settle_ties((*picked, word), words[first + 1 :], 2)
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


def _reaching(falling: Numbers, floor: int) -> int:
    """Count the leading values that are no less than the floor."""
    return int(np.count_nonzero(falling >= floor))
