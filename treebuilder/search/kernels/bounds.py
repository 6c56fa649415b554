"""Lower bounds that need no recursion. Each says why it holds."""

from treebuilder.search.kernels.arrays import Longs
from treebuilder.search.kernels.goals import goal_after, goal_key, is_free, is_tight, relaxed
from treebuilder.search.kernels.machine import read_shared
from treebuilder.search.kernels.memo import recall, remember
from treebuilder.search.kernels.scan import sharpest_candidate, sharpest_guess
from treebuilder.search.kernels.split import child, keys_after, members
from treebuilder.search.kernels.state import (
    INFINITE,
    LOSSES,
    NO_LIMIT,
    NO_WORD,
    TOTAL,
    Bucket,
    Buckets,
    Context,
    Goal,
    Known,
    Node,
    Scratch,
)
from treebuilder.search.native.calls import kernel, routine


@kernel
def loss_floor(limit: int, size: int, buckets: int, wins: int) -> int:
    """Return the fewest games that need more than `limit` guesses, this one included.

    The guess makes `buckets` buckets and wins `wins` games. The next guess wins at most one game
    in each other bucket, and can always do so: up to a limit of two this is exact.
    """
    if limit <= 1:
        return size - wins * (limit == 1)
    return size - buckets if limit == 2 else 0


@kernel
def cost_floor(goal: Goal, size: int, buckets: int, wins: int) -> int:
    """Return the least that such a guess costs.

    For the total: it wins `wins` games, the next guess at most one in each other bucket, and the
    rest take at least three guesses. That is exact if no bucket holds more than two.
    """
    if goal.kind == LOSSES:
        return loss_floor(goal.end, size, buckets, wins)
    return 3 * size - buckets - wins


@kernel
def score_floor(goal: Goal, size: int, score: int) -> int:
    """Return the least that a guess costs whose buckets and wins add up to `score`."""
    return min(cost_floor(goal, size, score - 1, 1), cost_floor(goal, size, score, 0))


@kernel
def guess_floor(goal: Goal, targets: Longs, size: int, buckets: int, wins: int) -> int:
    """Return `cost_floor`, or INFINITE if such a guess cannot meet the goal's conditions."""
    for limit in range(goal.first, min(goal.end, 3)):
        if loss_floor(limit, size, buckets, wins) > targets[limit]:
            return INFINITE
    if loss_floor(goal.cap, size, buckets, wins):
        return INFINITE
    return cost_floor(goal, size, buckets, wins)


@kernel
def raise_large_buckets(buckets: Buckets, top_score: int) -> int:
    """Raise the buckets' bounds on the total by what their parent shows, and return the gain.

    top_score: no guess has more buckets and wins in the parent. A guess that is playable in a
    bucket is playable in the parent, and makes at least as many of both there.
    """
    gain = 0
    for bucket in buckets:
        floor = max(bucket.bound[TOTAL], 3 * bucket.size - top_score)
        gain += floor - bucket.bound[TOTAL]
        bucket.bound[TOTAL] = floor
    return gain


@kernel
def buckets_needed(goal: Goal, targets: Longs, size: int, beta: int) -> int:
    """Return the buckets that a guess must make to cost less than `beta` without winning now.

    Never fewer than two: a guess that tells nothing can be left out of any tree, which makes the
    tree cheaper and, as hints only ever forbid words, keeps it legal.
    """
    need = 2
    while need <= size and guess_floor(goal, targets, size, need, 0) >= beta:
        need += 1
    return need


@routine
def assess(context: Context, scratch: Scratch, node: Node, goal: Goal, beta: int) -> Known:
    """Bound a node from the memo, or else from its sharpest guess.

    A bound of `beta` or more may be weaker than it could be, and then comes with NO_WORD.
    """
    known = recall(context.memo, goal_key(context, node.key, goal))
    if known.guess != NO_WORD or known.bound >= beta:
        return known
    if is_tight(goal) and goal.first == 1 and goal.cap == NO_LIMIT:
        # Only a candidate can win a game now, so it must be one.
        most, guess = sharpest_candidate(context, scratch, node)
        return Known(cost_floor(goal, len(node.rows), most, 1), most == len(node.rows), guess)
    known = _assess_free(context, scratch, node, relaxed(goal), beta)
    return Known(known.bound, known.exact and is_free(goal), known.guess)


