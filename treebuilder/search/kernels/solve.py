"""Branch and bound.

Every search has a `beta`, the cost to beat. A result below it is exact; any other result only
shows that `beta` cannot be beaten. Once the signal is raised, results mean nothing and are not
stored.
"""

from treebuilder.search.kernels.arrays import Longs
from treebuilder.search.kernels.bounds import (
    assess,
    cost_floor,
    guess_floor,
    merit_floor,
    score_needed,
    tighten,
    turn,
)
from treebuilder.search.kernels.goals import (
    goal_after,
    goal_key,
    is_plain_losses,
    is_tight,
    is_unconditional,
    losses_at,
    relaxed,
)
from treebuilder.search.kernels.large_buckets import (
    has_ruinous_bucket,
    raise_large_buckets,
    without_large_buckets,
)
from treebuilder.search.kernels.memo import recall, remember
from treebuilder.search.kernels.narrow import narrow, owns_table, worth_narrowing
from treebuilder.search.kernels.scan import collect_guesses, sort_by_score, top_merit_of
from treebuilder.search.kernels.split import child, members, part, split, unweighted
from treebuilder.search.kernels.state import (
    INFINITE,
    LEVELS,
    LOSSES,
    NO_LIMIT,
    NODES,
    NORMAL,
    TOO_DEEP,
    TOTAL,
    Buckets,
    Context,
    Goal,
    Known,
    Node,
    Scratch,
    Shared,
)
from treebuilder.search.kernels.traps import (
    find_families,
    hope_for,
    is_ruled_out,
    losses_in_three,
    rule_out,
    serves_parts,
)
from treebuilder.search.native.calls import kernel, scalar_routine
from treebuilder.search.native.machine import lower_shared, read_shared, write_shared

# The efforts that go into a guess's buckets: scan them; solve the small ones; raise each one's
# bound by its share of what the guess's lacks; solve them all.
_SCANS, _SMALL, _SHARES, _WHOLE = range(4)


@kernel
def alone(context: Context) -> Shared:
    """Return what is shared at a node that one thread searches alone: nothing."""
    nothing = context.signal[:0]
    return Shared(nothing, nothing, context.full.words[:0], nothing)


@kernel
def _claim(shared: Shared, guess: int) -> bool:
    """Take a guess, unless another thread has."""
    return len(shared.claims) == 0 or bool(lower_shared(shared.claims, guess, -1) == 0)


