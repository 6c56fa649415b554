"""Scores that count the targets which share something with an opening."""

import numpy as np

from treebuilder.analysis.openings.scores import Grid, Score
from treebuilder.analysis.openings.spelling import Chosen, Flags, Numbers, Spelling
from treebuilder.search.engine.openings import Bits, count_covered


class Coverage(Score):
    """The targets that give any coloured tile, or with `green` any green one."""

    def __init__(self, spelling: Spelling, *, green: bool) -> None:
        self.ceiling = len(spelling.targets)
        features = spelling.places if green else spelling.copies
        used = np.unique(features)
        holders = np.pad(spelling.holders(used), [(0, 0), (0, -self.ceiling % 64)])
        packed = np.packbits(holders, axis=1).view(np.uint64)
        # [word, block of 64 targets]
        self._bits: Bits = np.zeros((len(features), packed.shape[1]), np.uint64)
        for lines in np.searchsorted(used, features).T:
            self._bits |= packed[lines]

    def value(self, chosen: Chosen) -> int:
        return int(np.unpackbits(self._covered(chosen).view(np.uint8)).sum())

    def each(self, chosen: Chosen, words: Numbers, floor: int = 0) -> Numbers:
        everyone = slice(0, len(words))
        return count_covered(self._covered(chosen), self._by_block(words), everyone).ravel()

    def pairs(self, chosen: Chosen, words: Numbers) -> Grid:
        covered, bits = self._covered(chosen), self._by_block(words)

        def grid(rows: slice, columns: slice, _wanted: Flags, _floor: int) -> Numbers:
            return count_covered(covered | self._bits[words[rows]], bits, columns)

        return grid

    def _covered(self, chosen: Chosen) -> Bits:
        return np.atleast_2d(np.bitwise_or.reduce(self._bits[list(chosen)], axis=0))

    def _by_block(self, words: Numbers) -> Bits:
        return np.ascontiguousarray(self._bits.take(words, axis=0).T)
