"""The ways into the exact search from Python. A position is the words played and the candidates."""

from treebuilder.search.kernels.arrays import Ids, Longs
from treebuilder.search.kernels.bounds import FEW, assess, merit_floor, score_needed
from treebuilder.search.kernels.goals import (
    deepest,
    goal_at,
    goal_key,
    is_unconditional,
    losses_at,
    simplified,
)
from treebuilder.search.kernels.memo import recall
from treebuilder.search.kernels.narrow import narrow, worth_narrowing
from treebuilder.search.kernels.scan import collect_guesses, sort_by_score, top_merit_of
from treebuilder.search.kernels.solve import alone, find_targets, play, solve
from treebuilder.search.kernels.split import first_weight, part, playable, root, unweighted
from treebuilder.search.kernels.state import (
    INFINITE,
    LOSSES,
    NO_LIMIT,
    NO_WORD,
    TOTAL,
    UNKNOWN,
    Context,
    Goal,
    Node,
    Scratch,
    Shared,
)
from treebuilder.search.kernels.traps import is_ruled_out, serves_parts, start_hoping
from treebuilder.search.native.calls import entry, kernel
from treebuilder.search.native.machine import read_shared

# A suggestion must be quick, so more than LARGE candidates are judged by a sample.
LARGE = 500
SAMPLE = 120


@entry
def search(
    context: Context,
    scratch: Scratch,
    played: Ids,
    rows: Ids,
    goal: Goal,
    beta: int,
    shared: Shared,
) -> int:
    """Return the least cost of a position; see `solve`."""
    node = root(context, scratch, played, rows)
    return solve(context, scratch, node, goal_at(context, node, goal), beta, shared)


@entry
def price(
    context: Context, scratch: Scratch, played: Ids, rows: Ids, guess: int, goal: Goal, beta: int
) -> int:
    """Return the least cost of a position if this guess, which may tell nothing, is played."""
    node = root(context, scratch, played, rows)
    top_merit = INFINITE
    if len(rows) > len(scratch.seen):
        # The losses in two guesses give the top score, and the memo keeps them for other calls.
        missed = assess(context, scratch, node, losses_at(2), INFINITE).bound
        top_merit = node.weight - missed + first_weight(node)
    scratch.met_trap[node.level] = len(rows) > LARGE  # Among so many, one is likely.
    goal = simplified(goal, 1 + deepest(context, node.made + 1, len(rows)))
    return play(context, scratch, node, guess, goal, beta, top_merit, context.signal[:0])


@entry
def floor(context: Context, scratch: Scratch, played: Ids, rows: Ids, goal: Goal) -> int:
    """Return a lower bound on a position's cost without searching."""
    node = root(context, scratch, played, rows)
    return assess(context, scratch, node, goal_at(context, node, goal), INFINITE).bound


@entry
def list_optimal(
    context: Context, scratch: Scratch, played: Ids, rows: Ids, goal: Goal, cost: int, found: Ids
) -> int:
    """Fill `found` with guesses that meet the goal within `cost`, and return how many there are.

    They come in order of preference. The caller sets the node's targets, unless `cost` is UNKNOWN:
    then both are the optimum.
    """
    node = root(context, scratch, played, rows)
    goal = goal_at(context, node, goal)
    if cost == UNKNOWN:
        cost = solve(context, scratch, node, goal, INFINITE, alone(context))
        find_targets(context, scratch, node, goal, NO_WORD)
    scratch.met_trap[node.level] = False
    for word in range(len(scratch.refuted)):
        scratch.refuted[word] = False
    guesses, hopeful = scratch.guesses[node.level], scratch.hopeful[node.level][:0]
    if len(found) == 1 and len(rows) < context.narrow_at_size:
        candidates = playable(context, node)
        for i in range(len(candidates)):
            guesses[i] = _by_preference(context, candidates[i], True)
        sort_by_score(scratch.spare, guesses[: len(candidates)])
        for item in guesses[: len(candidates)]:
            guess = item & 0xFFFF
            is_first_choice = context.preference[guess] < len(context.preference)
            if is_first_choice and _achieves(
                context, scratch, node, guess, goal, cost, INFINITE, hopeful
            ):
                found[0] = guess  # Most nodes end here, with no scan.
                return 1
    need = score_needed(context, goal, scratch.targets[node.level], node, cost + 1)
    listed = collect_guesses(context, scratch, node, need)
    top_merit, kept = top_merit_of(guesses[:listed], need), 0
    n_candidates = len(playable(context, node))
    for i in range(listed):
        if merit_floor(goal, node, guesses[i] >> 16) <= cost:
            guesses[kept] = _by_preference(context, guesses[i] & 0xFFFF, i < n_candidates)
            kept += 1
    sort_by_score(scratch.spare, guesses[:kept])
    if worth_narrowing(context, node, goal, listed):
        node = narrow(context, scratch, node)
    stand_ins = scratch.stand_ins[0] if node.table.depth else context.full.words
    if serves_parts(context, node):
        hopeful = start_hoping(scratch, node)

    count = 0
    for item in guesses[:kept]:
        if count == len(found) or read_shared(context.signal, 0):
            break
        # The stand-in's buckets are in the memo already, and if it falls short so does this.
        guess, stand_in = item & 0xFFFF, stand_ins[item & 0xFFFF]
        if is_ruled_out(node, hopeful, stand_in):
            continue
        if _achieves(context, scratch, node, stand_in, goal, cost, top_merit, hopeful) and (
            guess == stand_in
            or _achieves(context, scratch, node, guess, goal, cost, top_merit, hopeful)
        ):
            found[count] = guess
            count += 1
    return count


