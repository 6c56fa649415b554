"""The algebra of goals: what one asks of a guess, and what it becomes in the guess's buckets."""

from treebuilder.search.kernels.memo import mix
from treebuilder.search.kernels.state import LOSSES, NO_LIMIT, TOTAL, Context, Goal, Key, Node
from treebuilder.search.native.calls import kernel


@kernel
def waits_left(context: Context, made: int) -> int:
    """Return how many guesses come before the free one. Only they may *wait*: tell nothing."""
    return max(0, context.free_guess - 1 - made)


@kernel
def deepest(context: Context, made: int, size: int) -> int:
    """Return the most guesses that a useful tree takes: each removes a candidate, or waits."""
    return size + waits_left(context, made)


@kernel
def simplified(goal: Goal, depth: int) -> Goal:
    """Drop the limits that cannot matter, so that such nodes share a memo entry.

    No tree takes over `depth` guesses; and a limit that has passed loses every game whatever is
    played. The depth allows a guess for each candidate, and for each turn before the free guess.
    """
    cap = NO_LIMIT if goal.cap >= min(depth, NO_LIMIT - 1) else max(0, goal.cap)
    first, end = max(1, goal.first), max(0, goal.end)
    if goal.kind == LOSSES:
        return Goal(LOSSES, min(first, end), end, cap)
    end = min(end, depth, cap)
    return Goal(TOTAL, first, end, cap) if first < end else Goal(TOTAL, 0, 0, cap)


@kernel
def goal_at(context: Context, node: Node, goal: Goal) -> Goal:
    """Return the goal as it is asked of this node."""
    return simplified(goal, deepest(context, node.made, len(node.rows)))


@kernel
def goal_after(context: Context, node: Node, goal: Goal, size: int) -> Goal:
    """Return the goal for one of the node's buckets, of this size, one guess later."""
    later = Goal(goal.kind, goal.first - 1, goal.end - 1, goal.cap - 1)
    return simplified(later, deepest(context, node.made + 1, size))


@kernel
def losses_at(limit: int) -> Goal:
    """Return the goal of the fewest losses at this limit, and nothing else."""
    return Goal(LOSSES, limit, limit, NO_LIMIT)


@kernel
def relaxed(goal: Goal) -> Goal:
    """Return the same measure with no conditions. They only take trees away, so it is a floor."""
    return losses_at(goal.end) if goal.kind == LOSSES else Goal(TOTAL, 0, 0, NO_LIMIT)


@kernel
def is_unconditional(goal: Goal) -> bool:
    """Has the goal no conditions?"""
    return goal.first == goal.end and goal.cap == NO_LIMIT


@kernel
def is_plain_losses(goal: Goal) -> bool:
    """Is the goal just the fewest losses, at a limit too far off for scores to settle it?"""
    return goal.kind == LOSSES and goal.end > 2 and is_unconditional(goal)


@kernel
def is_tight(goal: Goal) -> bool:
    """Must a guess keep to a limit so near that its count of buckets alone rules most out?"""
    return goal.first < goal.end and goal.first <= 2


@kernel
def goal_key(context: Context, key: Key, goal: Goal) -> Key:
    """Return the memo key of a goal at the node with this key."""
    key = mix(key, context.goal_keys[goal.kind, goal.end])
    return mix(mix(key, context.goal_keys[2, goal.first]), context.goal_keys[3, goal.cap])
