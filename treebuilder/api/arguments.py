"""Checking and converting the arguments that the public functions share."""

from collections.abc import Iterable

from treebuilder.errors import InputError
from treebuilder.files import StrPath
from treebuilder.game.lists import WordLists, built_in
from treebuilder.search.objectives import METRICS
from treebuilder.tree.tree import ENDGAMES, Endgame

DEFAULT_TIME_LIMIT = 60.0
DEFAULT_ENDGAME_BELOW = 10
MAX_JOBS = 256


def check_effort(time_limit: float, jobs: int | None) -> None:
    """Refuse a time limit or a number of threads that no search can use."""
    if not time_limit >= 0:
        raise InputError(f"the time limit must be 0 or more seconds, or inf, not {time_limit}")
    if jobs is not None and not 1 <= jobs <= MAX_JOBS:
        raise InputError(f"the number of jobs must be from 1 to {MAX_JOBS}, not {jobs}")


def endgame_of(
    objective: str, rule: str | None, below: int | None, frequencies: StrPath | None
) -> Endgame | None:
    if frequencies is not None and rule != "common":
        raise InputError("frequencies are used only by the endgame rule common")
    if rule is None:
        if below is not None:
            raise InputError(f"an endgame size needs an endgame rule: {' or '.join(ENDGAMES)}")
        return None
    if rule not in ENDGAMES:
        raise InputError(f"the endgame rule must be {' or '.join(ENDGAMES)}, not {rule!r}")
    if objective not in METRICS:
        raise InputError(f"an endgame rule needs a greedy objective, and {objective} is exact")
    if below is not None and below < 1:
        raise InputError(f"the endgame size must be at least 1, not {below}")
    return Endgame(rule, below or DEFAULT_ENDGAME_BELOW)


def lists_of(words: str | WordLists) -> WordLists:
    return built_in(words) if isinstance(words, str) else words


def several(texts: Iterable[str]) -> Iterable[str]:
    """Take a lone string for one item, not for its letters."""
    return [texts] if isinstance(texts, str) else texts