@entry
def list_contenders(
    context: Context, scratch: Scratch, rows: Ids, shared: Shared, found: Ids
) -> int:
    """Once a search is over, fill `found` with the words whose stand-ins tied for its best.

    They come in order of preference. Return how many there are.
    """
    tie, items, count = -1 - (shared.best[0] >> 16), scratch.ranked, 0
    for word in range(len(shared.stand_ins)):
        stand_in = shared.stand_ins[word]
        if stand_in != NO_WORD and shared.claims[stand_in] == tie:
            is_candidate = False
            for row in rows:
                is_candidate |= row == word
            items[count] = _by_preference(context, word, is_candidate)
            count += 1
    sort_by_score(scratch.spare, items[:count])
    for i in range(count):
        found[i] = items[i] & 0xFFFF
    return count


@kernel
def _by_preference(context: Context, guess: int, is_candidate: bool) -> int:
    """Return an item that `sort_by_score` puts in the order of `scoring.preferred_first`."""
    words = len(context.preference)
    return 4 * words - int(context.preference[guess]) - (0 if is_candidate else words) << 16 | guess


@kernel
def _achieves(
    context: Context,
    scratch: Scratch,
    node: Node,
    guess: int,
    goal: Goal,
    cost: int,
    top_merit: int,
    hopeful: Longs,
) -> bool:
    if not scratch.refuted[guess]:
        scratch.refuted[guess] = (
            play(context, scratch, node, guess, goal, cost + 1, top_merit, hopeful) > cost
        )
    return not scratch.refuted[guess]


@entry
def suggest(context: Context, scratch: Scratch, played: Ids, rows: Ids, goal: Goal) -> int:
    """Return, without searching, the guess that the memo knows best, or else the sharpest."""
    node = root(context, scratch, played, rows)
    goal = goal_at(context, node, goal)
    # The goal itself, then its conditions from the last to the first, and then its cap.
    for limit in range(goal.end, goal.first - 2, -1):
        asked = Goal(LOSSES, goal.first, limit, goal.cap) if limit < goal.end else goal
        if limit < goal.first:
            asked = Goal(LOSSES, goal.cap, goal.cap, NO_LIMIT)
        known = recall(context.memo, goal_key(context, node.key, asked))
        if known.exact:
            return known.guess
        if asked.kind == LOSSES and is_unconditional(asked):
            # `_any_loss` searched without weights, and stored nothing for the last few candidates.
            counted = unweighted(context, scratch, node)
            known = recall(context.memo, goal_key(context, counted.key, asked))
            if asked.end == 2 and len(rows) <= FEW and node.weight > len(rows):
                known = assess(context, scratch, node, asked, INFINITE)
            if known.exact and known.bound == 0:
                return known.guess
    if len(rows) > LARGE:
        sample = scratch.rows[node.level + 1][:SAMPLE]
        for i in range(SAMPLE):
            sample[i] = rows[i * len(rows) // SAMPLE]
        node = part(context, node, sample)
    return assess(
        context, scratch, node, Goal(TOTAL, goal.first, goal.end, NO_LIMIT), INFINITE
    ).guess
