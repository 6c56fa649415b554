"""Advice during a game, from plain arguments."""

from collections.abc import Iterable, Sequence

from treebuilder.arguments import game_from, lists_of, pool_for_players, problem_from, several
from treebuilder.checking import check_top
from treebuilder.errors import InputError
from treebuilder.features.playing.result.advice import Advice
from treebuilder.game.clues import check_legal, fitting_words
from treebuilder.game.feedback import Feedback
from treebuilder.game.history import History
from treebuilder.game.lists import WordLists
from treebuilder.game.patterns import is_win
from treebuilder.game.rules import Mode, Pool
from treebuilder.reading.lists import Weights
from treebuilder.reading.moves import parse_moves
from treebuilder.running import Budget, Listener
from treebuilder.search.problem import Problem

ADVICE_TIME_LIMIT = 5.0
DEFAULT_TOP = 5
MAX_TOP = 100


def advise(
    moves: Iterable[str] = (),
    *,
    tries: Iterable[str] = (),
    top: int = DEFAULT_TOP,
    words: str | Iterable[str] | WordLists | None = None,
    weights: Weights | None = None,
    history: History | None = None,
    fold: str | None = None,
    objective: str = "average",
    mode: Mode = "normal",
    pool: Pool | None = None,
    max_guesses: int = 6,
    free_guess: int | None = None,
    ban: Iterable[str] = (),
    no_losses: bool = False,
    time_limit: float = ADVICE_TIME_LIMIT,
    jobs: int | None = None,
    progress: Listener | None = None,
) -> Advice:
    """Find the `top` guesses after these moves, such as "slate:..y.g".

    tries: words to set beside them, whatever the pool or the ban.
    pool: by default "inoffensive", or "all" for lists that hold no offensive English word.
    time_limit: seconds for the whole call, compiling aside. What is not proven by then is marked.
    progress: told if the search has to be compiled.

    The other options are those of `build`. If no listed answer fits, the candidates are the guesses
    that do. If no word fits, an InputError names the row at fault and the nearest colours that do.
    """
    budget = Budget(time_limit, jobs, progress)
    check_top(top, "suggestions", MAX_TOP)
    lists = lists_of(words, weights, history, fold)
    game = game_from(
        lists,
        mode=mode,
        pool=pool or pool_for_players(lists),
        max_guesses=max_guesses,
        free_guess=free_guess,
        ban=ban,
    )
    problem = problem_from(game, objective, no_losses=no_losses)
    return advice_for(problem, parse_moves(moves, game.lists), budget, top, several(tries))


def advice_for(
    problem: Problem, moves: Sequence[Feedback], budget: Budget, top: int, tries: Iterable[str]
) -> Advice:
    """Check a player's moves and the words to try, and then advise."""
    if won := next((move for move in moves if is_win(move.pattern)), None):
        raise InputError(f"{won} has already won the game")
    fitting = fitting_words(problem.game, moves)
    ideas = list(dict.fromkeys(map(problem.game.lists.word, tries)))
    if len(ideas) > MAX_TOP:
        raise InputError(f"{len(ideas):,} words to try are over the limit of {MAX_TOP}")
    for word in ideas:
        check_legal(problem.game, moves, word)

    # The search is imported only now, as it takes a while to load.
    from treebuilder.features.playing.compute.advice import advice_after

    return advice_after(problem, moves, fitting, budget, top=top, tries=ideas)
