"""Scanning a position's guesses for those that score enough: where the search spends most time.

With few candidates it goes block by block. With more, or with few legal guesses in a block, the
guesses are gathered in batches, and their ceilings keep most of them out.

A scan of a large list takes seconds, so it gives up when the signal is raised.
"""

from treebuilder.search.kernels.arrays import Ids, Longs
from treebuilder.search.kernels.ceilings import buckets_needed, count_classes, may_make
from treebuilder.search.kernels.scoring import (
    MAX_TILE,
    ONE_BY_ONE,
    cost_by_pairs,
    scale_weights,
    score_column,
    score_of,
    sift_by_marks,
    sift_by_pairs,
)
from treebuilder.search.kernels.split import playable
from treebuilder.search.kernels.state import (
    BLOCK,
    INFINITE,
    SCANS,
    Context,
    Node,
    Scratch,
)
from treebuilder.search.native.calls import kernel, routine
from treebuilder.search.native.machine import (
    add,
    count_bits,
    load,
    lowest_bit,
    read_shared,
    splat,
    store,
)

_DIGIT_BITS = 9
DIGITS = 1 << _DIGIT_BITS
_FEWEST_BATCHED = 20  # Candidates.
_FEWEST_MARKED = 6  # Guesses.
_FEWEST_MARKED_CANDIDATES = 32
_IN_BLOCKS, _IN_BATCHES, _BY_CEILINGS = range(3)


@kernel
def _start_scan(context: Context, scratch: Scratch, node: Node, blocks: int, need: int) -> int:
    """Choose how to scan so many blocks, and prepare for it. Costs are in vector operations."""
    scratch.tally[SCANS] += 1
    size, guesses, filled = len(node.rows), 0, 0
    if size < _FEWEST_BATCHED:
        return _IN_BLOCKS
    for mask in node.legal[:blocks]:
        guesses, filled = guesses + count_bits(mask), filled + (mask != 0)
    in_blocks = filled * cost_by_pairs(node, need) * size
    in_batches = guesses * (3 * size + 30)
    # Ceilings pass about a sixth of all guesses, and a third of a narrowed table's.
    by_ceilings = in_batches // (3 if node.table.depth else 6) + 16 * guesses + 8000
    if by_ceilings < min(in_blocks, in_batches):
        count_classes(context, scratch, node)
        return _BY_CEILINGS
    return _IN_BATCHES if in_batches < in_blocks else _IN_BLOCKS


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
        if mask and cost_by_pairs(node, need) <= ONE_BY_ONE * count_bits(mask):
            spare = node.weight - need >> shift
            mask = sift_by_pairs(scratch, node, patterns, tile, block, spare, mask)
            is_exact = shift == 0
        if mask:
            store(batch, 0, add(splat(batch, block * BLOCK), load(scratch.identity, 0)))
        block += 1
    else:
        buckets = buckets_needed(context, node, need) if way == _BY_CEILINGS else 0
        block, count = _fill_batch(context, scratch, node, block, end, buckets)
        mask = (1 << count - 1 << 1) - 1 if count else 0
        if count >= _FEWEST_MARKED and len(scratch.seen) <= MAX_TILE:
            sifted, is_exact = sift_by_marks(scratch, node, patterns, tile, batch[:count], need)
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
            scratch.batch[count] = block * BLOCK + lowest_bit(mask)
            mask &= mask - 1
            count += 1
        block += 1
    return block, count


@kernel
def _candidate_score(scratch: Scratch, node: Node, rows: Ids, i: int) -> int:
    """Return the score of `rows[i]`. They must be asked for in turn, as many are scored at once."""
    is_light = node.weight == len(node.rows)
    if len(rows) < _FEWEST_MARKED_CANDIDATES or not is_light or len(scratch.seen) > MAX_TILE:
        return score_of(scratch, node, rows[i])
    if i % BLOCK == 0:
        sift_by_marks(scratch, node, node.table.patterns, scratch.tile, rows[i : i + BLOCK], 1)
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
        if score_column(scratch, table.patterns[row:], table, rows) == weight:
            return True
    return False


@kernel
def sharpest_guess(
    context: Context, scratch: Scratch, node: Node, most: int, best: int
) -> tuple[int, int]:
    """Improve on the guess `best`, which scores `most`, if any legal guess scores more."""
    block, end = 0, min(node.table.sharp, len(node.legal))
    way = _start_scan(context, scratch, node, end, most + 1)
    shift = scale_weights(scratch, node, most + 1)
    while block < end and most < node.weight and not read_shared(context.signal, 0):
        block, mask = _score_next(context, scratch, node, way, block, end, most + 1, shift)
        is_better = mask != 0
        while mask:
            lane = lowest_bit(mask)
            mask ^= 1 << lane
            if scratch.scores[lane] > most:
                most, best = scratch.scores[lane], node.table.words[scratch.batch[lane]]
        if is_better and shift:
            shift = scale_weights(scratch, node, most + 1)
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
    shift = scale_weights(scratch, node, need)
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
