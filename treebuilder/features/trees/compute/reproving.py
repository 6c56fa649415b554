"""Repeating the search that a tree's file says was made."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace

from treebuilder.errors import UndecidedError, VerificationError
from treebuilder.running import Budget
from treebuilder.search import build_tree
from treebuilder.search.engine import Engine
from treebuilder.search.objectives.order import Order
from treebuilder.search.problem import Problem
from treebuilder.tree.figures import by_weight
from treebuilder.tree.tree import Tree


def reprove(tree: Tree, problem: Problem, budget: Budget) -> None:
    """Raise VerificationError unless the tree is as good as the problem's optimum."""
    ours, optima = _figures(tree, problem.order), []
    with closing(Engine(problem.game, budget)) as engine:
        for reading in _readings(tree, problem):
            best = build_tree(reading, budget, engine)
            if not best.proven:
                raise UndecidedError(
                    f"undecided after {budget.seconds:g} s: the new search did not finish; "
                    "raise the time limit"
                )
            optima.append(_figures(best, problem.order))
            if optima[-1] == ours:
                return
    name = next(name for name in ours if ours[name] != optima[0][name])
    raise VerificationError(
        f"the tree is not optimal for the objective {problem.objective.name}: "
        f"{name} is {ours[name]:,}, and a new search gives {optima[0][name]:,}"
    )


def _readings(tree: Tree, problem: Problem) -> Iterator[Problem]:
    """Yield the problems that the tree may be the answer to: a file does not record `no_losses`."""
    yield problem
    if not tree.summary.lost and problem.objective.wins_by:
        yield replace(problem, no_losses=True)


def _figures(tree: Tree, order: Order) -> dict[str, int]:
    """Return what the order judges a tree by, the most important first."""
    won = by_weight(tree.summary)
    unit = "weight" if tree.summary.weighted else "number of games"
    figures = {"its worst case": tree.summary.worst} if order.seeks_cap else {}
    for limit in order.limits:
        figures[f"the {unit} not won by guess {limit}"] = sum(won.distribution[limit:])
    return figures | {"its total": won.total}
