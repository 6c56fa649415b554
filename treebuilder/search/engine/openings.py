"""The kernels that score fixed openings, behind Python that finds them their working space.

A target is a word that openings are scored against. Targets are numbered heaviest first.
"""

from math import log2
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from treebuilder.errors import InputError
from treebuilder.search.kernels import openings as kernels
from treebuilder.search.kernels.state import BLOCK

Numbers = NDArray[np.int64]
Bits = NDArray[np.uint64]
Weights = NDArray[np.int32]
Codes = NDArray[Any]

RARE = kernels.RARE


class Colouring:
    """Makes the patterns of any words on the targets. Letters are numbers, as [word, place]."""

    def __init__(self, letters: Numbers, targets: Numbers) -> None:
        length, alphabet = letters.shape[1], int(letters.max()) + 1
        if alphabet > 2**16:
            raise InputError(f"{alphabet:,} different letters are over the limit of 65,536")
        self.codes = 3**length
        self._letters = letters.astype(np.min_scalar_type(max(self.codes, alphabet) - 1))
        padded = np.pad(self._letters[targets], [(0, -len(targets) % BLOCK), (0, 0)])
        self._targets = np.ascontiguousarray(padded.T)
        self.bytes_a_word = self._targets[0].nbytes

    def patterns(self, words: Numbers) -> Codes:
        """Return the patterns as [word, target], with some padding after the last target."""
        targets = self._targets
        patterns = np.empty((len(words), targets.shape[1]), targets.dtype)
        scratch = np.zeros(len(targets) * BLOCK, targets.dtype)
        kernels.colour_targets(targets, self._letters[words], patterns, scratch)
        return patterns


class Layers(NamedTuple):
    """Weights as a sum of layers: in each, some bits of one block of 64 targets weigh the same."""

    blocks: Numbers
    masks: Bits
    weights: NDArray[np.uint32]


def weigh_covered(covered: Bits, bits: Bits, columns: slice, layers: Layers) -> Numbers:
    """Weigh, as [row, column], the targets that are set in covered[row] or in bits[:, column]."""
    totals = np.zeros((len(covered), columns.stop - columns.start), np.int64)
    kernels.weigh_covered(covered, bits, columns.start, *layers, totals)
    return totals


class Buckets(NamedTuple):
    """Targets, bucket after bucket and in order within each, and where each bucket ends."""

    members: NDArray[np.uint16]
    ends: Numbers


class Split(NamedTuple):
    """Some buckets, and words to split them by.

    patterns, rows: [row, target], and each word's row.
    codes: how many patterns there can be.
    most: a cost over this may be understated, but stays over it.
    """

    buckets: Buckets
    patterns: Codes
    rows: Numbers
    codes: int
    most: int

    def by_steps(self, weights: Weights, steps: Numbers) -> Numbers:
        """Return each word's cost, where joining k others costs a target steps[k] by its weight."""
        costs, sizes = np.empty(len(self.rows), np.int64), np.zeros(self.codes, np.uint16)
        kernels.split(
            self.patterns, self.rows, *self.buckets, weights, steps, self.most, sizes, costs
        )
        return costs


class Doubts:
    """A bucket's doubt is its weight times the logarithm of that, counted in whole parts of a bit.

    bit: the parts in a bit. They are as many as keep the sum of three scores within 64 bits.
    """

    def __init__(self, weights: Weights) -> None:
        whole = int(weights.sum())
        self.bit = 2 ** min(36, 57 - whole.bit_length())
        sizes = np.arange(min(whole + 1, kernels.TABLED))
        doubts = sizes * _whole_logarithms(len(sizes), self.bit)
        self._tables = doubts, np.log2(np.maximum(sizes, 1)), self.bit
        self._weights, self._steps = weights, np.diff(doubts)
        self._are_ones = whole == len(weights)
        self._alone = doubts.take(weights, mode="clip")
        for heavy in np.flatnonzero(weights >= len(doubts)):
            self._alone[heavy] = self.total(weights[heavy, None])

    def total(self, weights: NDArray[Any]) -> int:
        """Return the sum of the doubts of buckets of these weights."""
        return kernels.total_doubt(weights.astype(np.int64), *self._tables)

    def left_by(self, split: Split) -> Numbers:
        """Return the doubt that each word leaves, beyond that of the targets alone."""
        if self._are_ones:
            return split.by_steps(self._weights, self._steps)
        (members, ends), patterns, rows, codes, most = split
        alone = np.diff(self._alone[members].cumsum()[ends - 1], prepend=0)
        costs, sums = np.empty(len(rows), np.int64), np.zeros(codes, np.int32)
        kernels.split_doubt(
            patterns, rows, members, ends, alone, self._weights, *self._tables, most, sums, costs
        )
        return costs


def _whole_logarithms(count: int, bit: int) -> Numbers:
    """Return log2 of 0, 1 and so on as sums over prime factors, so that equal entropies tie."""
    logarithms = np.zeros(count, np.int64)
    for number in range(2, count):
        if not logarithms[number]:
            power = number
            while power < count:
                logarithms[power::power] += round(log2(number) * bit)
                power *= number
    return logarithms


def weigh_common_patterns(
    ranks: NDArray[np.uint8], columns: slice, buckets: Buckets, weights: Weights
) -> Weights:
    """Sum, for each column's word, the heaviest target of each common pattern in each bucket.

    ranks: [target, word], the pattern's rank among the word's own, up to RARE.
    """
    size = columns.stop - columns.start
    seen, totals = np.empty(size, np.uint32), np.zeros(size, np.int32)
    kernels.bound_patterns(ranks, columns.start, *buckets, weights, seen, totals)
    return totals
