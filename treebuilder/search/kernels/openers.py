"""Measuring openers by their own buckets, and by the best second guess in each.

A bucket's *doubt* is `weight * log2(weight)`: the bits still missing, summed over its games.
"""

import numpy as np

from treebuilder.search.kernels.arrays import (
    Codes,
    Codes2D,
    Floats,
    Floats2D,
    Ids,
    Ints,
    Longs,
)
from treebuilder.search.kernels.greedy import cost_at
from treebuilder.search.kernels.scan import collect_guesses, sort_by_score
from treebuilder.search.kernels.split import first_weight, playable, root
from treebuilder.search.kernels.state import ANYWHERE, HERE, IS_FIRST, Context, Node, Scratch
from treebuilder.search.native.calls import entry, kernel


@entry
def measure(
    patterns: Codes2D, weights: Ints, doubts: Floats, sizes: Longs, codes: Longs, measures: Floats2D
) -> None:
    """Write each word's doubt, sum of squared bucket weights, buckets, and heaviest bucket.

    patterns: [answer, word].
    sizes: zeros, one for each pattern.
    codes: room for each answer.
    """
    for word in range(len(measures)):
        count = 0
        for answer in range(len(patterns)):
            code = patterns[answer, word]
            size = sizes[code]
            codes[count] = code
            sizes[code] = size + weights[answer]
            count += size == 0
        doubt, squares, largest = 0.0, 0, 0
        for code in codes[:count]:
            doubt += cost_at(doubts, sizes[code])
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
    best, perfect = np.inf, 0.0
    for row in rows:
        perfect += cost_at(doubts, node.table.weights[row])
    for row in playable(context, node):
        best = min(best, _doubt(scratch, node, node.table.patterns[row:], doubts))
    if best <= perfect:
        return best
    is_plain = node.weight == size  # Only then is a score a count of buckets.
    need = first_weight(node) + 1
    while is_plain and _floor_by_buckets(size, need, doubts) >= best:
        need += 1
    listed = collect_guesses(context, scratch, node, need)
    guesses = scratch.guesses[node.level][len(playable(context, node)) : listed]
    sort_by_score(scratch.spare, guesses)
    totals = scratch.feature_scores
    _weigh_features(context, rows, totals)
    for item in guesses:
        word = item & 0xFFFF
        if is_plain and _floor_by_buckets(size, item >> 16, doubts) >= best:
            break
        if _floor_by_tiles(context, node.weight, word, totals, doubts) < best:
            best = min(best, _doubt(scratch, node, node.table.patterns[word:], doubts))
    return best


@kernel
def _weigh_features(context: Context, rows: Ids, totals: Longs) -> None:
    for feature in range(len(totals)):
        totals[feature] = 0
    for row in rows:
        for feature in context.features[row]:
            totals[feature] += context.full.weights[row]


@kernel
def _floor_by_tiles(
    context: Context, whole: int, word: int, totals: Longs, doubts: Floats
) -> float:
    """Return the doubt that would be left if each of a word's tiles told something new.

    A pattern says only which of the word's features the answer has, and the entropy of a whole is
    at most the sum of its parts'. A part is a letter's two features where having it in place
    implies having it at all. For a later copy of a letter that fails, and each is its own part.
    """
    doubt = undivided = cost_at(doubts, whole)
    for tile in context.tiles[word]:
        kind = context.tile_kinds[tile]
        here, anywhere = totals[kind[HERE]], totals[kind[ANYWHERE]]
        if not kind[IS_FIRST]:
            doubt += cost_at(doubts, here) + cost_at(doubts, whole - here) - undivided
            here = 0
        doubt += cost_at(doubts, here) + cost_at(doubts, anywhere - here)
        doubt += cost_at(doubts, whole - anywhere) - undivided
    return doubt


@kernel
def _floor_by_buckets(size: int, buckets: int, doubts: Floats) -> float:
    """Return the least doubt that so many buckets can hold. Doubt is convex: they are even."""
    each, larger = size // buckets, size % buckets
    return float((buckets - larger) * doubts[each] + (larger * doubts[each + 1] if larger else 0))


@kernel
def _doubt(scratch: Scratch, node: Node, patterns: Codes, doubts: Floats) -> float:
    """Return the doubt that the guess in the first column leaves."""
    sizes, codes = scratch.sizes, scratch.spare[0]
    count = 0
    for row in node.rows:
        code = patterns[row * node.table.stride]
        size = sizes[code]
        codes[count] = code
        sizes[code] = size + node.table.weights[row]
        count += size == 0
    doubt = 0.0
    for code in codes[:count]:
        doubt += cost_at(doubts, sizes[code])
        sizes[code] = 0
    return doubt
