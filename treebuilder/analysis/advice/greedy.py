"""The best guesses of a position by a greedy metric, each played out by the same metric."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

import numpy as np

from treebuilder.analysis.advice.effort import Effort
from treebuilder.analysis.advice.spot import Spot, Verdict
from treebuilder.results.advice import Suggestion
from treebuilder.search.greedy import TIE, GreedySearch
from treebuilder.search.objectives import METRICS

ALWAYS_LISTED = 5  # Even a tree that is cut short takes time, so later ones are left out.
SHARE = 0.85  # Of the time. The rest is for finishing the trees that are cut short.


def rank(spot: Spot, objective: str, top: int, tries: Sequence[int], effort: Effort) -> Verdict:
    """Return the `top` guesses and the `tries`. Time can cut their trees short."""
    best = _best(spot, objective, top)
    effort = effort.share(SHARE)
    played_out = {
        guess: _play_out(spot, objective, guess, effort)
        for guess in dict.fromkeys([best[0], *tries, *best])
        if effort.left or guess in tries or guess in best[:ALWAYS_LISTED]
    }
    return Verdict(
        tuple(played_out[guess] for guess in takewhile(played_out.__contains__, best)),
        tuple(played_out[guess] for guess in tries),
        "greedy",
    )


def _best(spot: Spot, objective: str, top: int) -> list[int]:
    """Choose as a greedy tree does, again and again: a candidate if one ties, then the alphabet."""
    scores, best = spot.engine.scores(spot.position, METRICS[objective]), list[int]()
    while len(best) < top and np.isfinite(lowest := scores.min()):
        ties = np.flatnonzero(scores <= lowest + TIE * spot.position.size).tolist()
        best += sorted(ties, key=lambda guess: (not spot.is_candidate(guess), spot.words[guess]))
        scores[ties] = np.inf
    return best[:top]


def _play_out(spot: Spot, objective: str, guess: int, effort: Effort) -> Suggestion:
    game = replace(spot.game, after=spot.moves, fixed=(spot.words[guess],))
    tree = GreedySearch(game, objective, time_limit=effort.left, engine=spot.engine).run()
    return spot.suggestion(guess, tree.summary.distribution[len(spot.moves) :], tree.status)
