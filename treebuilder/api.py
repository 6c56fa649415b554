"""Building a tree from plain arguments."""

from collections.abc import Iterable

from treebuilder.errors import InputError
from treebuilder.game.game import Game
from treebuilder.game.lists import DEFAULT_LISTS, WordLists, built_in
from treebuilder.game.moves import parse_move
from treebuilder.game.rules import Mode, Pool, Rules
from treebuilder.game.words import normalize
from treebuilder.search.progress import Listener
from treebuilder.strategy.tree import OBJECTIVES, Tree

DEFAULT_TIME_LIMIT = 60.0
MAX_JOBS = 256


def build(
    opener: str | None = None,
    *,
    words: str | WordLists = DEFAULT_LISTS,
    objective: str = "average",
    mode: Mode = "normal",
    pool: Pool = "all",
    max_guesses: int = 6,
    ban: Iterable[str] = (),
    after: Iterable[str] = (),
    no_losses: bool = False,
    time_limit: float = DEFAULT_TIME_LIMIT,
    jobs: int | None = None,
    progress: Listener | None = None,
) -> Tree:
    """Find the best tree: the fewest lost games, then the smallest total, then worst case.

    opener: a word, or fixed words such as "arise+touch". None lets the search choose.
    words: the name of built-in lists, or WordLists.
    ban: words that are played only while they could be the answer.
    after: moves already made, such as "trace:*Y**Y".
    no_losses: raise NoTreeError unless a tree wins every game, or UndecidedError if time runs out.
    time_limit: seconds of search, after which the best tree so far is returned, not proven.
    jobs: threads; by default, one for each usable core. The tree does not depend on it.
    progress: called a few times a second, on the calling thread.

    Bad arguments raise InputError before any search. Ctrl-C raises Interrupted, which holds the
    best tree so far.
    """
    if objective not in OBJECTIVES:
        raise InputError(f"the objective must be {' or '.join(OBJECTIVES)}, not {objective!r}")
    if not time_limit >= 0:
        raise InputError(f"the time limit must be 0 or more seconds, or inf, not {time_limit}")
    if jobs is not None and not 1 <= jobs <= MAX_JOBS:
        raise InputError(f"the number of jobs must be from 1 to {MAX_JOBS}, not {jobs}")
    game = Game(
        built_in(words) if isinstance(words, str) else words,
        Rules(mode=mode, pool=pool, max_guesses=max_guesses, banned=frozenset(_several(ban))),
        after=tuple(map(parse_move, _several(after))),
        fixed=()
        if opener is None
        else tuple(normalize(word.strip()) for word in opener.split("+")),
    )

    from treebuilder.search.exact import ExactSearch  # Loads numba, which takes a while.

    return ExactSearch(
        game, no_losses=no_losses, time_limit=time_limit, jobs=jobs, progress=progress
    ).run()


def _several(texts: Iterable[str]) -> Iterable[str]:
    """Take a lone string for one item, not for its letters."""
    return [texts] if isinstance(texts, str) else texts
