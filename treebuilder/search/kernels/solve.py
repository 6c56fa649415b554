"""Branch and bound.

Every search has a `beta`, the cost to beat. A result below it is exact; any other result only
shows that `beta` cannot be beaten. Once the signal is raised, results mean nothing and are not
stored.
"""

from typing import Any

from treebuilder.search.kernels.bounds import (
    assess,
    buckets_needed,
    goal_after,
    goal_key,
    loss_floor,
    tighten,
    total_floor,
    turn,
)
from treebuilder.search.kernels.families import find_families
from treebuilder.search.kernels.jit import kernel, pasted, routine
from treebuilder.search.kernels.machine import lower_shared, read_shared, write_shared
from treebuilder.search.kernels.memo import remember
from treebuilder.search.kernels.narrow import narrow
from treebuilder.search.kernels.scan import collect_guesses, sort_by_score
from treebuilder.search.kernels.split import child, members, part, split
from treebuilder.search.kernels.state import (
    INFINITE,
    LEVELS,
    LOSSES,
    NO_LIMIT,
    NODES,
    TOO_DEEP,
    TOTAL,
    Board,
    Context,
    Goal,
    Known,
    Longs,
    Node,
    Scratch,
)


@kernel
def _no_board(context: Context) -> Board:
    nothing = context.signal[:0]
    return Board(nothing, nothing, nothing)


@kernel
def _claim(board: Board, guess: int) -> bool:
    """Take a guess, unless another thread has."""
    return len(board.claims) == 0 or bool(lower_shared(board.claims, guess, -1) == 0)


@pasted
def _add_up(
    context: Context,
    scratch: Scratch,
    node: Node,
    guess: int,
    buckets: Any,
    goal: Goal,
    cost: int,
    beta: int,
) -> int:
    """Solve a guess's buckets, starting from `cost`, a floor that counts each one's bound."""
    cost = tighten(context, scratch, node, guess, buckets, goal, cost, beta)
    for i in range(len(buckets)):
        if cost >= beta:
            break
        bucket = buckets[turn(goal, i, len(buckets))]
        if not bucket.settled:
            rest = cost - bucket.bound[goal.kind]
            below = child(context, scratch, node, guess, members(scratch, node, bucket))
            after = goal_after(goal, bucket)
            found = solve(context, scratch, below, after, beta - rest, _no_board(context))
            bucket.bound[goal.kind] = found
            cost = rest + found
    return cost


@pasted
def play(context: Context, scratch: Scratch, node: Node, guess: int, goal: Goal, beta: int) -> int:
    """Return the cost of the best tree that starts with this guess."""
    size = len(node.rows)
    count, wins, buckets = split(context, scratch, node, guess, goal.left)
    lost, total = loss_floor(goal.left, size, count, wins), total_floor(size, count, wins)
    if goal.kind == TOTAL and lost > goal.lost:
        return INFINITE
    # With a limit, three questions in turn. Most guesses fail the first, which is the cheapest
    # and is shared by all limits: the total without a limit. Then: does the guess keep to the
    # fewest losses? If so, each bucket must too, and the total is the sum of theirs.
    for step in range(3):
        if step == 1:
            ask, cost, cut = Goal(LOSSES, goal.left, 0), lost, goal.lost + 1
            if goal.kind == LOSSES:
                cut = beta
        elif goal.kind == LOSSES:
            continue
        else:
            ask, cost, cut = Goal(TOTAL, goal.left if step else NO_LIMIT, 0), total, beta
        cost = _add_up(context, scratch, node, guess, buckets, ask, cost, cut)
        if goal.kind == LOSSES or goal.left == NO_LIMIT:
            return cost
        if cost >= cut:
            return INFINITE
        if step != 1:
            total = cost
    return total


@pasted
def _family_losses(context: Context, scratch: Scratch, node: Node, goal: Goal, beta: int) -> int:
    """Return the games that the node's families would lose if each were alone.

    A tree for the node is also a tree for each family, and loses at least that many of its games.
    """
    count, families = find_families(context, scratch, node, goal.left)
    lost = 0
    for family in families[:count]:
        if lost < beta:
            subset = part(context, node, members(scratch, node, family))
            lost += solve(context, scratch, subset, goal, beta - lost, _no_board(context))
    return lost


@routine
def _shortlist(
    context: Context, scratch: Scratch, node: Node, goal: Goal, beta: int
) -> tuple[Node, Longs]:
    """Return the guesses whose floor is below `beta`, lowest first, and the node to try them on."""
    need = buckets_needed(goal, len(node.rows), beta)
    count = collect_guesses(scratch, node, need)
    is_narrow = node.table.depth > 0 and node.rows[-1] == len(node.rows) - 1
    if min(count, context.width) >= context.narrow_at_guesses and not is_narrow:
        node = narrow(context, scratch, node)
        count = collect_guesses(scratch, node, need)
    guesses = scratch.guesses[node.level][:count]
    sort_by_score(scratch, guesses)
    return node, guesses[: context.width]


@routine
def solve(
    context: Context, scratch: Scratch, node: Node, goal: Goal, beta: int, board: Board
) -> int:
    """Return the least cost of a node.

    Threads that are given the same board share the work, and the result is the board's once all
    of them have returned.
    """
    size, shared = len(node.rows), len(board.best) > 0
    if node.level >= LEVELS:
        write_shared(context.signal, 0, TOO_DEEP)
    if read_shared(context.signal, 0):
        return INFINITE
    if node.table.depth == 0 and size >= context.narrow_at_size and goal.kind == TOTAL:
        node = narrow(context, scratch, node)
    known = assess(context, scratch, node, goal)
    if shared and known.exact:
        lower_shared(board.best, 0, known.bound << 16 | known.guess)
    if known.exact or known.bound >= beta:
        return known.bound
    scratch.tally[NODES] += 1

    # The known guess goes first. It often meets the bound, and then no others are listed.
    best, best_guess = beta, known.guess
    guess, floor, guesses, tried = known.guess, known.bound, scratch.guesses[node.level][:0], 0
    if goal.kind == LOSSES and context.steady_pool:
        floor = max(floor, _family_losses(context, scratch, node, goal, beta))
        if read_shared(context.signal, 0):
            return INFINITE
    while True:
        if shared:
            best = min(best, read_shared(board.best, 0) >> 16)
            write_shared(board.frontier, 0, floor)
        if floor >= best:
            break
        if _claim(board, guess) and (tried == 0 or guess != known.guess):
            cost = play(context, scratch, node, guess, goal, best)
            if read_shared(context.signal, 0):
                return INFINITE
            if cost < best:
                best, best_guess = cost, guess
                if shared:
                    lower_shared(board.best, 0, cost << 16 | guess)
        if tried == 0 and best > floor:
            node, guesses = _shortlist(context, scratch, node, goal, best)
        if tried == len(guesses):
            break
        guess = guesses[tried] & 0xFFFF
        if goal.kind == TOTAL:
            floor = max(floor, total_floor(size, guesses[tried] >> 16, 0))
        tried += 1

    if shared:
        write_shared(board.frontier, 0, best)
    else:
        key = goal_key(context, node.key, goal)
        remember(context.memo, key, size, Known(best, best < beta, best_guess))
    return best
