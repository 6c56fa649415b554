"""The best guesses of a position by a greedy metric, each played out by the same metric."""

from collections.abc import Sequence
from itertools import takewhile

import numpy as np

from treebuilder.analysis.advice.spot import Spot, Verdict
from treebuilder.game.game import Game
from treebuilder.game.lists import WordLists
from treebuilder.results.advice import Suggestion
from treebuilder.running import Budget
from treebuilder.search import build_tree
from treebuilder.search.greedy import TIE
from treebuilder.search.objectives.objective import GreedyObjective
from treebuilder.search.problem import Problem

ALWAYS_LISTED = 5  # Even a tree that is cut short takes time, so later ones are left out.
SHARE = 0.85  # Of the time. The rest is for finishing the trees that are cut short.


def rank(spot: Spot, top: int, tries: Sequence[int]) -> Verdict:
    """Return the `top` guesses and the `tries`. Time can cut their trees short."""
    best = _best(spot, top)
    budget = spot.budget.share(SHARE)
    played_out = {
        guess: _play_out(spot, guess, budget)
        for guess in dict.fromkeys([best[0], *tries, *best])
        if budget.left or guess in tries or guess in best[:ALWAYS_LISTED]
    }
    return Verdict(
        tuple(played_out[guess] for guess in takewhile(played_out.__contains__, best)),
        tuple(played_out[guess] for guess in tries),
        "greedy",
    )


def _best(spot: Spot, top: int) -> list[int]:
    """Choose as a greedy tree does, again and again: a candidate if one ties, then the alphabet."""
    assert isinstance(spot.problem.objective, GreedyObjective)
    scores, best = spot.engine.scores(spot.position, spot.problem.objective), list[int]()
    while len(best) < top and np.isfinite(lowest := scores.min()):
        ties = np.flatnonzero(scores <= lowest + TIE * spot.position.size).tolist()
        best += spot.engine.preferred_first(spot.position, ties, alphabetical=True)
        scores[ties] = np.inf
    return best[:top]


def _play_out(spot: Spot, guess: int, budget: Budget) -> Suggestion:
    lists = spot.game.lists
    own = WordLists(spot.words[: spot.position.size], lists.guesses, name=lists.name)
    others = (*lists.answers, *lists.excluded)
    own = WordLists([*own.answers, *others], own.guesses, excluded=set(others) - set(own.answers))
    game = Game(own, spot.game.rules, spot.moves, (spot.words[guess],))
    tree = build_tree(Problem(game, spot.problem.objective), budget, spot.engine)
    return spot.suggestion(guess, tree.summary.distribution[len(spot.moves) :], tree.status)
