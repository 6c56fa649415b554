"""The ways into the search from Python. A position is the words played and the candidates."""

import numpy as np

from treebuilder.search.kernels.bounds import (
    assess,
    buckets_needed,
    goal_key,
    simplified,
    total_floor,
)
from treebuilder.search.kernels.jit import entry, routine
from treebuilder.search.kernels.machine import read_shared
from treebuilder.search.kernels.memo import mix, recall
from treebuilder.search.kernels.narrow import narrow
from treebuilder.search.kernels.scan import collect_guesses
from treebuilder.search.kernels.solve import play, solve
from treebuilder.search.kernels.split import child
from treebuilder.search.kernels.state import (
    LOSSES,
    NO_LIMIT,
    NO_WORD,
    TOTAL,
    Board,
    Context,
    Goal,
    Ids,
    Key,
    Node,
    Scratch,
)


@routine
def _root(context: Context, scratch: Scratch, played: Ids, rows: Ids) -> Node:
    key = Key(0, 0)
    for row in rows:
        key = mix(key, context.word_keys[row])
    node = Node(context.full, rows, context.pool, Key(0, 0), key, 0)
    for guess in played:
        node = child(context, scratch, node, guess, rows)
    return node


@entry
def search(
    context: Context, scratch: Scratch, played: Ids, rows: Ids, goal: Goal, beta: int, board: Board
) -> int:
    """Return the least cost of a position; see `solve`."""
    node = _root(context, scratch, played, rows)
    return solve(context, scratch, node, simplified(goal, len(rows)), beta, board)


@routine
def _achieves(
    context: Context, scratch: Scratch, node: Node, guess: int, goal: Goal, total: int
) -> bool:
    if not scratch.refuted[guess]:
        scratch.refuted[guess] = play(context, scratch, node, guess, goal, total + 1) > total
    return not scratch.refuted[guess]


@entry
def next_optimal(
    context: Context, scratch: Scratch, played: Ids, rows: Ids, goal: Goal, total: int, after: int
) -> int:
    """Return the most preferred guess that meets the goal within `total`, or NO_WORD.

    after: go on from behind this guess; NO_WORD starts at the beginning.
    """
    node = _root(context, scratch, played, rows)
    goal = simplified(goal, len(rows))
    count = collect_guesses(scratch, node, buckets_needed(goal, len(rows), total + 1))
    if count >= context.narrow_at_guesses:
        node = narrow(context, scratch, node)
    stand_ins = scratch.stand_ins[0] if node.table.depth else context.full.words
    for word in range(len(scratch.refuted)):
        scratch.refuted[word] = False
    skipping = after != NO_WORD
    for item in scratch.guesses[node.level][:count]:
        guess = int(item & 0xFFFF)
        if skipping:
            skipping = guess != after
        elif total_floor(len(rows), item >> 16, 0) <= total:
            # The stand-in's buckets are in the memo already, and if it falls short so does this.
            stand_in = int(np.int64(stand_ins[guess]))
            if _achieves(context, scratch, node, stand_in, goal, total) and (
                guess == stand_in or _achieves(context, scratch, node, guess, goal, total)
            ):
                return guess
            if read_shared(context.signal, 0):
                break
    return NO_WORD


@entry
def suggest(context: Context, scratch: Scratch, played: Ids, rows: Ids, left: int) -> int:
    """Return, without searching, the best guess in the memo, or else the sharpest."""
    node = _root(context, scratch, played, rows)
    for goal in simplified(Goal(TOTAL, left, 0), len(rows)), Goal(LOSSES, left, 0):
        known = recall(context.memo, goal_key(context, node.key, goal))
        if known.exact:
            return known.guess
    return assess(context, scratch, node, Goal(TOTAL, NO_LIMIT, 0)).guess
