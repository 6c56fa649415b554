"""Traps: sets of candidates that lose games, and what one guess's traps show of other guesses.

All of this rests on one fact, which needs a steady pool: a tree for some candidates also serves
any part of them.
"""

from typing import NamedTuple

from treebuilder.search.kernels.arrays import Ids, Longs
from treebuilder.search.kernels.bounds import FEW, assess
from treebuilder.search.kernels.goals import goal_key, losses_at, waits_left
from treebuilder.search.kernels.memo import recall, remember
from treebuilder.search.kernels.scan import has_perfect_candidate
from treebuilder.search.kernels.scoring import weigh_largest
from treebuilder.search.kernels.split import child, first_weight, members, part, split
from treebuilder.search.kernels.state import (
    BLOCK,
    HARD,
    INFINITE,
    LOSSES,
    NODES,
    NORMAL,
    Buckets,
    Context,
    Known,
    Node,
    Scratch,
)
from treebuilder.search.native.calls import kernel, scalar_routine
from treebuilder.search.native.machine import (
    lanes_above,
    load,
    lowest_bit,
    read_shared,
    splat,
    store,
)


class Trap(NamedTuple):
    """A bucket, what it loses at least, and how much of that it would lose without new hints.

    weight: with no candidate counted for more than `lost`. A part that lacks such a one is shown to
        lose nothing either way, and the light ones are then not lost in rounding.
    """

    rows: Ids
    weight: int
    lost: int
    lost_anyway: int


@kernel
def serves_parts(context: Context, node: Node) -> bool:
    """Does the fact above hold from this node on? Before a free guess, it does not."""
    return context.steady_pool and waits_left(context, node.made) == 0


@kernel
def start_hoping(scratch: Scratch, node: Node) -> Longs:
    """Return a bit for each legal guess, for `rule_out` to clear."""
    hopeful: Longs = scratch.hopeful[node.level][: len(node.legal)]
    for block in range(len(hopeful)):
        hopeful[block] = node.legal[block]
    return hopeful


@kernel
def hope_for(scratch: Scratch, node: Node, guesses: Longs) -> Longs:
    """Do the same for only these guesses, listed as `collect_guesses` does."""
    hopeful: Longs = scratch.hopeful[node.level][: len(node.legal)]
    for block in range(len(hopeful)):
        hopeful[block] = 0
    for item in guesses:
        block, lane = divmod(int(node.table.columns[item & 0xFFFF]), BLOCK)
        if block < len(hopeful):
            hopeful[block] |= node.legal[block] & 1 << lane
    return hopeful


@kernel
def is_ruled_out(node: Node, hopeful: Longs, guess: int) -> bool:
    block, lane = divmod(int(node.table.columns[guess]), BLOCK)
    return block < len(hopeful) and bool((node.legal[block] ^ hopeful[block]) >> lane & 1)


@scalar_routine
def losses_in_three(context: Context, scratch: Scratch, node: Node, beta: int) -> int:
    """Do what `solve` does for the weight lost with three guesses left.

    Most of a search for losses is here, at nodes where every guess fails. A few failures rule out
    all the rest, so it does not pay to put the guesses in order.
    """
    key = goal_key(context, node.key, losses_at(3))
    known = recall(context.memo, key)
    if known.exact or known.bound >= beta:
        return known.bound
    scratch.tally[NODES] += 1
    best, best_guess = beta, int(node.table.words[node.rows[0]])
    hopeful = start_hoping(scratch, node)
    for block in range(len(hopeful)):
        while hopeful[block] and best > known.bound:
            lane = lowest_bit(hopeful[block])
            hopeful[block] ^= 1 << lane
            guess = int(node.table.words[block * BLOCK + lane])
            score, _, buckets = split(context, scratch, node, guess)
            lost = _losses_in_two(context, scratch, node, guess, buckets, best)
            if read_shared(context.signal, 0):
                return INFINITE
            if lost < best and score > first_weight(node):  # It must tell something.
                best, best_guess = lost, guess
            if best > known.bound:
                rule_out(context, scratch, node, guess, buckets, 3, best, hopeful)
    remember(context.memo, key, len(node.rows), Known(best, best < beta, best_guess))
    return best


@kernel
def _losses_in_two(
    context: Context, scratch: Scratch, node: Node, guess: int, buckets: Buckets, beta: int
) -> int:
    """Add up what the buckets lose with two guesses left, until that is `beta`."""
    lost = 0
    for bucket in buckets:
        if lost >= beta:
            break
        rows = members(scratch, node, bucket)
        if bucket.size > FEW or not has_perfect_candidate(context, scratch, node, rows):
            below = child(context, scratch, node, guess, rows)
            bucket.bound[LOSSES] = assess(context, scratch, below, losses_at(2), INFINITE).bound
            lost += bucket.bound[LOSSES]
    return lost


