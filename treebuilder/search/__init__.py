"""The search for a tree, exact or greedy. Importing this loads nothing heavy."""

from collections.abc import Sequence
from contextlib import closing
from typing import TYPE_CHECKING

from treebuilder.game.game import Game
from treebuilder.running import Budget, Stopped
from treebuilder.search.problem import Problem
from treebuilder.tree.tree import Tree

if TYPE_CHECKING:
    from treebuilder.search.engine import Engine, Tuning

_DRAFTS_OVERRUN = 0.05  # The share by which the last drafts may pass it on long lists.


def build_tree(
    problem: Problem, budget: Budget, engine: "Engine | None" = None, tuning: "Tuning | None" = None
) -> Tree:
    """Return the problem's tree, or the best one found within the budget.

    engine: one for the same lists and rules, to share its table and what it has learned.
    tuning: for the engine that is made if none is given.
    """
    from treebuilder.search.engine import Tuning
    from treebuilder.search.unsearched import unsearched_tree

    if engine is not None:
        return _searched(problem, budget, engine)
    try:
        engine = engine_in_time(problem.game, budget, tuning or Tuning())
    except Stopped:
        return unsearched_tree(problem)
    with closing(engine):
        return _searched(problem, budget, engine)


def _searched(problem: Problem, budget: Budget, engine: "Engine") -> Tree:
    if problem.objective.is_exact:
        from treebuilder.search.exact import ExactSearch

        return ExactSearch(problem, budget, engine).run()
    from treebuilder.search.greedy import GreedySearch

    return GreedySearch(problem, budget, engine).run()


def engine_in_time(
    game: Game, budget: Budget, tuning: "Tuning", candidates: Sequence[str] | None = None
) -> "Engine":
    """Make an engine, and keep back from the budget what it takes to finish a tree cut short.

    Raise Stopped if that leaves no time for the pattern table.
    """
    from treebuilder.search.engine import Engine

    finishing = len(candidates or game.answers) * tuning.finishing_seconds
    budget.reserve = max(0.0, finishing - tuning.unnoticed_seconds)
    # Drafts take as long again as the reserve.
    seconds = max(tuning.unnoticed_seconds, budget.left - budget.reserve)
    engine = Engine(game, budget, candidates=candidates, tuning=tuning, table_seconds=seconds)
    if budget.reserve:
        engine.for_drafts = Budget(budget.left + budget.seconds * _DRAFTS_OVERRUN)
    return engine
