"""The search for a tree, exact or greedy. Importing this loads nothing heavy."""

from contextlib import closing
from typing import TYPE_CHECKING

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
    from treebuilder.search.engine import Engine, Tuning
    from treebuilder.search.exact import ExactSearch
    from treebuilder.search.greedy import GreedySearch
    from treebuilder.search.unsearched import unsearched_tree

    search = ExactSearch if problem.objective.is_exact else GreedySearch
    if engine is not None:
        return search(problem, budget, engine).run()
    tuning = tuning or Tuning()
    finishing = len(problem.game.answers) * tuning.finishing_seconds
    budget.reserve = max(0.0, finishing - tuning.unnoticed_seconds)
    # Drafts take as long again as the reserve.
    table_seconds = max(tuning.unnoticed_seconds, budget.left - budget.reserve)
    try:
        engine = Engine(problem.game, budget, tuning=tuning, table_seconds=table_seconds)
    except Stopped:
        return unsearched_tree(problem)
    if budget.reserve:
        engine.for_drafts = Budget(budget.left + budget.seconds * _DRAFTS_OVERRUN)
    with closing(engine):
        return search(problem, budget, engine).run()
