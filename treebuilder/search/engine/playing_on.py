"""The games that follow fixed words in normal mode, from any thread."""

import threading

import numpy as np

from treebuilder.search.engine import Engine, Position
from treebuilder.search.engine.buffers import paged_zeros
from treebuilder.search.engine.openings import Buckets
from treebuilder.search.kernels import playing_on as kernels
from treebuilder.search.kernels.arrays import Codes2D, Floats2D, Longs
from treebuilder.search.kernels.playing_on import Opened
from treebuilder.search.kernels.state import LEVELS

__all__ = ["Opened", "PlayingOn"]

_REMEMBERED = 2**18


class PlayingOn(threading.local):
    """Finds the weight lost and the total after some words' buckets are split by one more.

    is_unaided: each candidate is played with the same chance. Otherwise the tree is the one that
        loses least, and then has the least total.
    """

    def __init__(self, engine: Engine, is_unaided: bool) -> None:
        self._engine, answers = engine, engine.table.n_answers
        self._play = kernels.unaided_play if is_unaided else kernels.best_play
        self._scratch, _, _ = engine._at(Position((), []))
        starts, floors, large = np.zeros((3, answers + 1), np.int64)
        self._room = kernels.Room(
            members=np.zeros(answers, np.uint16),
            starts=starts,
            floors=floors,
            large=large,
            keys=paged_zeros("q", _REMEMBERED),
            remembered=paged_zeros("d", _REMEMBERED, 2),
            levels=paged_zeros("q", LEVELS, answers + 1, is_sparse=True),
        )

    def opened(self, buckets: Buckets, *, by_weight: bool = True) -> Opened:
        """Prepare buckets of all the answers. Only unaided games can ignore the weights."""
        table, sizes = self._engine.table, np.diff(buckets.ends, prepend=0)
        opened = Opened(
            members=buckets.members,
            ends=buckets.ends,
            patterns=np.empty(sizes @ sizes, table.code),
            offsets=np.empty(table.n_answers, np.int64),
            places=np.empty(table.n_answers, np.uint16),
            weights=table.full.weights if by_weight else self._scratch.ones,
        )
        kernels.fill(table.patterns, opened, opened.patterns)
        return opened

    def each(
        self, opened: Opened, last: Codes2D, left: int, bars: Floats2D, floors: Longs
    ) -> Floats2D:
        """Return each last word's two figures, which may be infinite if worse than its bar.

        Guesses count from after that word, and `left` of them are allowed. A fixed word that is an
        answer counts as if it had to be played again.

        last: those words' patterns, as [word, answer].
        floors: for each, at most twice the weight less that of each bucket's heaviest answer.
        """
        figures = np.column_stack([bars, floors])
        self._play(self._engine._context, self._scratch, self._room, opened, last, left, figures)
        self._engine._check()
        return figures[:, :2]
