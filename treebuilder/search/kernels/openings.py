"""The inner loops. Each call takes milliseconds, so that Ctrl-C and the clock are heard."""

import numpy as np

from treebuilder.search.kernels.arrays import (
    Bits2D,
    Bytes2D,
    Codes2D,
    Ids,
    Ints,
    Labels,
    Longs,
    Longs2D,
)
from treebuilder.search.kernels.machine import count_bits
from treebuilder.search.native.calls import entry

RARE = 31  # In `bound_patterns`, the rank shared by all but a word's commonest patterns.


@entry
def count_covered(covered: Bits2D, bits: Bits2D, first: int, counts: Longs2D) -> None:
    """Add to counts[row, column] the bits set in covered[row] or in bits[:, first + column]."""
    for row in range(len(covered)):
        totals = counts[row]
        for block in range(len(bits)):
            mine, theirs = covered[row, block], bits[block, first:]
            for column in range(len(totals)):
                totals[column] += count_bits(mine | theirs[column])


@entry
def split(
    patterns: Codes2D,
    words: Longs,
    members: Ids,
    ends: Longs,
    steps: Longs,
    budget: int,
    sizes: Ids,
    costs: Longs,
) -> None:
    """Write the cost of the buckets that each word leaves, or stop once it is over the budget.

    patterns: [word, target].
    members, ends: the targets, bucket after bucket, and where each of those buckets ends.
    steps: what it costs to join a bucket of each size.
    sizes: scratch, a zero for each pattern.
    """
    for index in range(len(words)):
        codes = patterns[words[index]]
        cost, start = 0, np.uint64(0)  # Unsigned indices need no test for being negative.
        for bucket in range(len(ends)):
            end = np.uint64(ends[bucket])
            for place in range(start, end):
                code = codes[members[place]]
                cost += steps[sizes[code]]
                sizes[code] += 1
            if 8 * np.int64(end - start) > len(sizes):
                sizes[:] = 0
            else:
                for place in range(start, end):
                    sizes[codes[members[place]]] = 0
            if cost > budget:
                break
            start = end
        costs[index] = cost


@entry
def bound_patterns(
    ranks: Bytes2D, first: int, members: Ids, ends: Longs, seen: Labels, counts: Ints
) -> None:
    """Add to counts[column] how many common patterns word `first + column` makes in each bucket.

    ranks: [target, word], the pattern's rank among the word's own, up to RARE.
    seen: scratch, 32 bits for each column.
    """
    one, last = np.uint32(1), np.uint8(RARE)
    start = 0
    for end in ends:
        seen[:] = 0
        for index in range(start, end, 4):
            # Four at a time, to spare writes. To see the last one again does no harm.
            a = ranks[members[index], first:]
            b = ranks[members[min(index + 1, end - 1)], first:]
            c = ranks[members[min(index + 2, end - 1)], first:]
            d = ranks[members[min(index + 3, end - 1)], first:]
            for column in range(len(counts)):
                seen[column] |= (
                    np.uint32(one << (a[column] & last))
                    | np.uint32(one << (b[column] & last))
                    | np.uint32(one << (c[column] & last))
                    | np.uint32(one << (d[column] & last))
                )
        for column in range(len(counts)):
            counts[column] += count_bits(seen[column] & np.uint32(2**RARE - 1))
        start = end
