"""Measuring openers by their own buckets, and by the best second guess in each.

A bucket's *doubt* is `size * log2(size)`: the bits still missing, summed over its candidates.
"""

import numpy as np

from treebuilder.search.kernels.greedy import Floats
from treebuilder.search.kernels.jit import entry, kernel
from treebuilder.search.kernels.machine import unsigned
from treebuilder.search.kernels.narrow import narrow
from treebuilder.search.kernels.scan import collect_guesses, sharpest_guess, sort_by_score
from treebuilder.search.kernels.split import root
from treebuilder.search.kernels.state import NO_WORD, Codes, Context, Ids, Longs, Node, Scratch


@entry
def measure(patterns: Codes, doubts: Floats, sizes: Longs, codes: Longs, measures: Floats) -> None:
    """Write each word's doubt, sum of squared bucket sizes, buckets, and largest bucket.

    patterns: [answer, word].
    sizes: zeros, one for each pattern.
    codes: room for each answer.
    """
    for word in range(len(measures)):
        count = 0
        for answer in range(len(patterns)):
            code = patterns[unsigned(answer), unsigned(word)]
            size = sizes[code]
            codes[unsigned(count)] = code
            sizes[code] = size + 1
            count += size == 0
        doubt, squares, largest = 0.0, 0, 0
        for code in codes[:count]:
            doubt += doubts[sizes[code]]
            squares += sizes[code] * sizes[code]
            largest = max(largest, sizes[code])
            sizes[code] = 0
        row = measures[word]
        row[0], row[1], row[2], row[3] = doubt, squares, count, largest


@entry
def least_doubt(
    context: Context, scratch: Scratch, played: Ids, rows: Ids, doubts: Floats
) -> float:
    """Return the least doubt that any playable word leaves."""
    node, size = root(context, scratch, played, rows), len(rows)
    if size >= context.narrow_at_size:
        node = narrow(context, scratch, node)  # Dividing a bucket further never adds doubt.
    best = np.inf
    for row in node.rows:
        best = min(best, _doubt(scratch, node, np.int64(row), doubts))
    if best == 0:
        return best
    need = 1
    while _floor(size, need, doubts) >= best:
        need += 1
    _, sharpest = sharpest_guess(context, scratch, node, need - 1, int(np.int64(NO_WORD)))
    if sharpest == NO_WORD:
        return best
    best = min(best, _doubt(scratch, node, np.int64(node.table.columns[sharpest]), doubts))
    while need <= size and _floor(size, need, doubts) >= best:
        need += 1
    guesses = scratch.guesses[node.level][: collect_guesses(context, scratch, node, need)]
    guesses = guesses[size:]  # The candidates come first.
    sort_by_score(scratch, guesses)
    for item in guesses:
        if _floor(size, item >> 16, doubts) >= best:
            break
        best = min(best, _doubt(scratch, node, np.int64(node.table.columns[item & 0xFFFF]), doubts))
    return best


@kernel
def _floor(size: int, buckets: int, doubts: Floats) -> float:
    """Return the least doubt that so many buckets can hold. Doubt is convex: they are even."""
    each, larger = size // buckets, size % buckets
    return float((buckets - larger) * doubts[each] + (larger * doubts[each + 1] if larger else 0))


@kernel
def _doubt(scratch: Scratch, node: Node, column: np.int64, doubts: Floats) -> float:
    patterns, sizes, codes = node.table.patterns[column:], scratch.sizes, scratch.spare[0]
    count = 0
    for row in node.rows:
        code = patterns[unsigned(row * node.table.stride)]
        size = sizes[code]
        codes[unsigned(count)] = code
        sizes[code] = size + 1
        count += size == 0
    doubt = 0.0
    for code in codes[:count]:
        doubt += doubts[unsigned(sizes[unsigned(code)])]
        sizes[unsigned(code)] = 0
    return doubt
