"""Counting the buckets that each guess makes: where the search spends most of its time.

A scan of a large list takes seconds, so it gives up when the signal is raised.
"""

from treebuilder.search.kernels.jit import kernel, routine
from treebuilder.search.kernels.machine import (
    add,
    count_bits,
    lanes_above,
    least,
    load,
    lowest_bit,
    read_shared,
    splat,
    store,
    xor,
)
from treebuilder.search.kernels.state import (
    BLOCK,
    CLOCK,
    SCANS,
    Context,
    Ids,
    Longs,
    Node,
    Scratch,
    Table,
)

MAX_TILE = 4 * BLOCK  # The most candidates that are compared pairwise; see `_count_block`.


@kernel
def count_buckets(scratch: Scratch, table: Table, rows: Ids, column: int) -> int:
    """Return how many buckets one guess makes."""
    scratch.tally[CLOCK] += 1
    now, seen, patterns = scratch.tally[CLOCK], scratch.seen, table.patterns[column:]
    buckets = 0
    for row in rows:
        code = patterns[row * table.stride]
        buckets += seen[code] != now
        seen[code] = now
    return buckets


@kernel
def _count_block(scratch: Scratch, node: Node, block: int, need: int) -> int:
    """Return a mask of the block's legal guesses that make at least `need` buckets.

    Their counts are left in `scratch.counts`.
    """
    mask, rows = int(node.legal[block]), node.rows
    if 4 * count_bits(mask) < len(rows):
        # Comparing all pairs of candidates would cost more than taking the guesses one by one.
        rest = mask
        while rest:
            lane = lowest_bit(rest)
            rest ^= 1 << lane
            scratch.counts[lane] = count_buckets(scratch, node.table, rows, block * BLOCK + lane)
            if scratch.counts[lane] < need:
                mask ^= 1 << lane
        return mask

    patterns, tile = node.table.patterns, scratch.tile
    buckets = splat(tile, 0)
    for i in range(len(rows)):
        # A candidate opens a bucket in the lanes where it differs from all before it.
        codes = load(patterns, rows[i] * node.table.stride + block * BLOCK)
        store(tile, i * BLOCK, codes)
        opens = splat(tile, 1)
        for j in range(i):
            opens = least(opens, xor(codes, load(tile, j * BLOCK)))
        buckets = add(buckets, opens)
        # Each later candidate opens at most one more.
        needed_by_now = need - (len(rows) - 1 - i)
        if needed_by_now > 1:
            mask &= lanes_above(buckets, needed_by_now - 1)
            if not mask:
                return 0
    store(tile, 0, buckets)
    for lane in range(BLOCK):
        scratch.counts[lane] = tile[lane]
    return mask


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
