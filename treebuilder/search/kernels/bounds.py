"""Lower bounds that need no recursion. Each says why it holds."""

from treebuilder.search.kernels.arrays import Longs
from treebuilder.search.kernels.goals import (
    deepest,
    goal_after,
    goal_key,
    is_tight,
    is_unconditional,
    relaxed,
    waits_left,
)
from treebuilder.search.kernels.memo import expect, recall, remember
from treebuilder.search.kernels.scan import (
    has_perfect_candidate,
    sharpest_candidate,
    sharpest_guess,
    start_scan,
)
from treebuilder.search.kernels.split import (
    child,
    first_weight,
    keys_after,
    members,
    read_column,
)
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
    Key,
    Known,
    Node,
    Scratch,
)
from treebuilder.search.native.calls import kernel, scalar_routine
from treebuilder.search.native.machine import read_shared

FEW = 4  # Trying so few candidates is quicker than asking the memo, and mostly settles them.
_AHEAD = 4  # Look-ups that wait for memory at once.


@kernel
def loss_floor(limit: int, weight: int, score: int, wins: int) -> int:
    """Return the least weight that needs more than `limit` guesses, this one included.

    The guess has this score, and wins the weight `wins`. The next guess wins at most the first
    candidate of each other bucket, and can always do so: up to a limit of two this is exact.
    """
    if limit <= 1:
        return weight - wins * (limit == 1)
    return weight - score if limit == 2 else 0


@kernel
def cost_floor(goal: Goal, weight: int, score: int, wins: int) -> int:
    """Return the least that such a guess costs.

    For the total: it wins `wins`, the next guess at most the first candidate of each other bucket,
    and the rest take at least three guesses. That is exact if no bucket holds more than two.
    """
    if goal.kind == LOSSES:
        return loss_floor(goal.end, weight, score, wins)
    return 3 * weight - score - wins


@kernel
def merit_floor(goal: Goal, node: Node, merit: int) -> int:
    """Return the least that a guess of this merit costs."""
    return cost_floor(goal, node.weight, merit, first_weight(node) * (goal.kind == LOSSES))


@kernel
def guess_floor(goal: Goal, targets: Longs, weight: int, score: int, wins: int) -> int:
    """Return `cost_floor`, or INFINITE if such a guess cannot meet the goal's conditions."""
    for limit in range(goal.first, min(goal.end, 3)):
        if loss_floor(limit, weight, score, wins) > targets[limit]:
            return INFINITE
    if loss_floor(goal.cap, weight, score, wins):
        return INFINITE
    return cost_floor(goal, weight, score, wins)


@kernel
def score_needed(context: Context, goal: Goal, targets: Longs, node: Node, beta: int) -> int:
    """Return what a guess must score to cost less than `beta` without winning now.

    It must outscore a guess that tells nothing. One of those can be left out of a tree, which makes
    the tree cheaper and, as hints only ever forbid words, keeps it legal. That fails before the
    free guess, which would then fall on another word: there such a guess is tried like any other.
    """
    low, high = first_weight(node) + int(waits_left(context, node.made) == 0), node.weight + 1
    while low < high:
        middle = (low + high) // 2
        if guess_floor(goal, targets, node.weight, middle, 0) >= beta:
            low = middle + 1
        else:
            high = middle
    return low


@scalar_routine
def assess(context: Context, scratch: Scratch, node: Node, goal: Goal, beta: int) -> Known:
    """Bound a node from the memo, or else from its sharpest guess.

    A bound of `beta` or more may be weaker than it could be, and then comes with NO_WORD.
    """
    known = recall(context.memo, goal_key(context, node.key, goal))
    if known.guess != NO_WORD or known.bound >= beta:
        return known
    if is_tight(goal) and goal.first == 1 and goal.cap == NO_LIMIT:
        # As much as can be must be won now, so the guess is one of the heaviest candidates.
        wins = first_weight(node)
        way = start_scan(context, scratch, node, 0, 0)
        most, guess = sharpest_candidate(context, scratch, node, way, wins, False)
        return Known(cost_floor(goal, node.weight, most, wins), most == node.weight, guess)
    known = _assess_relaxed(context, scratch, node, relaxed(goal), beta)
    return Known(known.bound, known.exact and is_unconditional(goal), known.guess)


@kernel
def _assess_relaxed(context: Context, scratch: Scratch, node: Node, goal: Goal, beta: int) -> Known:
    key = goal_key(context, node.key, goal)
    known = recall(context.memo, key)
    if known.guess != NO_WORD or known.bound >= beta:
        return known
    most, guess = _sharpest(context, scratch, node, goal, beta)
    if read_shared(context.signal, 0):
        return Known(0, False, guess)
    exact = guess != NO_WORD
    if exact and (goal.kind == TOTAL or goal.end > 2):
        exact = _largest_bucket(scratch, node, guess) <= (2 if goal.kind == TOTAL else goal.end - 1)
    known = Known(merit_floor(goal, node, most), exact, guess)
    remember(context.memo, key, len(node.rows), known)
    return known