@scalar_routine
def rule_out(
    context: Context,
    scratch: Scratch,
    node: Node,
    guess: int,
    buckets: Buckets,
    limit: int,
    beta: int,
    hopeful: Longs,
) -> None:
    """Clear from `hopeful` the guesses that this one's buckets show to lose `beta` or more.

    If no tree wins more than some weight of a bucket, none wins more of any part of it. So another
    guess that keeps a heavier part together loses the difference, if it leaves the same hints or
    more; and with any hints, as much of it as would be lost without new ones.
    """
    for block in range(len(hopeful)):
        if hopeful[block]:
            store(scratch.floors, block * BLOCK, splat(scratch.floors, 0))
    for bucket in buckets:
        lost, rows = bucket.bound[LOSSES], members(scratch, node, bucket)
        if lost == 0:
            continue
        lost_anyway = lost if context.mode == NORMAL else 0
        if limit == 3 and context.mode != NORMAL:  # It takes only one more scan.
            alone = part(context, node, rows)
            lost_anyway = assess(context, scratch, alone, losses_at(2), INFINITE).bound
        # In hard mode, the words that obey a guess's hints are those that would leave them too.
        hinted = hopeful[:0]
        if context.mode == HARD and lost > lost_anyway:
            hinted = child(context, scratch, node, guess, rows).legal
        weight = 0
        for row in rows:
            weight += min(lost, node.table.weights[row])
        trap = Trap(rows, weight, lost, min(lost, lost_anyway))
        _charge(scratch, node, trap, hinted, beta, hopeful)


@kernel
def _charge(
    scratch: Scratch,
    node: Node,
    trap: Trap,
    hinted: Longs,
    beta: int,
    hopeful: Longs,
) -> None:
    """Add what each hopeful guess loses in a trap to its floor, and clear those that reach beta."""
    shift = 0
    while trap.weight >> shift > 255:
        shift += 1
    for block in range(len(hopeful)):
        with_hints = hopeful[block] & hinted[block] if len(hinted) else 0
        mask = hopeful[block] if trap.lost_anyway else with_hints
        if mask:
            lost = trap.lost if with_hints else trap.lost_anyway
            # A part that is heavy enough holds one of the first `lost` rows, and mostly of three.
            some, tries = node.table.patterns[block * BLOCK :], min(lost, 3)
            weigh_largest(node.table, some, trap.rows, tries, trap.lost, shift, scratch.sums)
            # Most guesses lose enough in this trap alone, and need no floor.
            hopeful[block] &= ~(with_hints & _losing(scratch, trap.weight - trap.lost, beta, shift))
            hopeful[block] &= ~_losing(scratch, trap.weight - trap.lost_anyway, beta, shift)
            mask &= hopeful[block] & _losing(scratch, trap.weight - lost, 1, shift)
        while mask:
            lane = lowest_bit(mask)
            mask ^= 1 << lane
            most_won = trap.weight - (trap.lost if with_hints >> lane & 1 else trap.lost_anyway)
            floor = int(scratch.floors[block * BLOCK + lane])
            floor += max(0, (int(scratch.sums[lane]) << shift) - most_won)
            scratch.floors[block * BLOCK + lane] = min(floor, 0xFFFF)
            hopeful[block] &= ~(int(floor >= beta) << lane)


@kernel
def _losing(scratch: Scratch, most_won: int, enough: int, shift: int) -> int:
    """Return a mask of the lanes whose part, in `scratch.sums`, loses `enough` or more."""
    return lanes_above(load(scratch.sums, 0), min(most_won + enough - 1 >> shift, 0xFFFF))


@scalar_routine
def find_families(context: Context, scratch: Scratch, node: Node, left: int) -> tuple[int, Buckets]:
    """Return disjoint families too large to play one by one, as a count and buckets.

    A family is candidates that differ in one place only, like ?IGHT.

    `left` is at least three, and the whole node does not count as a family.
    """
    words, sizes, buckets = node.table.words, scratch.family_sizes, scratch.buckets[node.level]
    free, members = scratch.spare[0], scratch.rows[node.level + 1]
    n_free, count, start = len(node.rows), 0, 0
    for i in range(n_free):
        free[i] = node.rows[i]
    while True:
        size, place, largest = 0, 0, 0
        for row in free[:n_free]:
            for i, family in enumerate(context.families[words[row]]):
                sizes[family] += 1
                if sizes[family] > size:
                    size, place, largest = sizes[family], i, family
        for row in free[:n_free]:
            for family in context.families[words[row]]:
                sizes[family] = 0
        if size <= left or size == len(node.rows):
            return count, buckets

        buckets[count].start, buckets[count].size = start, size
        count += 1
        others = 0
        for row in free[:n_free]:
            if context.families[words[row], place] == largest:
                members[start] = row
                start += 1
            else:
                free[others] = row
                others += 1
        n_free = others
