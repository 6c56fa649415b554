"""Checking a tree's claim to be optimal.

The checker and the search are imported only where they are used, as they take a while to load.
"""

from dataclasses import replace

from treebuilder.errors import InputError
from treebuilder.files import StrPath
from treebuilder.running import Budget
from treebuilder.search.objectives import DEFAULT, objective_named
from treebuilder.search.problem import Problem
from treebuilder.tree.figures import by_weight
from treebuilder.tree.tree import Source, Tree, game_of


def check_certifiable(objective: str | None) -> None:
    """Refuse an objective that certificates do not cover."""
    if objective not in (None, DEFAULT.name):
        raise InputError(f"certificates cover only the objective {DEFAULT.name}, not {objective}")


def certified(tree: Tree, path: StrPath, budget: Budget) -> Tree:
    """Return the tree as proven, if the certificate shows that its total is the least."""
    from treebuilder.proof.matching import check_total

    tree = _as_optimal(tree, "certified")
    check_certifiable(tree.objective)
    if tree.summary.lost:
        raise InputError("a certificate covers only trees that win every game; try --reprove")
    total = by_weight(tree.summary).total
    return replace(tree, best_of=check_total(game_of(tree), total, path, budget))


def reproved(tree: Tree, budget: Budget) -> Tree:
    """Return the tree as proven, if a new search finds none better."""
    from treebuilder.features.trees.compute.reproving import reprove

    tree = _as_optimal(tree, "reproved")
    reprove(tree, Problem(game_of(tree), objective_named(tree.objective)), budget)
    return tree


def _as_optimal(tree: Tree, source: Source) -> Tree:
    """Return the tree as it stands if a check succeeds.

    One that names no exact objective is held to `average`, and an imported one to its opener.
    """
    game = game_of(tree)
    return replace(
        tree,
        _game=replace(game, fixed=(tree.root.guess,)) if tree.status == "imported" else game,
        objective=DEFAULT.name if tree.lower_bound is None else tree.objective,
        status="proven",
        lower_bound=by_weight(tree.summary).total,
        endgame=None,
        _source=source,
    )
