"""Scoring guesses by the weights of their buckets."""

import numpy as np

from treebuilder.search.kernels.arrays import (
    Codes,
    Floats,
    Ids,
)
from treebuilder.search.kernels.goals import waits_left
from treebuilder.search.kernels.split import playable, root
from treebuilder.search.kernels.state import BLOCK, Context, Node, Scratch
from treebuilder.search.native.calls import entry, kernel
from treebuilder.search.native.machine import lowest_bit

# Which guesses to score. CONTENDERS leaves out the pool if a candidate tells all the candidates
# apart, as nothing can beat that. Only EVERY_GUESS takes in those that wait for the free guess.
EVERY_GUESS, CONTENDERS, CANDIDATES = range(3)


# A table of costs has every weight below 2**KNOT_BITS, and then those with that many leading bits.
KNOT_BITS = 16


@kernel
def cost_at(costs: Floats, weight: int) -> float:
    """Return a bucket's cost from a table of them, by a straight line between two knots."""
    if weight < 1 << KNOT_BITS:
        return float(costs[weight])
    shift = 1
    while weight >> shift >= 1 << KNOT_BITS:
        shift += 1
    knot, beyond = (shift << KNOT_BITS - 1) + (weight >> shift), weight & (1 << shift) - 1
    return float(costs[knot] + (costs[knot + 1] - costs[knot]) * beyond / (1 << shift))


@entry
def score_guesses(
    context: Context,
    scratch: Scratch,
    played: Ids,
    rows: Ids,
    bucket_costs: Floats,
    worst_only: bool,
    among: int,
    first_block: int,
    end_block: int,
    scores: Floats,
) -> None:
    """Score the playable words of some blocks: the sum, or the largest, of their buckets' costs."""
    node = root(context, scratch, played, rows)
    patterns = node.table.patterns
    may_wait = among == EVERY_GUESS and len(rows) > 2 and waits_left(context, node.made) > 0
    for row in playable(context, node):
        if not first_block <= row // BLOCK < end_block:
            continue
        scores[row], buckets = _score(scratch, node, patterns[row:], bucket_costs, worst_only)
        if among == CONTENDERS and buckets == len(rows):
            among = CANDIDATES
    for block in range(first_block, 0 if among == CANDIDATES else min(end_block, len(node.legal))):
        mask = node.legal[block]
        while mask:
            lane = lowest_bit(mask)
            mask ^= 1 << lane
            word = block * BLOCK + lane
            score, buckets = _score(scratch, node, patterns[word:], bucket_costs, worst_only)
            if buckets > 1 or may_wait:
                scores[word] = score


@kernel
def _score(
    scratch: Scratch, node: Node, patterns: Codes, bucket_costs: Floats, worst_only: bool
) -> tuple[float, int]:
    """Return the score and buckets of the guess in the first column."""
    sizes, distinct = scratch.sizes, scratch.spare[0]
    count = 0
    for row in node.rows:
        code = patterns[row * node.table.stride]
        distinct[count] = code
        count += sizes[code] == 0
        sizes[code] += node.table.weights[row]
    total, worst = 0.0, -np.inf
    for code in distinct[:count]:
        cost = cost_at(bucket_costs, sizes[code])
        total, worst = total + cost, max(worst, cost)
        sizes[code] = 0
    return worst if worst_only else total, count
