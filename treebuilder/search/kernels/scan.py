"""Scanning a position's guesses for those that score enough: where the search spends most time.

With few candidates it reads the table, block by block. With more, it scores guesses afresh, and
their ceilings keep most of them out.

A scan of a large list takes seconds, so it gives up when the signal is raised.
"""

from treebuilder.search.kernels.arrays import Ids, Longs, Longs2D
from treebuilder.search.kernels.ceilings import buckets_needed, count_classes, may_make
from treebuilder.search.kernels.scoring import (
    ONE_BY_ONE,
    cost_by_pairs,
    line_up_candidates,
    scale_weights,
    score_afresh,
    score_column,
    sift_by_pairs,
)
from treebuilder.search.kernels.split import playable
from treebuilder.search.kernels.state import (
    BLOCK,
    INFINITE,
    Context,
    Node,
    Scratch,
)
from treebuilder.search.native.calls import kernel, routine
from treebuilder.search.native.machine import (
    count_bits,
    lowest_bit,
    read_shared,
)

_DIGIT_BITS = 9
DIGITS = 1 << _DIGIT_BITS
_CACHED_CELLS = 2**21  # A table with more is read at about half the speed.
_IN_TABLE, _AFRESH, _BY_CEILINGS = range(3)


@kernel
def start_scan(context: Context, scratch: Scratch, node: Node, blocks: int, need: int) -> int:
    """Choose a way to score the candidates and so many blocks, and prepare for it.

    Costs are in vector operations.
    """
    table, size, guesses, filled = node.table, len(node.rows), 0, 0
    is_cached = len(table.weights) * table.sharp * BLOCK < _CACHED_CELLS
    fewest = min(40 if is_cached else 14, context.ceilings_at_size)
    if not fewest <= size <= len(scratch.lineup.codes):
        return _IN_TABLE
    for mask in node.legal[:blocks]:
        guesses, filled = guesses + count_bits(mask), filled + (mask != 0)
    in_table = (filled * cost_by_pairs(node, need) + size * ONE_BY_ONE) * size * (2 - is_cached)
    each = 2 * size + 100
    afresh = 16_000 + (size + guesses) * each
    # Ceilings pass about a fifth of all guesses, and a third of a narrowed table's.
    passing = guesses // (3 if table.depth else 5)
    by_ceilings = 20_000 + 200 * filled + 20 * guesses + (size + passing) * each
    if size >= context.ceilings_at_size:
        by_ceilings = 0
    if in_table <= min(afresh, by_ceilings):
        return _IN_TABLE
    line_up_candidates(scratch, node)
    if afresh <= by_ceilings:
        return _AFRESH
    count_classes(context, scratch, node)
    return _BY_CEILINGS


@kernel
def _score(scratch: Scratch, node: Node, way: int, column: int) -> int:
    if way == _IN_TABLE:
        return score_column(scratch, node.table.patterns[column:], node.table, node.rows)
    return score_afresh(scratch, node, column, scratch.lineup.codes)


@kernel
def _score_block(
    context: Context, scratch: Scratch, node: Node, way: int, block: int, need: int, shift: int
) -> int:
    """Return a mask of the block's legal guesses that score `need`, and set `scratch.scores`.

    Where weights had to be rounded to fit the lanes, comparing in pairs only sifts, and the guesses
    that pass are scored one by one.
    """
    mask = int(node.legal[block])
    if not mask or need > node.weight:
        return 0
    if way == _BY_CEILINGS:
        mask = may_make(context, scratch, node, block, buckets_needed(context, node, need))
    elif way == _IN_TABLE and cost_by_pairs(node, need) <= ONE_BY_ONE * count_bits(mask):
        patterns, spare = node.table.patterns, node.weight - need >> shift
        mask = sift_by_pairs(scratch, node, patterns, scratch.tile, block, spare, mask)
        if shift == 0:
            return mask
    rest = mask
    while rest:
        lane = lowest_bit(rest)
        rest &= rest - 1
        scratch.scores[lane] = _score(scratch, node, way, block * BLOCK + lane)
        mask ^= (scratch.scores[lane] < need) << lane
    return mask


@kernel
def sharpest_candidate(
    context: Context, scratch: Scratch, node: Node, way: int, lightest: int, by_merit: bool
) -> tuple[int, int]:
    """Return the top score or merit of the candidates no lighter than this, and that candidate."""
    most, best = 0, 0
    for row in playable(context, node):
        weight = int(node.table.weights[row])
        if weight < lightest or most >= node.weight + by_merit * weight:
            break
        value = _score(scratch, node, way, row) + by_merit * weight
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
        if score_column(scratch, table.patterns[row:], table, rows) == weight:
            return True
    return False


@kernel
def sharpest_guess(
    context: Context, scratch: Scratch, node: Node, way: int, most: int, best: int, bonus: int
) -> tuple[int, int]:
    """Improve on the guess `best`, which scores `most`, if any legal guess scores more.

    bonus: 0 to go by scores. To go by merits instead, the most that a candidate weighs.
    """
    table, rows = node.table, node.rows[: len(node.rows) if bonus else 0]
    shift = scale_weights(scratch, node, most + 1 - bonus)
    for block in range(min(table.sharp, len(node.legal))):
        if most >= node.weight + bonus or read_shared(context.signal, 0):
            break
        own, rows = candidates_in(rows, block)
        need = most + 1 - (bonus if own else 0)
        mask = _score_block(context, scratch, node, way, block, need, shift)
        is_better = mask != 0
        while mask:
            lane = lowest_bit(mask)
            mask ^= 1 << lane
            value = scratch.scores[lane]
            if own >> lane & 1:
                value += table.weights[block * BLOCK + lane]
            if value > most:
                most, best = value, table.words[block * BLOCK + lane]
        if is_better and shift:
            shift = scale_weights(scratch, node, most + 1 - bonus)
    return most, best


@kernel
def candidates_in(rows: Ids, block: int) -> tuple[int, Ids]:
    """Return a mask of the leading rows whose columns are in this block, and the other rows."""
    mask = count = 0
    while count < len(rows) and rows[count] // BLOCK == block:
        mask |= 1 << rows[count] % BLOCK
        count += 1
    return mask, rows[count:]


@routine
def collect_guesses(context: Context, scratch: Scratch, node: Node, need: int) -> int:
    """List the playable candidates, then the other legal guesses that score at least `need`.

    Each is `merit << 16 | word`. They go in the node's row of `scratch.guesses`; return how many
    there are.
    """
    table, rows, found = node.table, node.rows, scratch.guesses[node.level]
    count, blocks = 0, len(node.legal) if need <= node.weight else 0
    way = start_scan(context, scratch, node, blocks, need)
    for row in playable(context, node):
        if read_shared(context.signal, 0):
            return 0
        merit = _score(scratch, node, way, row) + table.weights[row]
        found[count] = merit << 16 | table.words[row]
        count += 1
    shift = scale_weights(scratch, node, need)
    for block in range(blocks):
        if read_shared(context.signal, 0):
            return 0
        own, rows = candidates_in(rows, block)
        mask = _score_block(context, scratch, node, way, block, need, shift) & ~own
        while mask:
            lane = lowest_bit(mask)
            mask ^= 1 << lane
            found[count] = scratch.scores[lane] << 16 | table.words[block * BLOCK + lane]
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
def sort_by_score(room: Longs2D, items: Longs) -> None:
    """Order items of `score << 16 | anything`, highest score first, keeping the order of ties.

    room: two rows, each longer than the items and than DIGITS.
    """
    copy, starts = room[0], room[1]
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
