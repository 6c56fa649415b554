"""The inner loops of the scores of fixed openings. Callers keep each call to milliseconds."""

import numpy as np

from treebuilder.search.kernels.arrays import (
    Bits,
    Bits2D,
    Bytes2D,
    Codes,
    Codes2D,
    Floats,
    Ids,
    Ints,
    Labels,
    Longs,
    Longs2D,
)
from treebuilder.search.kernels.state import BLOCK
from treebuilder.search.native.calls import entry, kernel
from treebuilder.search.native.machine import (
    add,
    both,
    count_bits,
    equal,
    greater,
    load,
    splat,
    store,
    xor,
)

RARE = 31  # In `bound_patterns`, the rank shared by all but a word's commonest patterns.
TABLED = 2**16  # The weights whose doubts are looked up.
_LOG2_E = 1.4426950408889634


@entry
def colour_targets(targets: Codes2D, words: Codes2D, patterns: Codes2D, missed: Codes) -> None:
    """Write each word's pattern on each target. It is `colour.fill_table`, turned on its side.

    targets: letters, as [place, target], padded to whole blocks.
    words: letters, as [word, place].
    missed: scratch, a vector for each place.
    """
    length, stride = targets.shape
    zero, one = splat(targets, 0), splat(targets, 1)
    for row in range(len(words)):
        word = words[row]
        for column in range(0, stride, BLOCK):
            for place in range(length):
                green = equal(load(targets[place], column), splat(targets, word[place]))
                store(missed, place * BLOCK, xor(green, one))
            code = zero
            for place in range(length):
                letter = splat(targets, word[place])
                spare = asked = zero
                for other in range(length):
                    outside = load(missed, other * BLOCK)
                    spare = add(spare, both(equal(letter, load(targets[other], column)), outside))
                    if other < place and word[other] == word[place]:
                        asked = add(asked, outside)
                miss = load(missed, place * BLOCK)
                green = xor(miss, one)
                tile = add(add(green, green), both(miss, greater(spare, asked)))
                code = add(add(code, code), add(code, tile))
            store(patterns[row], column, code)


@entry
def weigh_covered(
    covered: Bits2D,
    bits: Bits2D,
    first: int,
    blocks: Longs,
    masks: Bits,
    weights: Labels,
    totals: Longs2D,
) -> None:
    """Add to totals[row, column] the weight set in covered[row] or in bits[:, first + column].

    blocks, masks, weights: for each layer, some bits of one block, and what each of them adds.
    """
    for row in range(len(covered)):
        sums = totals[row]
        for layer in range(len(blocks)):
            block, mask, weight = blocks[layer], masks[layer], weights[layer]
            mine, theirs = covered[row, block], bits[block, first:]
            for column in range(len(sums)):
                sums[column] += weight * np.uint32(count_bits((mine | theirs[column]) & mask))


@entry
def split(
    patterns: Codes2D,
    words: Longs,
    members: Ids,
    ends: Longs,
    weights: Ints,
    steps: Longs,
    budget: int,
    sizes: Ids,
    costs: Longs,
) -> None:
    """Write the cost of the buckets that each word leaves, or stop once it is over the budget.

    patterns: [word, target].
    members, ends: the targets, bucket after bucket, and where each of those buckets ends.
    steps: what it costs, for each unit of weight, to join a bucket of each size.
    sizes: scratch, a zero for each pattern.
    """
    for index in range(len(words)):
        codes = patterns[words[index]]
        cost, start = 0, 0
        for bucket in range(len(ends)):
            end = int(ends[bucket])
            for place in range(start, end):
                member = members[place]
                code = codes[member]
                cost += steps[sizes[code]] * weights[member]
                sizes[code] += 1
            if 8 * (end - start) > len(sizes):
                sizes[:] = 0
            else:
                for place in range(start, end):
                    sizes[codes[members[place]]] = 0
            if cost > budget:
                break
            start = end
        costs[index] = cost


@kernel
def _doubt(weight: int, doubts: Longs, logarithms: Floats, bit: int) -> int:
    """Return weight * log2(weight), counted in `bit` parts."""
    if weight < TABLED:
        return int(doubts[weight])
    shift = 1
    while weight >> shift >= TABLED:
        shift += 1
    # The weight is (1 + x) times its leading bits, with x too small for a fourth term to count.
    leading = weight >> shift
    x = (weight - (leading << shift)) / (leading << shift)
    rest = x * (1 - x * (1 / 2 - x / 3)) * _LOG2_E
    return int(weight * (logarithms[leading] + shift + rest) * bit)


@entry
def total_doubt(weights: Longs, doubts: Longs, logarithms: Floats, bit: int) -> int:
    """Return the sum of the doubts of buckets of these weights."""
    total = 0
    for weight in weights:
        total += _doubt(weight, doubts, logarithms, bit)
    return total


@entry
def split_doubt(
    patterns: Codes2D,
    words: Longs,
    members: Ids,
    ends: Longs,
    alone: Longs,
    weights: Ints,
    doubts: Longs,
    logarithms: Floats,
    bit: int,
    budget: int,
    sums: Ints,
    costs: Longs,
) -> None:
    """As `split`, where a bucket costs its doubt less the doubts of its targets alone.

    alone: for each of the buckets to be split, the sum of those.
    """
    for index in range(len(words)):
        codes = patterns[words[index]]
        cost, start = 0, 0
        for bucket in range(len(ends)):
            end = int(ends[bucket])
            for place in range(start, end):
                member = members[place]
                sums[codes[member]] += weights[member]
            for place in range(start, end):
                code = codes[members[place]]
                cost += _doubt(sums[code], doubts, logarithms, bit)
                sums[code] = 0
            cost -= alone[bucket]
            if cost > budget:
                break
            start = end
        costs[index] = cost


@entry
def bound_patterns(
    ranks: Bytes2D, first: int, members: Ids, ends: Longs, weights: Ints, seen: Labels, totals: Ints
) -> None:
    """Add to totals[column] the heaviest target of each common pattern, in each bucket.

    ranks: [target, word], the pattern's rank among the word's own, up to RARE.
    first: the word of column 0.
    seen: scratch, 32 bits for each column.
    """
    start = 0
    for end in ends:
        seen[:] = 0
        while start < end:
            weight, stop = weights[members[start]], start + 1
            while stop < end and weights[members[stop]] == weight:
                stop += 1
            _see(ranks, first, members[start:stop], seen)
            # A pattern seen by now is seen after every lighter run too, so its drops add up.
            drop = np.int32(weight - (weights[members[stop]] if stop < end else 0))
            for column in range(len(totals)):
                totals[column] += drop * np.int32(count_bits(seen[column] & np.uint32(2**RARE - 1)))
            start = stop


@kernel
def _see(ranks: Bytes2D, first: int, members: Ids, seen: Labels) -> None:
    one, top, last = np.uint32(1), np.uint8(RARE), len(members) - 1
    for index in range(0, len(members), 4):
        # Four at a time, to spare writes. To see the last one again does no harm.
        a = ranks[members[index], first:]
        b = ranks[members[min(index + 1, last)], first:]
        c = ranks[members[min(index + 2, last)], first:]
        d = ranks[members[min(index + 3, last)], first:]
        for column in range(len(seen)):
            seen[column] |= (
                np.uint32(one << (a[column] & top))
                | np.uint32(one << (b[column] & top))
                | np.uint32(one << (c[column] & top))
                | np.uint32(one << (d[column] & top))
            )