@kernel
def _assess_free(context: Context, scratch: Scratch, node: Node, goal: Goal, beta: int) -> Known:
    size, key = len(node.rows), goal_key(context, node.key, goal)
    known = recall(context.memo, key)
    if known.guess != NO_WORD or known.bound >= beta:
        return known
    most, guess, wins = _sharpest(context, scratch, node, goal, beta)
    if guess == NO_WORD:
        known = Known(cost_floor(goal, size, most, 1), False, NO_WORD)
    else:
        largest = size - most + 1  # No bucket can hold more.
        exact = (largest <= 2) if goal.kind == TOTAL else (goal.end <= 2 or largest < goal.end)
        known = Known(cost_floor(goal, size, most, wins), exact, guess)
    if not read_shared(context.signal, 0):
        remember(context.memo, key, size, known)
    return known


@kernel
def _sharpest(
    context: Context, scratch: Scratch, node: Node, goal: Goal, beta: int
) -> tuple[int, int, int]:
    """Return the most buckets that a guess makes, that guess, and 1 if it is a candidate.

    If no guess makes enough to cost less than `beta`, return only a ceiling, with NO_WORD.
    """
    size, counts_buckets = len(node.rows), goal.kind == TOTAL or goal.end == 2
    # Where the pool holds the candidates, the scan sees them too.
    scan_first = counts_buckets and size >= context.scan_at_size and context.steady_pool
    by_candidate, candidate = 0, NO_WORD
    if not scan_first:
        by_candidate, candidate = sharpest_candidate(context, scratch, node)
    most, guess = by_candidate, candidate
    # For the total, being a candidate is worth a bucket: one short of perfect cannot be beaten.
    if counts_buckets and most < size - (goal.kind == TOTAL):
        # Each bucket takes one off the floor, so up to this many a guess costs `beta` or more.
        too_few = min(size, cost_floor(goal, size, 0, 1) - beta)
        if too_few > most:
            most, guess = too_few, NO_WORD
        most, guess = sharpest_guess(context, scratch, node, most, guess)
    if scan_first and guess != NO_WORD:
        by_candidate, candidate = sharpest_candidate(context, scratch, node)
    if guess != NO_WORD and by_candidate == most:
        return most, candidate, 1
    return most, guess, 0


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
    buckets: Buckets,
    goal: Goal,
    cost: int,
    beta: int,
) -> int:
    """Raise the buckets' bounds, cheapest way first, until `cost`, which counts them, is `beta`.

    Mark the buckets whose bounds are exact as settled, and return the new cost.
    """
    for scanning in (False, True):
        for i in range(len(buckets)):
            if cost >= beta:
                return cost
            bucket = buckets[turn(goal, i, len(buckets))]
            after, rows = goal_after(goal, bucket.size), members(scratch, node, bucket)
            if scanning:
                if bucket.settled or bucket.scanned or (goal.kind == LOSSES and after.end > 2):
                    continue
                below = child(context, scratch, node, guess, rows)
                enough = bucket.bound[goal.kind] + beta - cost
                known = assess(context, scratch, below, after, enough)
            elif goal.kind == LOSSES and _size_decides_losses(bucket, after):
                continue
            else:
                _, key = keys_after(context, node, guess, rows)
                known = recall(context.memo, goal_key(context, key, after))
            bucket.settled, bucket.scanned = known.exact, known.guess != NO_WORD
            gain = max(0, known.bound - bucket.bound[goal.kind])
            bucket.bound[goal.kind] += gain
            cost += gain
    return cost


@kernel
def _size_decides_losses(bucket: Bucket, goal: Goal) -> bool:
    """Start a bucket's bound on losses from its size, as `loss_floor` counted it."""
    size = bucket.size
    bucket.bound[LOSSES] = loss_floor(goal.end, size, size, 1)
    bucket.settled = not 0 < goal.end < min(size, goal.cap) or (goal.end == 1 and is_free(goal))
    return bool(bucket.settled)
