"""Scoring each guess by its buckets: where the search spends most of its time.

Few candidates are compared in pairs, under a block of guesses at once. That takes time in the
square of their number, so with more, or with few legal guesses in a block, the guesses are gathered
in batches and each marks the patterns that it sees. Their ceilings keep most out of the batches.

A scan of a large list takes seconds, so it gives up when the signal is raised.
"""

from treebuilder.search.kernels.arrays import Codes, Ids, Longs
from treebuilder.search.kernels.ceilings import buckets_needed, count_classes, may_make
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
ONE_BY_ONE = 8  # Roughly what one guess alone costs for each candidate, in vector operations.
MAX_TILE = ONE_BY_ONE * BLOCK + 3  # Vectors; no scan that would need more is worth making.
_FEWEST_BATCHED = 20  # Candidates.
_FEWEST_MARKED = 6  # Guesses.
_FEWEST_MARKED_CANDIDATES = 32
_IN_BLOCKS, _IN_BATCHES, _BY_CEILINGS = range(3)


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
def _start_scan(context: Context, scratch: Scratch, node: Node, blocks: int, need: int) -> int:
    """Choose how to scan so many blocks, and prepare for it. Costs are in vector operations."""
    scratch.tally[SCANS] += 1
    size, guesses, filled = len(node.rows), 0, 0
    if size < _FEWEST_BATCHED:
        return _IN_BLOCKS
    for mask in node.legal[:blocks]:
        guesses, filled = guesses + count_bits(mask), filled + (mask != 0)
    in_blocks = filled * _cost_by_pairs(node, need) * size
    in_batches = guesses * (2 * size + 8)
    by_ceilings = guesses * (size // 2 + 16) + 4000
    if by_ceilings < min(in_blocks, in_batches):
        count_classes(context, scratch, node)
        return _BY_CEILINGS
    return _IN_BATCHES if in_batches < in_blocks else _IN_BLOCKS


@kernel
def _cost_by_pairs(node: Node, need: int) -> int:
    """Return roughly what comparing in pairs costs for each candidate of a block."""
    size = len(node.rows)
    if size > MAX_TILE - 3:
        return 1 << 20
    spare = node.weight - need
    return min(size, 8 + (2 * spare if node.weight == size else 2 * spare * size // node.weight))


@kernel
def _score_next(
    context: Context,
    scratch: Scratch,
    node: Node,
    way: int,
    block: int,
    end: int,
    need: int,
    shift: int,
) -> tuple[int, int]:
    """Score some legal guesses from this block on, and return the next block and a mask of lanes.

    Those lanes score at least `need`, and `scratch.batch` and `scratch.scores` have their columns
    and scores. Where weights had to be rounded to fit the lanes, the vectors only sift, and the
    guesses that pass are scored one by one.
    """
    patterns, tile, batch, is_exact = node.table.patterns, scratch.tile, scratch.batch, False
    if way == _IN_BLOCKS:
        mask = int(node.legal[block])
        if mask and _cost_by_pairs(node, need) <= ONE_BY_ONE * count_bits(mask):
            spare = node.weight - need >> shift
            mask = _sift_by_pairs(scratch, node, patterns, tile, block, spare, mask)
            is_exact = shift == 0
        if mask:
            store(batch, 0, add(splat(batch, block * BLOCK), load(scratch.identity, 0)))
        block += 1
    else:
        buckets = buckets_needed(context, node, need) if way == _BY_CEILINGS else 0
        block, count = _fill_batch(context, scratch, node, block, end, buckets)
        mask = (1 << count - 1 << 1) - 1 if count else 0
        if count >= _FEWEST_MARKED and len(scratch.seen) <= MAX_TILE:
            sifted, is_exact = _sift_by_marks(scratch, node, patterns, tile, batch[:count], need)
            mask &= sifted
    rest = 0 if is_exact else mask
    while rest:
        lane = lowest_bit(rest)
        rest ^= 1 << lane
        scratch.scores[lane] = score_of(scratch, node, batch[lane])
        mask ^= (scratch.scores[lane] < need) << lane
    return block, mask


@routine
def _fill_batch(
    context: Context, scratch: Scratch, node: Node, block: int, end: int, buckets: int
) -> tuple[int, int]:
    """List legal guesses that may make so many buckets. Return the next block, and how many."""
    count = 0
    while block < end:
        mask = int(node.legal[block])
        if mask and buckets > 1:
            mask = may_make(context, scratch, node, block, buckets)
        if count + count_bits(mask) > BLOCK:
            break
        while mask:
            scratch.batch[unsigned(count)] = block * BLOCK + lowest_bit(mask)
            mask &= mask - 1
            count += 1
        block += 1
    return block, count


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


@routine
def _sift_by_marks(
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
        lines[unsigned(count)] = column & -BLOCK
        count += count == 0 or lines[unsigned(count)] != lines[unsigned(count - 1)]
    # The last candidates first, and four at a time. The first stands in for any before it.
    # The processor cannot follow so many rows itself, so it is asked for later ones.
    for i in range(len(rows) - 1, -1, -4):
        for later in rows[max(0, i - 11) : max(0, i - 7)]:
            for column in lines[:count]:
                prefetch(patterns, later * stride + column)
        a, b = rows[unsigned(i)], rows[unsigned(max(0, i - 1))]
        c, d = rows[unsigned(max(0, i - 2))], rows[unsigned(max(0, i - 3))]
        row_a, mark_a = patterns[unsigned(a * stride) :], (weights[a] - 1 >> shift) + 1
        row_b, mark_b = patterns[unsigned(b * stride) :], (weights[b] - 1 >> shift) + 1
        row_c, mark_c = patterns[unsigned(c * stride) :], (weights[c] - 1 >> shift) + 1
        row_d, mark_d = patterns[unsigned(d * stride) :], (weights[d] - 1 >> shift) + 1
        for lane in range(len(columns)):
            at = columns[lane]
            code_a, code_b, code_c, code_d = row_a[at], row_b[at], row_c[at], row_d[at]
            tile[unsigned(code_a * BLOCK + lane)] = mark_a
            tile[unsigned(code_b * BLOCK + lane)] = mark_b
            tile[unsigned(code_c * BLOCK + lane)] = mark_c
            tile[unsigned(code_d * BLOCK + lane)] = mark_d
    sums = splat(scratch.sums, 0)
    for code in range(len(scratch.seen)):
        sums = add(sums, widened(load(tile, code * BLOCK)))
    store(scratch.sums, 0, sums)
    for lane in range(BLOCK):
        scratch.scores[lane] = scratch.sums[lane]
    return int(lanes_above(sums, min(need - 1 >> shift, 0xFFFF))), shift == 0


@kernel
def _candidate_score(scratch: Scratch, node: Node, rows: Ids, i: int) -> int:
    """Return the score of `rows[i]`. They must be asked for in turn, as many are scored at once."""
    is_light = node.weight == len(node.rows)
    if len(rows) < _FEWEST_MARKED_CANDIDATES or not is_light or len(scratch.seen) > MAX_TILE:
        return score_of(scratch, node, rows[i])
    if i % BLOCK == 0:
        _sift_by_marks(scratch, node, node.table.patterns, scratch.tile, rows[i : i + BLOCK], 1)
    return int(scratch.scores[i % BLOCK])


@kernel
def sharpest_candidate(
    context: Context, scratch: Scratch, node: Node, lightest: int, by_merit: bool
) -> tuple[int, int]:
    """Return the top score or merit of the candidates no lighter than this, and that candidate."""
    most, best, rows = 0, 0, playable(context, node)
    for i, row in enumerate(rows):
        weight = int(node.table.weights[row])
        if weight < lightest or most >= node.weight + by_merit * weight:
            break
        value = _candidate_score(scratch, node, rows, i) + by_merit * weight
        if value > most:
            most, best = value, node.table.words[row]
        if read_shared(context.signal, 0):
            break
    return most, best


@kernel
def has_perfect_candidate(context: Context, scratch: Scratch, node: Node, rows: Ids) -> bool:
    """Does one of the heaviest of these candidates tell them all apart? No tree does better."""
    table, weight = node.table, 0
    for row in rows:
        weight += table.weights[row]
    for row in rows:
        is_reserved = table.words[row] >= context.first_reserved
        if is_reserved or table.weights[row] < table.weights[rows[0]]:
            break
        if _score_column(scratch, table.patterns[row:], table, rows) == weight:
            return True
    return False


@kernel
def sharpest_guess(
    context: Context, scratch: Scratch, node: Node, most: int, best: int
) -> tuple[int, int]:
    """Improve on the guess `best`, which scores `most`, if any legal guess scores more."""
    block, end = 0, min(node.table.sharp, len(node.legal))
    way = _start_scan(context, scratch, node, end, most + 1)
    shift = _scale_weights(scratch, node, most + 1)
    while block < end and most < node.weight and not read_shared(context.signal, 0):
        block, mask = _score_next(context, scratch, node, way, block, end, most + 1, shift)
        is_better = mask != 0
        while mask:
            lane = lowest_bit(mask)
            mask ^= 1 << lane
            if scratch.scores[lane] > most:
                most, best = scratch.scores[lane], node.table.words[scratch.batch[lane]]
        if is_better and shift:
            shift = _scale_weights(scratch, node, most + 1)
    return most, best


@routine
def collect_guesses(context: Context, scratch: Scratch, node: Node, need: int) -> int:
    """List the playable candidates, then the other legal guesses that score at least `need`.

    Each is `merit << 16 | word`. They go in the node's row of `scratch.guesses`; return how many
    there are.
    """
    table, rows, found = node.table, node.rows, scratch.guesses[node.level]
    count = next_row = 0
    candidates = playable(context, node)
    for row in candidates:
        if read_shared(context.signal, 0):
            return 0
        merit = _candidate_score(scratch, node, candidates, count) + table.weights[row]
        found[count] = merit << 16 | table.words[row]
        count += 1
    block, end = 0, len(node.legal) if need <= node.weight else 0
    way = _start_scan(context, scratch, node, end, need)
    shift = _scale_weights(scratch, node, need)
    while block < end:
        if read_shared(context.signal, 0):
            return 0
        block, mask = _score_next(context, scratch, node, way, block, end, need, shift)
        while mask:
            lane = lowest_bit(mask)
            mask ^= 1 << lane
            column = scratch.batch[lane]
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
