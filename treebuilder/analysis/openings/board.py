"""The best openings so far."""

import threading

import numpy as np

from treebuilder.analysis.openings.spelling import Chosen, Numbers


class Board:
    """The best `size` sets of words. Among equals, the first in the alphabet.

    entries: each set's value and its sorted words, best first.
    floor: what a set must be worth to have a chance.
    """

    def __init__(self, size: int) -> None:
        self._size = size
        self._rows: Numbers | None = None  # The negated value, then the words.
        self._lock = threading.Lock()
        self.floor = 0

    @property
    def entries(self) -> list[tuple[int, Chosen]]:
        rows = [] if self._rows is None else self._rows.tolist()
        return [(-row[0], tuple(row[1:])) for row in rows]

    @property
    def last(self) -> Chosen | None:
        """The words to beat, once the board is full."""
        if self._rows is None or len(self._rows) < self._size:
            return None
        return tuple(self._rows[-1, 1:].tolist())

    def offer(self, values: Numbers, chosen: Chosen, *more: Numbers) -> None:
        """Consider the chosen words with the first of each of `more`, the second, and so on."""
        good = values >= self.floor
        if np.count_nonzero(good) > self._size:
            good = values >= np.partition(values, -self._size)[-self._size]
        if not good.any():
            return
        same = np.tile(np.array(chosen, np.int64), (int(good.sum()), 1))
        words = np.sort(np.column_stack([same, *(column[good] for column in more)]), axis=1)
        with self._lock:
            self._merge(np.column_stack([-values[good], words]))

    def _merge(self, rows: Numbers) -> None:
        if self._rows is not None:
            rows = np.vstack([self._rows, rows])
        rows = rows[np.lexsort(rows.T[::-1])]
        is_new = np.append(True, (rows[1:] != rows[:-1]).any(axis=1))
        self._rows = rows[is_new][: self._size]
        if len(self._rows) == self._size:
            self.floor = -int(self._rows[-1, 0])
