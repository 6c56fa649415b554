"""How the scores of all openings are spread."""

from itertools import combinations
from math import comb

import numpy as np

from treebuilder.analysis.openings.score import Score
from treebuilder.analysis.openings.spelling import Chosen, Numbers

_DRAWS = 2000  # Of all an opening's words but the last.
_ENDINGS = 25  # Last words for each draw: they cost far less.


def spread(score: Score, lead: Chosen, pool: Numbers, free: int) -> tuple[list[float], bool]:
    """Return the scores of the lead with `free` more words, and whether they are only a sample."""
    is_sample = comb(len(pool), free - 1) > _DRAWS or (free > 1 and len(pool) > _DRAWS // 2)
    values = [np.zeros(0, np.int64)]
    if is_sample:
        random = np.random.default_rng(0)
        for _ in range(_DRAWS):
            words = random.choice(pool, min(len(pool), free - 1 + _ENDINGS), replace=False)
            values.append(score.each(lead + tuple(words[: free - 1].tolist()), words[free - 1 :]))
    else:
        for picked in combinations(pool.tolist(), free - 1):
            values.append(score.each(lead + picked, pool[pool > max(picked, default=-1)]))
    return (np.concatenate(values) / score.unit).tolist(), is_sample
