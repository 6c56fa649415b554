"""The search for a tree, exact or greedy. Importing this loads nothing heavy."""

from contextlib import closing
from typing import TYPE_CHECKING

from treebuilder.running import Budget, Stopped
from treebuilder.search.problem import Problem
from treebuilder.tree.tree import Tree

if TYPE_CHECKING:
    from treebuilder.search.engine import Engine

_SECONDS_AN_ANSWER = 60e-6  # To finish a tree that is cut short, and to replay it.
_UNNOTICED = 0.5  # Seconds by which a time limit may be passed.
_DRAFTS_OVERRUN = 0.05  # The share by which the last drafts may pass it on long lists.


def build_tree(problem: Problem, budget: Budget, engine: "Engine | None" = None) -> Tree:
    """Return the problem's tree, or the best one found within the budget.

    engine: one for the same lists and rules, to share its table and what it has learned.
    """
    from treebuilder.search.engine import Engine
    from treebuilder.search.exact import ExactSearch
    from treebuilder.search.greedy import GreedySearch
    from treebuilder.search.unsearched import unsearched_tree

    search = ExactSearch if problem.objective.is_exact else GreedySearch
    if engine is not None:
        return search(problem, budget, engine).run()
    budget.reserve = max(0.0, len(problem.game.answers) * _SECONDS_AN_ANSWER - _UNNOTICED)
    table_seconds = max(_UNNOTICED, budget.left - budget.reserve)  # Drafts take as long again.
    try:
        engine = Engine(problem.game, budget, table_seconds=table_seconds)
    except Stopped:
        return unsearched_tree(problem)
    if budget.reserve:
        engine.for_drafts = Budget(budget.left + budget.seconds * _DRAFTS_OVERRUN)
    with closing(engine):
        return search(problem, budget, engine).run()
