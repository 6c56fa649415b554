"""Scoring guesses by the sizes of their buckets."""

import numpy as np

from treebuilder.search.kernels.arrays import (
    Codes,
    Floats,
    Ids,
)
from treebuilder.search.kernels.machine import lowest_bit
from treebuilder.search.kernels.split import root
from treebuilder.search.kernels.state import BLOCK, Context, Node, Scratch
from treebuilder.search.native.calls import entry, kernel

# Which guesses to score. CONTENDERS leaves out the pool if a candidate tells all the candidates
# apart, as nothing can beat that.
EVERY_GUESS, CONTENDERS, CANDIDATES = range(3)


@entry
def score_guesses(
    context: Context,
    scratch: Scratch,
    played: Ids,
    rows: Ids,
    bucket_costs: Floats,
    worst_only: bool,
    among: int,
    scores: Floats,
) -> None:
    """Write each playable word's score: the sum, or the largest, of `bucket_costs[size]`."""
    node = root(context, scratch, played, rows)
    patterns = node.table.patterns
    for row in rows:
        scores[row], buckets = _score(scratch, node, patterns[row:], bucket_costs, worst_only)
        if among == CONTENDERS and buckets == len(rows):
            among = CANDIDATES
    for block in range(0 if among == CANDIDATES else len(node.legal)):
        mask = node.legal[block]
        while mask:
            lane = lowest_bit(mask)
            mask ^= 1 << lane
            word = block * BLOCK + lane
            score, buckets = _score(scratch, node, patterns[word:], bucket_costs, worst_only)
            if buckets > 1:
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
        sizes[code] += 1
    total, worst = 0.0, -np.inf
    for code in distinct[:count]:
        total += bucket_costs[sizes[code]]
        worst = max(worst, bucket_costs[sizes[code]])
        sizes[code] = 0
    return worst if worst_only else total, count
