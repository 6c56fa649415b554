"""What "best" can mean. docs/trees.md has the definitions."""

import re

from treebuilder.errors import InputError
from treebuilder.game.rules import MAX_DEPTH
from treebuilder.search.objectives import exact, greedy
from treebuilder.search.objectives.objective import Objective

OBJECTIVES: list[Objective] = [
    exact.Average(),
    exact.Worst(),
    exact.Classic(),
    exact.WinsBy(3),
    greedy.Entropy(),
    greedy.Patterns(),
    greedy.Expected(),
    greedy.Minimax(),
]


DEFAULT = OBJECTIVES[0]


def names() -> list[str]:
    """Return the objectives' names, the default first."""
    named = [objective.name for objective in OBJECTIVES]
    named.insert(named.index("win3") + 1, "winK")
    return named


def objective_named(name: str | None) -> Objective:
    """Return an objective, or the default one for None."""
    if name is None:
        return DEFAULT
    for objective in OBJECTIVES:
        if objective.name == name:
            return objective
    found = re.fullmatch(r"win([1-9][0-9]?)", name)
    if found and int(found[1]) <= MAX_DEPTH:
        return exact.WinsBy(int(found[1]))
    raise InputError(
        f"the objective must be one of {', '.join(names())} (K from 1 to {MAX_DEPTH}), not {name!r}"
    )
