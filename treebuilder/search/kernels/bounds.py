"""Lower bounds that need no recursion. Each says why it holds."""

from typing import Any

from treebuilder.search.kernels.jit import kernel, routine
from treebuilder.search.kernels.memo import mix, recall, remember
from treebuilder.search.kernels.scan import sharpest_candidate, sharpest_guess
from treebuilder.search.kernels.split import child, keys_after, members
from treebuilder.search.kernels.state import (
    LOSSES,
    NO_LIMIT,
    NO_WORD,
    TOTAL,
    Context,
    Goal,
    Key,
    Known,
    Node,
    Scratch,
)


@kernel
def loss_floor(left: int, size: int, buckets: int, wins: int) -> int:
    """Return the fewest games lost by a guess that makes this many buckets.

    The next guess wins at most one game in each bucket, so with up to two left this is exact.
    """
    if left <= 1:
        return size - wins * (left == 1)
    return size - buckets if left == 2 else 0


@kernel
def total_floor(size: int, buckets: int, wins: int) -> int:
    """Return the least total of a guess that makes this many buckets.

    It wins `wins` games, the next guess at most one in each other bucket, and the rest take at
    least three guesses. This is exact if no bucket holds more than two.
    """
    return 3 * size - buckets - wins


@kernel
def buckets_needed(goal: Goal, size: int, beta: int) -> int:
    """Return the buckets that a guess must make to cost less than `beta` without winning now.

    Never fewer than two: a guess that tells nothing can be left out of any tree, which makes the
    tree cheaper and, as hints only ever forbid words, keeps it legal.
    """
    if goal.kind == LOSSES:
        return 2
    need = max(2, total_floor(size, 0, 0) - beta + 1)
    while need <= size and loss_floor(goal.left, size, need, 0) > goal.lost:
        need += 1
    return need


@kernel
def simplified(goal: Goal, size: int) -> Goal:
    """Drop a limit that cannot matter, so that such nodes share a memo entry.

    Every useful guess removes a candidate, so `size` guesses always suffice; and with no guess
    left, all games are lost whatever is played.
    """
    if goal.kind == TOTAL and (goal.left <= 0 or goal.left >= min(size, NO_LIMIT - 1)):
        return Goal(TOTAL, NO_LIMIT, 0)
    return goal


@kernel
def goal_after(goal: Goal, bucket: Any) -> Goal:
    """Return the goal for one of a guess's buckets."""
    return simplified(Goal(goal.kind, goal.left - 1, bucket.bound[LOSSES]), bucket.size)


@kernel
def goal_key(context: Context, key: Key, goal: Goal) -> Key:
    """Return the memo key of a goal at the node with this key."""
    return mix(key, context.goal_keys[goal.kind, max(0, goal.left)])


@routine
def assess(context: Context, scratch: Scratch, node: Node, goal: Goal) -> Known:
    """Bound a node from the memo or else from its sharpest guess."""
    size, key = len(node.rows), goal_key(context, node.key, goal)
    known = recall(context.memo, key)
    if known.guess != NO_WORD:
        return known
    if goal.kind == TOTAL and goal.left != NO_LIMIT:
        # A limit only takes trees away.
        key = goal_key(context, node.key, Goal(TOTAL, NO_LIMIT, 0))
        known = recall(context.memo, key)
        if known.guess != NO_WORD:
            return Known(known.bound, False, known.guess)

    most, guess = sharpest_candidate(scratch, node)
    by_candidate = most
    # For the total, being a candidate is worth a bucket: one short of perfect cannot be beaten.
    if most < size - 1 if goal.kind == TOTAL else most < size and goal.left == 2:
        most, guess = sharpest_guess(scratch, node, most, guess)
    wins = int(most == by_candidate)
    largest = size - most + 1  # No bucket can hold more.
    if goal.kind == TOTAL:
        known = Known(total_floor(size, most, wins), largest <= 2, guess)
    else:
        exact = goal.left <= 2 or largest < goal.left
        known = Known(loss_floor(goal.left, size, most, wins), exact, guess)
    remember(context.memo, key, size, known)
    if goal.kind == TOTAL and goal.left != NO_LIMIT:
        return Known(known.bound, False, guess)
    return known


@kernel
def turn(goal: Goal, i: int, count: int) -> int:
    """Return which bucket to work on i-th.

    Losses hide in the large ones. Totals rise in all, and the small ones are cheapest.
    """
    return i if goal.kind == LOSSES else count - 1 - i


@kernel
def tighten(
    context: Context,
    scratch: Scratch,
    node: Node,
    guess: int,
    buckets: Any,
    goal: Goal,
    cost: int,
    beta: int,
) -> int:
    """Raise the buckets' bounds, cheapest way first, until `cost`, which counts them, is `beta`.

    Mark the buckets whose bounds are exact as settled, and return the new cost.
    """
    for scanning in (False, True):
        for i in range(len(buckets)):
            bucket = buckets[turn(goal, i, len(buckets))]
            if cost >= beta:
                return cost
            after, rows = goal_after(goal, bucket), members(scratch, node, bucket)
            if scanning:
                if bucket.settled or bucket.scanned or (goal.kind == LOSSES and after.left > 2):
                    continue
                known = assess(context, scratch, child(context, scratch, node, guess, rows), after)
            elif goal.kind == LOSSES and not 1 < after.left < bucket.size:
                bucket.settled = True
                continue
            else:
                _, key = keys_after(context, node, guess, rows)
                known = recall(context.memo, goal_key(context, key, after))
            bucket.settled, bucket.scanned = known.exact, known.guess != NO_WORD
            gain = max(0, known.bound - bucket.bound[goal.kind])
            bucket.bound[goal.kind] += gain
            cost += gain
    return cost
