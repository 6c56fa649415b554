"""Measuring openers by their own buckets, and by the best second guess in each."""

import numpy as np

from treebuilder.search.kernels.greedy import Floats
from treebuilder.search.kernels.jit import entry, kernel
from treebuilder.search.kernels.machine import lowest_bit
from treebuilder.search.kernels.split import root
from treebuilder.search.kernels.state import BLOCK, Codes, Context, Ids, Longs, Node, Scratch


@entry
def measure(patterns: Codes, costs: Floats, sizes: Longs, codes: Longs, measures: Floats) -> None:
    """Write four numbers for each word: see `Measures`. The first is the sum of `costs[size]`.

    patterns: [answer, word].
    sizes: zeros, one for each pattern.
    codes: room for each answer.
    """
    for word in range(len(measures)):
        count = 0
        for answer in range(len(patterns)):
            code = patterns[answer, word]
            codes[count] = code
            count += sizes[code] == 0
            sizes[code] += 1
        cost, squares, largest = 0.0, 0, 0
        for code in codes[:count]:
            cost += costs[sizes[code]]
            squares += sizes[code] ** 2
            largest = max(largest, sizes[code])
            sizes[code] = 0
        row = measures[word]
        row[0], row[1], row[2], row[3] = cost, squares, count, largest


@entry
def least_cost(
    context: Context, scratch: Scratch, played: Ids, rows: Ids, steps: Floats, marks: Longs
) -> float:
    """Return the least that any playable word's buckets cost in sum.

    steps: what one more member adds to the cost of a bucket of each size. None is negative.
    marks: an item for each pattern and then a clock. They start as zeros, and need no clearing.
    """
    node, best = root(context, scratch, played, rows), np.inf
    for row in rows:
        best = _lowered(best, node, np.int64(row), steps, marks)
    for block in range(len(node.legal)):
        mask = node.legal[block]
        while mask and best > 0:
            lane = lowest_bit(mask)
            mask ^= 1 << lane
            best = _lowered(best, node, block * BLOCK + lane, steps, marks)
    return best


@kernel
def _lowered(best: float, node: Node, word: int | np.int64, steps: Floats, marks: Longs) -> float:
    """Return the word's cost if it is below `best`. Costs only rise, so it can give up early."""
    patterns, clock, cost = node.table.patterns[word:], marks[-1], 0.0
    marks[-1] = clock + len(node.rows)
    for row in node.rows:
        # A bucket's size is how far its mark is ahead of the clock.
        code = patterns[np.uint64(row * node.table.stride)]
        mark = max(marks[code], clock)
        marks[code] = mark + 1
        cost += steps[np.uint64(mark - clock)]
        if cost >= best:
            return best
    return cost
