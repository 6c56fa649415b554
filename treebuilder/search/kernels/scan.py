"""Scoring each guess by its buckets: where the search spends most of its time.

A scan of a large list takes seconds, so it gives up when the signal is raised.
"""

from treebuilder.search.kernels.arrays import Codes, Ids, Longs
from treebuilder.search.kernels.machine import (
    Vector,
    add,
    add_where_zero,
    count_bits,
    lanes_above,
    least,
    load,
    lowest_bit,
    prefetch,
    read_shared,
    splat,
    store,
    unsigned,
    widened,
    xor,
)
from treebuilder.search.kernels.split import playable
from treebuilder.search.kernels.state import (
    BLOCK,
    CLOCK,
    INFINITE,
    SCANS,
    Context,
    Node,
    Scratch,
    Table,
)
from treebuilder.search.native.calls import kernel, routine

_DIGIT_BITS = 9
DIGITS = 1 << _DIGIT_BITS
# Rough costs for each candidate, in vector operations: of one guess alone, and of marking a block.
ONE_BY_ONE = 8
BY_MARKS = 2 * BLOCK
MAX_TILE = ONE_BY_ONE * BLOCK + 3  # Vectors; no scan that would need more is worth making.


@kernel
def score_of(scratch: Scratch, node: Node, column: int) -> int:
    """Return one guess's score."""
    return _score_column(scratch, node.table.patterns[column:], node.table, node.rows)


@kernel
def _score_column(scratch: Scratch, patterns: Codes, table: Table, rows: Ids) -> int:
    scratch.tally[CLOCK] += 1
    now, seen = scratch.tally[CLOCK], scratch.seen
    score = 0
    for row in rows:
        code = patterns[unsigned(row * table.stride)]
        score += (seen[code] != now) * table.weights[row]
        seen[code] = now
    return score


@kernel
def _scale_weights(scratch: Scratch, node: Node, need: int) -> int:
    """Set `scratch.amounts` to the weights less as many low bits as lanes need; return how many."""
    shift = 0
    while node.weight - need >> shift >= scratch.lane_max:
        shift += 1
    for i in range(1, min(len(node.rows), MAX_TILE - 3)):  # The first always opens a bucket.
        scratch.amounts[3 + i] = min(scratch.lane_max, node.table.weights[node.rows[i]] >> shift)
    return shift


