"""Counting the buckets that each guess makes: where the search spends most of its time.

A scan of a large list takes seconds, so it gives up when the signal is raised.
"""

from treebuilder.search.kernels.arrays import Codes, Ids, Longs
from treebuilder.search.kernels.machine import (
    Vector,
    add,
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

# Rough costs for each candidate, in vector operations: of one guess alone, and of marking a block.
ONE_BY_ONE = 8
BY_MARKS = 2 * BLOCK
MAX_TILE = ONE_BY_ONE * BLOCK + 3  # Vectors; no scan that would need more is worth making.


@kernel
def count_buckets(scratch: Scratch, table: Table, rows: Ids, column: int) -> int:
    """Return how many buckets one guess makes."""
    return _count_column(scratch, table.patterns, table.stride, rows, column)


@kernel
def _count_column(scratch: Scratch, patterns: Codes, stride: int, rows: Ids, column: int) -> int:
    scratch.tally[CLOCK] += 1
    now, seen = scratch.tally[CLOCK], scratch.seen
    buckets = 0
    for row in rows:
        code = patterns[unsigned(row * stride + column)]
        buckets += seen[code] != now
        seen[code] = now
    return buckets


@kernel
def _count_block(scratch: Scratch, node: Node, block: int, need: int) -> int:
    """Return a mask of the block's legal guesses that make at least `need` buckets.

    Their counts are left in `scratch.counts`.
    """
    mask, size = int(node.legal[block]), len(node.rows)
    by_pairs, by_marks = size, BY_MARKS if len(scratch.seen) <= MAX_TILE else INFINITE
    if size <= MAX_TILE - 3:
        by_pairs = min(size, 2 * (size - need) + 8)  # It stops once too many have shared a bucket.
    if min(by_pairs, by_marks) > ONE_BY_ONE * count_bits(mask):
        return _count_one_by_one(scratch, node, block, need, mask)
    patterns, tile = node.table.patterns, scratch.tile
    if by_marks < by_pairs:
        return _count_by_marks(scratch, node, patterns, tile, block, need, mask)
    return _count_by_pairs(scratch, node, patterns, tile, block, need, mask)


@kernel
def _count_one_by_one(scratch: Scratch, node: Node, block: int, need: int, mask: int) -> int:
    rest = mask
    while rest:
        lane = lowest_bit(rest)
        rest ^= 1 << lane
        buckets = count_buckets(scratch, node.table, node.rows, block * BLOCK + lane)
        scratch.counts[lane] = buckets
        mask ^= (buckets < need) << lane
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
def _count_by_pairs(
    scratch: Scratch, node: Node, patterns: Codes, tile: Codes, block: int, need: int, mask: int
) -> int:
    """A candidate opens a bucket in the lanes where it differs from all before it."""
    size = len(node.rows)
    buckets, one = splat(tile, 0), splat(tile, 1)
    # Four at a time, so that the processor has four independent chains of work.
    for first in range((size - 1) % 4 - 3, size, 4):
        a, b, c, d = _four_rows(node, patterns, block, first)
        new_a, new_b = one, least(one, xor(b, a))
        new_c = least(least(one, xor(c, a)), xor(c, b))
        new_d = least(least(one, xor(d, a)), least(xor(d, b), xor(d, c)))
        for earlier in range(3, first + 3):
            codes = load(tile, earlier * BLOCK)
            new_a, new_b = least(new_a, xor(a, codes)), least(new_b, xor(b, codes))
            new_c, new_d = least(new_c, xor(c, codes)), least(new_d, xor(d, codes))
        buckets = add(add(buckets, add(new_a, new_b)), add(new_c, new_d))
        # Each later candidate opens at most one more.
        mask &= lanes_above(buckets, min(len(scratch.seen), max(0, need - 1 - (size - first - 4))))
        if not mask:
            return 0
        store(tile, (first + 3) * BLOCK, a)
        store(tile, (first + 4) * BLOCK, b)
        store(tile, (first + 5) * BLOCK, c)
        store(tile, (first + 6) * BLOCK, d)
    store(scratch.counts, 0, widened(buckets))
    return mask


@kernel
def _count_by_marks(
    scratch: Scratch, node: Node, patterns: Codes, tile: Codes, block: int, need: int, mask: int
) -> int:
    """Each lane marks the patterns that it sees, and the marks are added up."""
    for code in range(len(scratch.seen)):
        store(tile, code * BLOCK, splat(tile, 0))
    for row in node.rows:
        start = row * node.table.stride + block * BLOCK
        prefetch(patterns, start + BLOCK)
        for lane in range(BLOCK):
            tile[unsigned(patterns[unsigned(start + lane)] * BLOCK + lane)] = 1
    buckets = splat(tile, 0)
    for code in range(len(scratch.seen)):
        buckets = add(buckets, load(tile, code * BLOCK))
    store(scratch.counts, 0, widened(buckets))
    return int(mask & lanes_above(buckets, min(need - 1, len(scratch.seen))))


@kernel
def sharpest_candidate(context: Context, scratch: Scratch, node: Node) -> tuple[int, int]:
    """Return the most buckets that a candidate makes, and that candidate."""
    most, best = 0, 0
    for row in node.rows:
        buckets = count_buckets(scratch, node.table, node.rows, row)
        if buckets > most:
            most, best = buckets, node.table.words[row]
        if most == len(node.rows) or read_shared(context.signal, 0):
            break
    return most, best


@kernel
def sharpest_guess(
    context: Context, scratch: Scratch, node: Node, most: int, best: int
) -> tuple[int, int]:
    """Improve on the guess `best`, which makes `most` buckets, if any legal guess makes more."""
    scratch.tally[SCANS] += 1
    for block in range(min(node.table.sharp, len(node.legal))):
        if most == len(node.rows) or read_shared(context.signal, 0):
            break
        mask = _count_block(scratch, node, block, most + 1) if node.legal[block] else 0
        while mask:
            lane = lowest_bit(mask)
            mask ^= 1 << lane
            if scratch.counts[lane] > most:
                most, best = scratch.counts[lane], node.table.words[block * BLOCK + lane]
    return most, best


@routine
def collect_guesses(context: Context, scratch: Scratch, node: Node, need: int) -> int:
    """List the candidates, then the other legal guesses that make at least `need` buckets.

    Each is `score << 16 | word`, the score being its buckets plus one for a candidate. They go in
    the node's row of `scratch.guesses`; return how many there are.
    """
    scratch.tally[SCANS] += 1
    table, rows, found = node.table, node.rows, scratch.guesses[node.level]
    for i in range(len(rows)):
        if read_shared(context.signal, 0):
            return 0
        found[i] = (count_buckets(scratch, table, rows, rows[i]) + 1) << 16 | table.words[rows[i]]
    count, next_row = len(rows), 0
    for block in range(len(node.legal) if need <= len(rows) else 0):
        if read_shared(context.signal, 0):
            return 0
        mask = _count_block(scratch, node, block, need) if node.legal[block] else 0
        while mask:
            lane = lowest_bit(mask)
            mask ^= 1 << lane
            column = block * BLOCK + lane
            while next_row < len(rows) - 1 and rows[next_row] < column:
                next_row += 1
            if rows[next_row] != column:
                found[count] = int(scratch.counts[lane]) << 16 | table.words[column]
                count += 1
    return count


@kernel
def top_score_of(collected: Longs, need: int) -> int:
    """Return a ceiling on every guess's score, given those that were collected with this need."""
    top = need - 1
    for item in collected:
        top = max(top, item >> 16)
    return top


@routine
def sort_by_score(scratch: Scratch, items: Longs) -> None:
    """Order items of `score << 16 | anything`, highest score first, keeping the order of ties."""
    copy, starts = scratch.spare[0], scratch.spare[1]
    top = 0
    for i in range(len(items)):
        copy[i] = items[i]
        top = max(top, items[i] >> 16)
    for rank in range(top + 2):
        starts[rank] = 0
    for item in items:
        starts[top - (item >> 16) + 1] += 1
    for rank in range(top):
        starts[rank + 1] += starts[rank]
    for item in copy[: len(items)]:
        rank = top - (item >> 16)
        items[starts[rank]] = item
        starts[rank] += 1
