"""Three ways to score guesses by their buckets: one by one, by pairs and by marks.

Comparing the candidates in pairs serves a whole block of guesses at once, in time that grows with
the square of the candidates. Marking the patterns that each guess sees serves any 64 guesses.
"""

from treebuilder.search.kernels.arrays import Codes, Ids
from treebuilder.search.kernels.state import (
    BLOCK,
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
    lanes_above,
    least,
    load,
    prefetch,
    splat,
    store,
    widened,
    xor,
)

ONE_BY_ONE = 8  # Roughly what one guess alone costs for each candidate, in vector operations.
MAX_TILE = ONE_BY_ONE * BLOCK + 3  # Vectors; no scan that would need more is worth making.


@kernel
def score_of(scratch: Scratch, node: Node, column: int) -> int:
    """Return one guess's score."""
    return score_column(scratch, node.table.patterns[column:], node.table, node.rows)


@kernel
def score_column(scratch: Scratch, patterns: Codes, table: Table, rows: Ids) -> int:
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


@routine
def sift_by_marks(
    scratch: Scratch, node: Node, patterns: Codes, tile: Codes, columns: Ids, need: int
) -> tuple[int, bool]:
    """Each lane marks the patterns that it sees with their first weights, and adds the marks up."""
    rows, weights, stride, shift = node.rows, node.table.weights, node.table.stride, 0
    for row in rows[: len(rows) if node.weight > len(rows) else 0]:
        while weights[row] - 1 >> shift >= 255:
            shift += 1
    for code in range(len(scratch.seen)):
        store(tile, code * BLOCK, splat(tile, 0))
    lines, count = scratch.lines, 0
    for column in columns:
        lines[count] = column & -BLOCK
        count += count == 0 or lines[count] != lines[count - 1]
    # The last candidates first, and four at a time. The first stands in for any before it.
    # The processor cannot follow so many rows itself, so it is asked for later ones.
    for i in range(len(rows) - 1, -1, -4):
        for later in rows[max(0, i - 11) : max(0, i - 7)]:
            for column in lines[:count]:
                prefetch(patterns, later * stride + column)
        a, b = rows[i], rows[max(0, i - 1)]
        c, d = rows[max(0, i - 2)], rows[max(0, i - 3)]
        row_a, mark_a = patterns[a * stride :], (weights[a] - 1 >> shift) + 1
        row_b, mark_b = patterns[b * stride :], (weights[b] - 1 >> shift) + 1
        row_c, mark_c = patterns[c * stride :], (weights[c] - 1 >> shift) + 1
        row_d, mark_d = patterns[d * stride :], (weights[d] - 1 >> shift) + 1
        for lane in range(len(columns)):
            at = columns[lane]
            code_a, code_b, code_c, code_d = row_a[at], row_b[at], row_c[at], row_d[at]
            tile[code_a * BLOCK + lane] = mark_a
            tile[code_b * BLOCK + lane] = mark_b
            tile[code_c * BLOCK + lane] = mark_c
            tile[code_d * BLOCK + lane] = mark_d
    sums = splat(scratch.sums, 0)
    for code in range(len(scratch.seen)):
        sums = add(sums, widened(load(tile, code * BLOCK)))
    store(scratch.sums, 0, sums)
    for lane in range(BLOCK):
        scratch.scores[lane] = scratch.sums[lane]
    return int(lanes_above(sums, min(need - 1 >> shift, 0xFFFF))), shift == 0
