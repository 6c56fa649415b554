"""What "best" can mean. docs/objectives.md has the definitions."""

import math
import re
from collections.abc import Callable
from typing import NamedTuple

from treebuilder.errors import InputError
from treebuilder.game.rules import MAX_DEPTH


class Metric(NamedTuple):
    """A greedy rule: play the guess whose buckets cost least, in sum or at worst.

    Splitting a bucket must never raise the score.
    """

    bucket_cost: Callable[[int], float]
    worst_only: bool = False


METRICS = {
    "entropy": Metric(lambda size: size * math.log2(size)),
    "patterns": Metric(lambda size: -1),
    "expected": Metric(lambda size: size * size),
    "minimax": Metric(lambda size: size, worst_only=True),
}
_EXACT = ("average", "worst", "classic")
NAMES = (*_EXACT, "win3", "winK", *METRICS)


def wins_by(objective: str) -> int | None:
    """Return K for "winK"."""
    found = re.fullmatch(r"win([1-9][0-9]?)", objective)
    return int(found[1]) if found and int(found[1]) <= MAX_DEPTH else None


def check_objective(objective: str) -> None:
    if not (objective in _EXACT or objective in METRICS or wins_by(objective)):
        raise InputError(
            f"the objective must be one of {', '.join(NAMES)} (K from 1 to {MAX_DEPTH}), "
            f"not {objective!r}"
        )
