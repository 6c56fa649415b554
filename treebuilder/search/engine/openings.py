"""The kernels that score fixed openings, behind functions that find them their working space."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from treebuilder.search.kernels import openings as kernels

Numbers = NDArray[np.int64]
Bits = NDArray[np.uint64]

RARE = kernels.RARE


class Buckets(NamedTuple):
    """Targets, bucket after bucket, and where each of those buckets ends."""

    members: NDArray[np.uint16]
    ends: Numbers


def count_covered(covered: Bits, bits: Bits, columns: slice) -> Numbers:
    """Count, as [row, column], the bits that are set in covered[row] or in bits[:, column]."""
    counts = np.zeros((len(covered), columns.stop - columns.start), np.int64)
    kernels.count_covered(covered, bits, columns.start, counts)
    return counts


def split_costs(
    patterns: NDArray[Any], length: int, words: Numbers, buckets: Buckets, steps: Numbers, most: int
) -> Numbers:
    """Return the cost of the buckets that each word leaves. One over `most` may be understated.

    patterns: [word, target], of words of this length.
    steps: what it costs to join a bucket of each size.
    """
    costs, sizes = np.empty(len(words), np.int64), np.zeros(3**length, np.uint16)
    kernels.split(patterns, words, *buckets, steps, most, sizes, costs)
    return costs


def count_common_patterns(ranks: NDArray[np.uint8], columns: slice, buckets: Buckets) -> Numbers:
    """Count the common patterns that each column's word makes, summed over the buckets.

    ranks: [target, word], the pattern's rank among the word's own, up to RARE.
    """
    size = columns.stop - columns.start
    seen, counts = np.empty(size, np.uint32), np.zeros(size, np.int32)
    kernels.bound_patterns(ranks, columns.start, *buckets, seen, counts)
    return counts.astype(np.int64)
