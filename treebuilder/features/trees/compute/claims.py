"""Checking a tree's claim to be optimal.

The checker and the search are imported only where they are used, as they take a while to load.
"""

from contextlib import closing
from dataclasses import replace

from treebuilder.errors import InputError, UndecidedError, VerificationError
from treebuilder.files import StrPath
from treebuilder.running import Budget
from treebuilder.search import build_tree
from treebuilder.search.objectives import DEFAULT, objective_named
from treebuilder.search.objectives.order import Order
from treebuilder.search.problem import Problem
from treebuilder.tree.figures import by_weight
from treebuilder.tree.tree import Source, Tree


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
    return replace(tree, best_of=check_total(tree.game, total, path, budget))


def reproved(tree: Tree, budget: Budget) -> Tree:
    """Return the tree as proven, if a new search finds none better."""
    from treebuilder.search.engine import Engine

    tree = _as_optimal(tree, "reproved")
    problem = Problem(tree.game, objective_named(tree.objective))
    readings = [problem]
    if not tree.summary.lost and problem.objective.wins_by:  # A file does not record `no_losses`.
        readings.append(replace(problem, no_losses=True))
    ours, optima = _figures(tree, problem.order), []
    with closing(Engine(problem.game, budget)) as engine:
        for reading in readings:
            best = build_tree(reading, budget, engine)
            if not best.proven:
                raise UndecidedError(
                    f"undecided after {budget.seconds:g} s: the new search did not finish; "
                    "raise the time limit"
                )
            optima.append(_figures(best, problem.order))
            if optima[-1] == ours:
                return tree
    name = next(name for name in ours if ours[name] != optima[0][name])
    raise VerificationError(
        f"the tree is not optimal for the objective {tree.objective}: "
        f"{name} is {ours[name]:,.12g}, and a new search gives {optima[0][name]:,.12g}"
    )


def _figures(tree: Tree, order: Order) -> dict[str, float]:
    """Return what the order judges a tree by, the most important first."""
    won, is_weighted = by_weight(tree.summary), bool(tree.summary.weighted)
    unit, whole = ("share", won.weight) if is_weighted else ("number", 1)
    figures: dict[str, float] = {"its worst case": tree.summary.worst} if order.seeks_cap else {}
    for limit in order.limits:
        late = sum(won.distribution[limit:])
        figures[f"the {unit} of games not won by guess {limit}"] = late / whole
    return figures | {"its mean" if is_weighted else "its total": won.total / whole}


def _as_optimal(tree: Tree, source: Source) -> Tree:
    """Return the tree as it stands if a check succeeds.

    One that names no exact objective is held to `average`, and an imported one to its opener.
    """
    return replace(
        tree,
        game=tree.opening if tree.status == "imported" else tree.game,
        objective=DEFAULT.name if tree.lower_bound is None else tree.objective,
        status="proven",
        lower_bound=by_weight(tree.summary).total,
        endgame=None,
        source=source,
    )
