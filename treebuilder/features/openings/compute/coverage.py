"""Scores that weigh the targets which share something with an opening."""

import numpy as np

from treebuilder.features.openings.compute.question import Limits
from treebuilder.features.openings.compute.scores import Grid, TargetScore
from treebuilder.features.openings.compute.spelling import Chosen, Flags, Numbers, Spelling, Weights
from treebuilder.running import StopFlag
from treebuilder.search.engine.openings import Bits, Layers, weigh_covered

_BLOCK = 64  # Targets whose bits make one number.


class Coverage(TargetScore):
    """The targets that give any coloured tile, or with `green` any green one."""

    def __init__(self, spelling: Spelling, limits: Limits, flag: StopFlag, *, green: bool) -> None:
        self.ceiling, self._layers = int(spelling.weights.sum()), _layers(spelling.weights)
        features = spelling.places if green else spelling.copies
        used, lines = np.unique(features, return_inverse=True)
        self._lines = lines.reshape(features.shape)  # Each word's features, as numbered in `used`.
        targets = np.arange(len(spelling.targets), dtype=np.uint64)[:, None]
        self._holders: Bits = np.zeros((-(-len(targets) // _BLOCK), len(used)), np.uint64)
        places = targets // _BLOCK, self._lines[spelling.targets]
        np.bitwise_or.at(self._holders, places, 1 << targets % _BLOCK)
        cells = len(self._layers.blocks) + len(self._holders) * spelling.length
        super().__init__(len(spelling.words), cells, limits, flag)

    def value(self, chosen: Chosen) -> int:
        nothing = np.zeros((len(self._holders), 1), np.uint64)
        return int(weigh_covered(self._covered(chosen), nothing, slice(0, 1), self._layers).item())

    def each(self, chosen: Chosen, words: Numbers, floor: int = 0) -> Numbers:
        return self._with_each(self._covered(chosen), words).ravel()

    def pairs(self, chosen: Chosen, words: Numbers) -> Grid:
        covered = self._covered(chosen)
        is_small = len(words) * len(self._holders) <= self._limits.cells_a_call
        bits = self._bits(words) if is_small else None

        def grid(rows: slice, columns: slice, _wanted: Flags, _floor: int) -> Numbers:
            theirs = self._bits(words[rows]) if bits is None else bits[:, rows]
            firsts = np.ascontiguousarray(covered | theirs.T)
            if bits is None:
                return self._with_each(firsts, words[columns])
            parts = self._parts(columns, len(firsts))
            return np.hstack([weigh_covered(firsts, bits, part, self._layers) for part in parts])

        return grid

    def _with_each(self, covered: Bits, words: Numbers) -> Numbers:
        totals = np.empty((len(covered), len(words)), np.int64)
        for part in self._parts(slice(0, len(words))):
            bits = self._bits(words[part])
            totals[:, part] = weigh_covered(covered, bits, slice(0, bits.shape[1]), self._layers)
        return totals

    def _covered(self, chosen: Chosen) -> Bits:
        """Return the targets that any of these words covers, as one row of blocks."""
        lines = self._lines[list(chosen)].ravel()
        return np.atleast_2d(np.bitwise_or.reduce(self._holders[:, lines], axis=1))

    def _bits(self, words: Numbers) -> Bits:
        """Return the targets that each word covers, as [block, word]."""
        bits = np.zeros((len(self._holders), len(words)), np.uint64)
        for lines in self._lines[words].T:
            bits |= self._holders.take(lines, axis=1)
        return bits


def _layers(weights: Weights) -> Layers:
    """Give each block a layer for each of its weights, or for each binary digit if that is less."""
    layers = []
    for start in range(0, len(weights), _BLOCK):
        block = weights[start : start + _BLOCK, None]
        values, digits = np.unique(block), 1 << np.arange(int(block.max()).bit_length())
        is_in = block == values if len(values) <= len(digits) else (block & digits) > 0
        masks = (1 << np.arange(len(block), dtype=np.uint64)) @ is_in
        layers.append((np.full(len(masks), start // _BLOCK), masks, min(values, digits, key=len)))
    blocks, masks, worth = map(np.concatenate, zip(*layers, strict=True))
    return Layers(blocks, masks, worth.astype(np.uint32))