@kernel
def _score_block(scratch: Scratch, node: Node, block: int, need: int, shift: int) -> int:
    """Return a mask of the block's legal guesses that score at least `need`.

    Their scores are left in `scratch.scores`. Where weights had to be rounded to fit the lanes,
    the vectors only sift, and the guesses that pass are scored one by one.
    """
    mask, size, spare = int(node.legal[block]), len(node.rows), node.weight - need
    by_pairs = 8 + (2 * spare if node.weight == size else 2 * spare * size // node.weight)
    by_pairs = min(size, by_pairs) if size <= MAX_TILE - 3 else INFINITE
    by_marks = BY_MARKS if len(scratch.seen) <= MAX_TILE else INFINITE
    patterns, tile, is_exact = node.table.patterns, scratch.tile, False
    if min(by_pairs, by_marks) <= ONE_BY_ONE * count_bits(mask):
        if by_marks < by_pairs:
            mask, is_exact = _sift_by_marks(scratch, node, patterns, tile, block, need, mask)
        else:
            mask = _sift_by_pairs(scratch, node, patterns, tile, block, spare >> shift, mask)
            is_exact = shift == 0
    rest = 0 if is_exact else mask
    while rest:
        lane = lowest_bit(rest)
        rest ^= 1 << lane
        scratch.scores[lane] = score_of(scratch, node, block * BLOCK + lane)
        mask ^= (scratch.scores[lane] < need) << lane
    return mask


@kernel
def _four_rows(
    node: Node, patterns: Codes, block: int, first: int
) -> tuple[Vector, Vector, Vector, Vector]:
    """Return the block's patterns for four candidates. The first stands in for any before it."""
    rows, stride, start = node.rows, node.table.stride, block * BLOCK
    return (
        _load_ahead(patterns, rows[unsigned(max(0, first))] * stride + start),
        _load_ahead(patterns, rows[unsigned(max(0, first + 1))] * stride + start),
        _load_ahead(patterns, rows[unsigned(max(0, first + 2))] * stride + start),
        _load_ahead(patterns, rows[unsigned(first + 3)] * stride + start),
    )


@kernel
def _load_ahead(patterns: Codes, start: int) -> Vector:
    """Load a block, and ask for a later one: the processor cannot follow so many rows itself."""
    prefetch(patterns, start + 2 * BLOCK)
    return load(patterns, start)


@kernel
def _sift_by_pairs(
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
        missed = add_where_zero(missed, gap_a, splat(tile, amounts[unsigned(first + 3)]))
        missed = add_where_zero(missed, gap_b, splat(tile, amounts[unsigned(first + 4)]))
        missed = add_where_zero(missed, gap_c, splat(tile, amounts[unsigned(first + 5)]))
        missed = add_where_zero(missed, gap_d, splat(tile, amounts[unsigned(first + 6)]))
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
def _sift_by_marks(
    scratch: Scratch, node: Node, patterns: Codes, tile: Codes, block: int, need: int, mask: int
) -> tuple[int, bool]:
    """Each lane marks the patterns that it sees with their first weights, and adds the marks up."""
    table, shift = node.table, 0
    for row in node.rows:
        while table.weights[row] - 1 >> shift >= 255:
            shift += 1
    for code in range(len(scratch.seen)):
        store(tile, code * BLOCK, splat(tile, 0))
    for i in range(len(node.rows) - 1, -1, -1):
        row = node.rows[unsigned(i)]
        start, mark = row * table.stride + block * BLOCK, (table.weights[row] - 1 >> shift) + 1
        prefetch(patterns, start + BLOCK)
        for lane in range(BLOCK):
            tile[unsigned(patterns[unsigned(start + lane)] * BLOCK + lane)] = mark
    sums = splat(scratch.sums, 0)
    for code in range(len(scratch.seen)):
        sums = add(sums, widened(load(tile, code * BLOCK)))
    store(scratch.sums, 0, sums)
    for lane in range(BLOCK):
        scratch.scores[lane] = scratch.sums[lane]
    return int(mask & lanes_above(sums, min(need - 1 >> shift, 0xFFFF))), shift == 0


@kernel
def sharpest_candidate(
    context: Context, scratch: Scratch, node: Node, lightest: int, by_merit: bool
) -> tuple[int, int]:
    """Return the top score or merit of the candidates no lighter than this, and that candidate."""
    most, best = 0, 0
    for row in playable(context, node):
        weight = int(node.table.weights[row])
        if weight < lightest or most >= node.weight + by_merit * weight:
            break
        value = score_of(scratch, node, row) + by_merit * weight
        if value > most:
            most, best = value, node.table.words[row]
        if read_shared(context.signal, 0):
            break
    return most, best


@kernel
def sharpest_guess(
    context: Context, scratch: Scratch, node: Node, most: int, best: int
) -> tuple[int, int]:
    """Improve on the guess `best`, which scores `most`, if any legal guess scores more."""
    scratch.tally[SCANS] += 1
    shift = _scale_weights(scratch, node, most + 1)
    for block in range(min(node.table.sharp, len(node.legal))):
        if most >= node.weight or read_shared(context.signal, 0):
            break
        mask = _score_block(scratch, node, block, most + 1, shift) if node.legal[block] else 0
        is_better = mask != 0
        while mask:
            lane = lowest_bit(mask)
            mask ^= 1 << lane
            if scratch.scores[lane] > most:
                most, best = scratch.scores[lane], node.table.words[block * BLOCK + lane]
        if is_better and shift:
            shift = _scale_weights(scratch, node, most + 1)
    return most, best


@routine
def collect_guesses(context: Context, scratch: Scratch, node: Node, need: int) -> int:
    """List the playable candidates, then the other legal guesses that score at least `need`.

    Each is `merit << 16 | word`. They go in the node's row of `scratch.guesses`; return how many
    there are.
    """
    scratch.tally[SCANS] += 1
    table, rows, found = node.table, node.rows, scratch.guesses[node.level]
    count = next_row = 0
    for row in playable(context, node):
        if read_shared(context.signal, 0):
            return 0
        found[count] = score_of(scratch, node, row) + table.weights[row] << 16 | table.words[row]
        count += 1
    shift = _scale_weights(scratch, node, need)
    for block in range(len(node.legal) if need <= node.weight else 0):
        if read_shared(context.signal, 0):
            return 0
        mask = _score_block(scratch, node, block, need, shift) if node.legal[block] else 0
        while mask:
            lane = lowest_bit(mask)
            mask ^= 1 << lane
            column = block * BLOCK + lane
            while next_row < len(rows) - 1 and rows[next_row] < column:
                next_row += 1
            if rows[next_row] != column:
                found[count] = scratch.scores[lane] << 16 | table.words[column]
                count += 1
    return count


@kernel
def top_merit_of(collected: Longs, need: int) -> int:
    """Return a ceiling on every guess's merit, given those that were collected with this need."""
    top = need - 1
    for item in collected:
        top = max(top, item >> 16)
    return top


@routine
def sort_by_score(scratch: Scratch, items: Longs) -> None:
    """Order items of `score << 16 | anything`, highest score first, keeping the order of ties."""
    copy, starts = scratch.spare[0], scratch.spare[1]
    low, top = INFINITE, 0
    for item in items:
        low, top = min(low, item >> 16), max(top, item >> 16)
    shift = 0
    while top - low >> shift > 0:  # A counting sort for each digit of the gap below the top.
        digits = min(top - low >> shift, DIGITS - 1) + 1
        for digit in range(digits + 1):
            starts[digit] = 0
        for i in range(len(items)):
            copy[i] = items[i]
            starts[(top - (items[i] >> 16) >> shift & DIGITS - 1) + 1] += 1
        for digit in range(digits):
            starts[digit + 1] += starts[digit]
        for item in copy[: len(items)]:
            digit = top - (item >> 16) >> shift & DIGITS - 1
            items[starts[digit]] = item
            starts[digit] += 1
        shift += _DIGIT_BITS
