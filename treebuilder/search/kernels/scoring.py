"""Three ways to score guesses by their buckets: one by one, by pairs and afresh.

Comparing the candidates in pairs serves a whole block of guesses at once, in time that grows with
the square of the candidates. With many, it is quicker to work out each guess's patterns afresh than
to wait for a line of the table for every one.
"""

from treebuilder.search.kernels.arrays import Codes, Ids
from treebuilder.search.kernels.colour import line_up, write_patterns
from treebuilder.search.kernels.state import (
    BLOCK,
    BYTE,
    CLOCK,
    Node,
    Scratch,
    Table,
)
from treebuilder.search.native.calls import kernel, routine
from treebuilder.search.native.machine import (
    Vector,
    add,
    add_where_zero,
    count_distinct,
    equal,
    lanes_above,
    least,
    load,
    most,
    prefetch,
    splat,
    store,
    widened,
    xor,
)

ONE_BY_ONE = 8  # Roughly what one guess alone costs for each candidate, in vector operations.
MAX_TILE = ONE_BY_ONE * BLOCK + 3  # Vectors; no scan that would need more is worth making.


@kernel
def score_column(scratch: Scratch, patterns: Codes, table: Table, rows: Ids) -> int:
    """Return the score of the guess in the first column."""
    scratch.tally[CLOCK] += 1
    now, seen = scratch.tally[CLOCK], scratch.seen
    score = 0
    for row in rows:
        code = patterns[row * table.stride]
        score += (seen[code] != now) * table.weights[row]
        seen[code] = now
    return score


@kernel
def scale_weights(scratch: Scratch, node: Node, need: int) -> int:
    """Set `scratch.amounts` to the weights less as many low bits as lanes need; return how many."""
    shift = 0
    while node.weight - need >> shift >= scratch.lane_max:
        shift += 1
    for i in range(1, min(len(node.rows), MAX_TILE - 3)):  # The first always opens a bucket.
        scratch.amounts[3 + i] = min(scratch.lane_max, node.table.weights[node.rows[i]] >> shift)
    return shift


@kernel
def cost_by_pairs(node: Node, need: int) -> int:
    """Return roughly what comparing in pairs costs for each candidate of a block."""
    size = len(node.rows)
    if size > MAX_TILE - 3:
        return 1 << 20
    spare = node.weight - need
    return min(size, 8 + (2 * spare if node.weight == size else 2 * spare * size // node.weight))


@kernel
def _four_rows(
    node: Node, patterns: Codes, block: int, first: int
) -> tuple[Vector, Vector, Vector, Vector]:
    """Return the block's patterns for four candidates. The first stands in for any before it."""
    rows, stride, start = node.rows, node.table.stride, block * BLOCK
    return (
        _load_ahead(patterns, rows[max(0, first)] * stride + start),
        _load_ahead(patterns, rows[max(0, first + 1)] * stride + start),
        _load_ahead(patterns, rows[max(0, first + 2)] * stride + start),
        _load_ahead(patterns, rows[first + 3] * stride + start),
    )


@kernel
def _load_ahead(patterns: Codes, start: int) -> Vector:
    """Load a block, and ask for a later one: the processor cannot follow so many rows itself."""
    prefetch(patterns, start + 2 * BLOCK)
    return load(patterns, start)


@kernel
def sift_by_pairs(
    scratch: Scratch, node: Node, patterns: Codes, tile: Codes, block: int, spare: int, mask: int
) -> int:
    """A candidate's weight is missed in the lanes where it has the pattern of one before it.

    It stops once every lane has missed more than it can `spare`.
    """
    size, amounts, missed = len(node.rows), scratch.amounts, splat(tile, 0)
    # Were this a constant, LLVM would carry a bit for each lane out of the loop, one by one.
    apart = splat(tile, scratch.lane_max)
    # Four at a time, so that the processor has four independent chains of work.
    for first in range((size - 1) % 4 - 3, size, 4):
        a, b, c, d = _four_rows(node, patterns, block, first)
        gap_a, gap_b = apart, xor(b, a)
        gap_c = least(xor(c, a), xor(c, b))
        gap_d = least(xor(d, a), least(xor(d, b), xor(d, c)))
        for earlier in range(3, first + 3):
            codes = load(tile, earlier * BLOCK)
            gap_a, gap_b = least(gap_a, xor(a, codes)), least(gap_b, xor(b, codes))
            gap_c, gap_d = least(gap_c, xor(c, codes)), least(gap_d, xor(d, codes))
        missed = add_where_zero(missed, gap_a, splat(tile, amounts[first + 3]))
        missed = add_where_zero(missed, gap_b, splat(tile, amounts[first + 4]))
        missed = add_where_zero(missed, gap_c, splat(tile, amounts[first + 5]))
        missed = add_where_zero(missed, gap_d, splat(tile, amounts[first + 6]))
        mask &= ~lanes_above(missed, spare)
        if not mask:
            return 0
        store(tile, (first + 3) * BLOCK, a)
        store(tile, (first + 4) * BLOCK, b)
        store(tile, (first + 5) * BLOCK, c)
        store(tile, (first + 6) * BLOCK, d)
    store(scratch.sums, 0, widened(missed))
    for lane in range(BLOCK):
        scratch.scores[lane] = node.weight - scratch.sums[lane]
    return mask


@kernel
def weigh_largest(
    table: Table, patterns: Codes, rows: Ids, tries: int, cap: int, shift: int, weights: Ids
) -> None:
    """Set `weights` to a floor on the heaviest bucket of each guess in the first block.

    Only the buckets of the first few rows are tried. A row counts for its weight up to `cap`, less
    `shift` low bits.
    """
    heaviest, is_light = splat(patterns, 0), (cap == 1 or table.weights[rows[0]] == 1) and not shift
    for i in range(min(tries, len(rows))):
        first, together = load(patterns, rows[i] * table.stride), splat(patterns, 0)
        if is_light:
            for row in rows[i : i + BYTE]:
                together = add(together, equal(first, load(patterns, row * table.stride)))
        else:
            for row in rows[i:]:
                gap = xor(first, load(patterns, row * table.stride))
                amount = splat(patterns, min(table.weights[row], cap) >> shift)
                together = add_where_zero(together, gap, amount)
        heaviest = most(heaviest, together)
    store(weights, 0, widened(heaviest))


@routine
def line_up_candidates(scratch: Scratch, node: Node) -> None:
    """Prepare for `score_afresh`. The last candidate stands in for any up to a multiple of 8."""
    words, last = scratch.codes[0][: len(node.rows) + 7 & -8], len(node.rows) - 1
    for i in range(len(words)):
        words[i] = node.table.words[node.rows[min(i, last)]]
    line_up(scratch.lineup, words)


@routine
def score_afresh(scratch: Scratch, node: Node, column: int, codes: Codes) -> int:
    """Return one guess's score, from patterns that are worked out in `codes`."""
    lineup, rows = scratch.lineup, node.rows
    write_patterns(lineup, node.table.words[column], True, len(rows), codes, lineup.shares)
    if node.weight == len(rows) and len(scratch.seen) <= 256:
        return count_distinct(codes, len(rows) + 7 & -8)
    scratch.tally[CLOCK] += 1
    now, seen = scratch.tally[CLOCK], scratch.seen
    score = 0
    for i, row in enumerate(rows):
        code = codes[i]
        score += (seen[code] != now) * node.table.weights[row]
        seen[code] = now
    return score