@kernel
def _largest_bucket(scratch: Scratch, node: Node, guess: int) -> int:
    codes, sizes, largest = scratch.codes[0][: len(node.rows)], scratch.sizes, 0
    table = node.table
    read_column(table.patterns[table.columns[guess] :], table.stride, node.rows, codes)
    for code in codes:
        sizes[code] += 1
        largest = max(largest, sizes[code])
    for code in codes:
        sizes[code] = 0
    return largest


@kernel
def _sharpest(
    context: Context, scratch: Scratch, node: Node, goal: Goal, beta: int
) -> tuple[int, int]:
    """Return the top merit of any guess, or for losses the top score, and that guess.

    If no guess has enough to cost less than `beta`, return only a ceiling, with NO_WORD.
    """
    is_total, bonus = goal.kind == TOTAL, first_weight(node) * (goal.kind == TOTAL)
    if not is_total and goal.end != 2:
        # Scores set no floor here: any good candidate will do, and for one guess the heaviest.
        lightest = first_weight(node) if goal.end == 1 else 0
        way = start_scan(context, scratch, node, 0, 0)
        return sharpest_candidate(context, scratch, node, way, lightest, False)
    # Each unit of merit takes one off the floor, so up to this much a guess costs `beta` or more.
    too_little = min(node.weight + bonus, cost_floor(goal, node.weight, 0, 0) - beta)
    most, guess, blocks = max(0, too_little), NO_WORD, min(node.table.sharp, len(node.legal))
    way = start_scan(context, scratch, node, blocks, max(0, most - bonus) + 1)
    # Where the pool holds the candidates, the scan sees them too.
    is_few = len(node.rows) < (context.scan_at_size if is_total else context.scan_at_size // 3)
    if is_few or not context.steady_pool:
        by_candidate, candidate = sharpest_candidate(context, scratch, node, way, 0, is_total)
        if by_candidate >= most:
            most, guess = by_candidate, candidate
        bonus = 0
    return sharpest_guess(context, scratch, node, way, most, guess, bonus)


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
    if cost >= beta:
        return cost
    # The largest often suffice.
    for i in range(len(buckets) + _AHEAD):
        if i < len(buckets):
            _start_on(context, scratch, node, guess, buckets[i], goal)
        if i >= _AHEAD and not buckets[i - _AHEAD].settled:
            bucket = buckets[i - _AHEAD]
            cost += _learn(bucket, goal, recall(context.memo, Key(bucket.key[0], bucket.key[1])))
            if cost >= beta and goal.kind == TOTAL:  # Traps need every bucket's losses.
                return cost
    for i in range(len(buckets)):
        if cost >= beta:
            break
        bucket = buckets[turn(goal, i, len(buckets))]
        after = goal_after(context, node, goal, bucket.size)
        if not (bucket.settled or bucket.scanned or (goal.kind == LOSSES and after.end > 2)):
            below = child(context, scratch, node, guess, members(scratch, node, bucket))
            enough = bucket.bound[goal.kind] + beta - cost
            cost += _learn(bucket, goal, assess(context, scratch, below, after, enough))
    return cost


@kernel
def _start_on(
    context: Context, scratch: Scratch, node: Node, guess: int, bucket: Bucket, goal: Goal
) -> None:
    """Settle a bucket at a glance, or else set its key and send for its memo entry."""
    after, bucket.settled = goal_after(context, node, goal, bucket.size), False
    rows = members(scratch, node, bucket)
    if goal.kind == LOSSES:
        _size_decides_losses(bucket, after, deepest(context, node.made + 1, bucket.size))
    elif bucket.size <= FEW and is_unconditional(after):
        bucket.settled = has_perfect_candidate(context, scratch, node, rows)
    if not bucket.settled:
        _, key = keys_after(context, node, guess, rows)
        key = goal_key(context, key, after)
        bucket.key[0], bucket.key[1] = key
        expect(context.memo, key)


@kernel
def _learn(bucket: Bucket, goal: Goal, known: Known) -> int:
    """Note what is known of a bucket, and return how much that raises its bound."""
    bucket.settled, bucket.scanned = known.exact, known.guess != NO_WORD
    return raise_bound(bucket, goal.kind, known.bound)


@kernel
def raise_bound(bucket: Bucket, kind: int, floor: int) -> int:
    """Raise a bucket's bound to this floor, if that is higher, and return the gain."""
    gain: int = max(0, floor - bucket.bound[kind])
    bucket.bound[kind] += gain
    return gain


@kernel
def _size_decides_losses(bucket: Bucket, goal: Goal, depth: int) -> None:
    """Start a bucket's bound on losses from its size, as `loss_floor` counted it."""
    weight = bucket.weight
    bucket.bound[LOSSES] = loss_floor(goal.end, weight, weight, bucket.first_weight)
    bucket.settled = not 0 < goal.end < min(depth, goal.cap) or (
        goal.end == 1 and is_unconditional(goal)
    )