@kernel
def _add_up(
    context: Context,
    scratch: Scratch,
    node: Node,
    guess: int,
    buckets: Buckets,
    goal: Goal,
    cost: int,
    beta: int,
    effort: int,
    largest: int,
) -> int:
    """Solve a guess's buckets, starting from `cost`, a floor that counts each one's bound.

    With less than the whole effort, the result is only a higher floor.

    largest: the work ends at the first bucket with more candidates.
    """
    cost = tighten(context, scratch, node, guess, buckets, goal, cost, beta)
    unsolved = 0
    for bucket in buckets[: len(buckets) if effort == _SHARES else 0]:
        unsolved += 0 if bucket.settled else bucket.size
    # Hints make traps of small buckets, which are the cheapest to search.
    is_small_first = context.mode != NORMAL and is_plain_losses(goal)
    for i in range(0 if effort == _SCANS else len(buckets)):
        bucket = buckets[len(buckets) - 1 - i if is_small_first else turn(goal, i, len(buckets))]
        if cost >= beta or bucket.size > largest:
            break
        if bucket.settled:
            continue
        bound, wanted = bucket.bound[goal.kind], beta - cost
        if effort == _SHARES and bucket.size >= context.share_at_size:
            # Over its share, as the larger ones are dearer; and enough to repay making a start.
            wanted = min(wanted, max(3 * wanted * bucket.size // unsolved, 1 + bucket.weight // 12))
        unsolved -= bucket.size
        below = child(context, scratch, node, guess, members(scratch, node, bucket))
        after = goal_after(context, node, goal, bucket.size)
        found = solve(context, scratch, below, after, bound + wanted, alone(context))
        bucket.bound[goal.kind], bucket.settled = found, found < bound + wanted
        cost += found - bound
    return cost


@kernel
def _small_size(context: Context, node: Node, lacking: int) -> int:
    """Return the size up to which buckets are searched for losses before their totals.

    lacking: how far the guess's bound on the total is below the cost to beat. The further, the more
        work a trap would spare. That says nothing of an opener, whose buckets are not yet scanned.
    """
    games = min(lacking, node.weight) * len(node.rows) // node.weight
    return max(context.small_size, games if node.made else 0)


@kernel
def _is_unbounded(beta: int) -> bool:
    """Is this INFINITE, less what has been spent on the way here?"""
    return beta > INFINITE // 2


@kernel
def _is_open_ended(goal: Goal, beta: int) -> bool:
    """Is there no cost to beat yet, but only conditions to meet?"""
    return _is_unbounded(beta) and not is_unconditional(goal)


@kernel
def _question(
    context: Context, scratch: Scratch, node: Node, goal: Goal, step: int, beta: int
) -> tuple[Goal, int]:
    """Return what `play` asks at a step, and the cost that fails it; a cost of 0 skips the step.

    The first steps are efforts that may refute a guess cheaply. Then come the cap, each limit, and
    the goal itself. Those go first where a limit is one or two guesses away, for then the count of
    buckets rules out nearly every guess.
    """
    targets, limit = scratch.targets[node.level], goal.first + step - _WHOLE - 2
    if step <= _WHOLE and (is_tight(goal) or (step < _WHOLE and goal.kind == LOSSES)):
        return goal, 0
    if step <= _SMALL:
        losses, cut = losses_at(goal.cap), 1
        if goal.cap == NO_LIMIT:
            losses, cut = losses_at(goal.first), targets[goal.first] + 1
        if _is_open_ended(goal, beta):  # No total fails, so only losses can.
            return losses, cut if step == _SMALL else 0
        if context.mode == NORMAL or losses.end <= 3 or not scratch.met_trap[node.level]:
            return goal, 0
        return (losses, cut) if step == _SMALL else (relaxed(goal), beta if node.made else 0)
    if step <= _WHOLE:
        # With no conditions. Most guesses fail here, and every goal shares the memo's answers.
        return relaxed(goal), 0 if step == _WHOLE and is_unconditional(goal) else beta
    if limit < goal.first:
        return losses_at(goal.cap), 0 if goal.cap == NO_LIMIT else 1
    if limit < goal.end:
        return Goal(LOSSES, goal.first, limit, goal.cap), targets[limit] + 1
    return goal, beta


@scalar_routine
def play(
    context: Context,
    scratch: Scratch,
    node: Node,
    guess: int,
    goal: Goal,
    beta: int,
    top_merit: int,
    hopeful: Longs,
) -> int:
    """Return the cost of the best tree that starts with this guess and meets the node's targets.

    top_merit: see `raise_large_buckets`; INFINITE if it is not known.
    hopeful: if the guess fails by its losses, others like it are ruled out here. It may be empty.
    """
    weight, targets = node.weight, scratch.targets[node.level]
    score, wins, buckets = split(context, scratch, node, guess)
    cost = guess_floor(goal, targets, weight, score, wins)
    if cost >= beta:
        return cost
    # The buckets' bounds on the total carry over from step to step.
    lacking = beta - cost if goal.kind == TOTAL and not _is_unbounded(beta) else 0
    total = cost + raise_large_buckets(context, scratch, node, guess, buckets, top_merit, lacking)
    if goal.kind == TOTAL and total >= beta:
        return INFINITE
    # One loop asks all the questions, because each call of `_add_up` is a copy of it.
    has_shares = len(buckets) > 1 and buckets[1].size >= context.share_at_size
    for step in range(_WHOLE + 3 + goal.end - goal.first):
        asked, cut = _question(context, scratch, node, goal, step, beta)
        if cut and (step != _SHARES or has_shares):
            cost = total if asked.kind == TOTAL else cost_floor(asked, weight, score, wins)
            largest = len(node.rows)
            if step == _SMALL and not _is_open_ended(goal, beta):
                largest = _small_size(context, node, beta - total)
            cost = _add_up(context, scratch, node, guess, buckets, asked, cost, cut, step, largest)
            if cost >= cut:
                scratch.met_trap[node.level] |= asked.kind == LOSSES
                if len(hopeful) and is_plain_losses(asked):
                    rule_out(context, scratch, node, guess, buckets, asked.end, cut, hopeful)
                return INFINITE
            if asked.kind == TOTAL:
                total = cost
    return cost


@kernel
def find_targets(context: Context, scratch: Scratch, node: Node, goal: Goal, guess: int) -> int:
    """Set the node's targets. Return a guess that meets them if they are tight, else `guess`."""
    for limit in range(goal.first, goal.end):
        part_goal = Goal(LOSSES, goal.first, limit, goal.cap)
        fewest = solve(context, scratch, node, part_goal, INFINITE, alone(context))
        scratch.targets[node.level, limit] = fewest
        known = recall(context.memo, goal_key(context, node.key, part_goal))
        if is_tight(goal) and known.exact:
            guess = known.guess
    return guess


@kernel
def _family_losses(context: Context, scratch: Scratch, node: Node, goal: Goal, beta: int) -> int:
    """Return the weight that the node's families would lose if each were alone.

    A tree for the node is also a tree for each family, and loses at least that much of it.
    """
    count, families = find_families(context, scratch, node, goal.end)
    lost = 0
    for family in families[:count]:
        if lost < beta:
            subset = part(context, node, members(scratch, node, family))
            lost += solve(context, scratch, subset, goal, beta - lost, alone(context))
    return lost


@kernel
def _lightest(node: Node) -> int:
    lightest = node.weight
    for row in node.rows:
        lightest = min(lightest, node.table.weights[row])
    return lightest


@kernel
def _any_loss(context: Context, scratch: Scratch, node: Node, goal: Goal, beta: int) -> int:
    """Do what `solve` does for losses, where any one reaches `beta`.

    Weights then make no difference, and without them scans are exact and traps rule out more.
    """
    key = goal_key(context, node.key, goal)
    known = recall(context.memo, key)
    if known.exact or known.bound >= beta:
        return known.bound
    counted = unweighted(context, scratch, node)
    lost = solve(context, scratch, counted, goal, 1, alone(context))
    if read_shared(context.signal, 0):
        return INFINITE
    known = recall(context.memo, goal_key(context, counted.key, goal))
    lost *= _lightest(node)
    if lost or known.exact:
        remember(context.memo, key, len(node.rows), Known(lost, lost == 0, known.guess))
    return lost


@scalar_routine
def _shortlist(
    context: Context, scratch: Scratch, node: Node, goal: Goal, beta: int
) -> tuple[Node, Longs, int]:
    """Return a node to work on, its guesses with floors below `beta`, and the top merit of any.

    The lowest floors come first.
    """
    need = score_needed(context, goal, scratch.targets[node.level], node, beta)
    guesses, count = scratch.guesses[node.level], collect_guesses(context, scratch, node, need)
    if worth_narrowing(context, node, goal, count) and not owns_table(node):
        depth, node = node.table.depth, narrow(context, scratch, node)
        if node.table.depth > depth:
            listed, count = count, 0
            for item in guesses[:listed]:
                guesses[count] = item
                count += scratch.stand_ins[depth, item & 0xFFFF] == item & 0xFFFF
    guesses, top_merit = guesses[:count], top_merit_of(guesses[:count], need)
    guesses = without_large_buckets(context, scratch, node, goal, guesses, top_merit, beta)
    sort_by_score(scratch.spare, guesses)
    return node, guesses[: context.width], top_merit


@scalar_routine
def solve(
    context: Context, scratch: Scratch, node: Node, goal: Goal, beta: int, shared: Shared
) -> int:
    """Return the least cost of a node.

    Threads that are given the same `shared` divide the work, and the result is its best once all
    of them have returned. Their caller sets the node's targets.
    """
    is_shared, has_traps = (
        len(shared.best) > 0,
        is_plain_losses(goal) and serves_parts(context, node),
    )
    if node.level >= LEVELS:
        write_shared(context.signal, 0, TOO_DEEP)
    if read_shared(context.signal, 0):
        return INFINITE
    if has_traps and not is_shared and node.weight > len(node.rows) and beta <= _lightest(node):
        return _any_loss(context, scratch, node, goal, beta)
    if has_traps and goal.end == 3 and len(node.rows) > 2 and not is_shared:
        return losses_in_three(context, scratch, node, beta)
    is_large = node.table.depth == 0 and len(node.rows) >= context.narrow_at_size
    if is_large and goal.kind == TOTAL and not is_tight(goal) and _is_unbounded(beta):
        node = narrow(context, scratch, node)
    known = assess(context, scratch, node, goal, beta)
    if read_shared(context.signal, 0):
        return INFINITE
    if is_shared and known.exact:
        lower_shared(shared.best, 0, known.bound << 16 | known.guess)
    if known.exact or known.bound >= beta:
        return known.bound
    scratch.tally[NODES] += 1

    lead, floor = known.guess, known.bound
    if not is_shared:
        lead = find_targets(context, scratch, node, goal, lead)
    if has_traps:
        floor = max(floor, _family_losses(context, scratch, node, goal, beta))
    best, guess = _try_guesses(context, scratch, node, goal, lead, floor, beta, shared)
    if read_shared(context.signal, 0):
        return INFINITE
    if is_shared:
        write_shared(shared.frontier, 0, best)
    else:
        key = goal_key(context, node.key, goal)
        remember(context.memo, key, len(node.rows), Known(best, best < beta, guess))
    return best


@kernel
def _try_guesses(
    context: Context,
    scratch: Scratch,
    node: Node,
    goal: Goal,
    lead: int,
    floor: int,
    beta: int,
    shared: Shared,
) -> tuple[int, int]:
    """Return the least cost below `beta` and its guess, or else `beta` and the lead.

    The lead goes first. It often meets the floor, and then no others are listed.
    """
    is_shared = len(shared.best) > 0
    # The tree will be chosen among a shared node's ties. Telling them apart costs least right now.
    slack = int(is_shared and goal.kind == TOTAL)
    best, best_guess, top_merit = beta, lead, INFINITE
    item, tried = lead, 0
    scratch.met_trap[node.level] = False
    guesses, hopeful = scratch.guesses[node.level][:0], scratch.hopeful[node.level][:0]
    while not read_shared(context.signal, 0):
        if is_shared:
            best = min(best, read_shared(shared.best, 0) >> 16)
            write_shared(shared.frontier, 0, floor)
        if floor >= best + slack * (tried > 0):
            break
        guess, to_beat = item & 0xFFFF, min(best + slack, INFINITE)
        is_new = tried == 0 or (guess != lead and not is_ruled_out(node, hopeful, guess))
        is_open = is_new and _claim(shared, guess)
        if is_open and tried:
            is_open = not has_ruinous_bucket(context, scratch, node, goal, item, top_merit, to_beat)
        if is_open:
            cost = play(context, scratch, node, guess, goal, to_beat, top_merit, hopeful)
            if read_shared(context.signal, 0):
                break
            if is_shared and cost < to_beat:
                write_shared(shared.claims, guess, -1 - cost)
                lower_shared(shared.best, 0, cost << 16 | guess)
            if cost < best:
                best, best_guess = cost, guess
        if tried == 0 and best > floor:
            to_beat = min(best + slack, INFINITE)
            node, guesses, top_merit = _shortlist(context, scratch, node, goal, to_beat)
            for word in range(len(shared.stand_ins) if slack and node.table.depth else 0):
                shared.stand_ins[word] = scratch.stand_ins[0, word]
            if serves_parts(context, node) and (goal.kind == LOSSES or not is_unconditional(goal)):
                hopeful = hope_for(scratch, node, guesses)
        if tried == len(guesses):
            break
        item = guesses[tried]
        floor = max(floor, merit_floor(goal, node, item >> 16))
        tried += 1
    return best, best_guess
