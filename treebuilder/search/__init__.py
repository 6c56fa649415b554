"""The search for a tree, exact or greedy. Importing this loads nothing heavy."""

from typing import TYPE_CHECKING

from treebuilder.running import Budget
from treebuilder.search.problem import Problem
from treebuilder.tree.tree import Tree

if TYPE_CHECKING:
    from treebuilder.search.engine import Engine


def build_tree(problem: Problem, budget: Budget, engine: "Engine | None" = None) -> Tree:
    """Return the problem's tree, or the best one found within the budget.

    engine: one for the same lists and rules, to share its table and what it has learned.
    """
    from treebuilder.search.engine import Engine
    from treebuilder.search.exact import ExactSearch
    from treebuilder.search.greedy import GreedySearch

    if engine is None:
        engine = Engine(problem.game, budget)
        budget.restart()
    search = ExactSearch if problem.objective.is_exact else GreedySearch
    return search(problem, budget, engine).run()
