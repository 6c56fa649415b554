"""Reviewing a finished game, from plain arguments."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from treebuilder.arguments import DEFAULT_TIME_LIMIT, game_from, lists_of, pool_for_players, several
from treebuilder.errors import InputError
from treebuilder.features.playing.compute.reviewed_day import Before, before
from treebuilder.features.playing.result.review import Review
from treebuilder.game.feedback import Feedback
from treebuilder.game.game import check_word
from treebuilder.game.history import Day, History, weighted_by
from treebuilder.game.lists import WordLists, with_answer
from treebuilder.game.patterns import feedback, is_win
from treebuilder.game.rules import MAX_DEPTH, Mode, Pool
from treebuilder.game.words import display
from treebuilder.reading.grids import Grid, disagreements, parse_grid
from treebuilder.reading.lists import Weights, check_one_weighting
from treebuilder.running import Budget, Listener
from treebuilder.search.problem import Problem


def review(
    played: Iterable[str],
    *,
    answer: str | None = None,
    grid: str | None = None,
    date: Day | None = None,
    words: str | Iterable[str] | WordLists | None = None,
    weights: Weights | None = None,
    history: History | None = None,
    fold: str | None = None,
    mode: Mode | None = None,
    pool: Pool | None = None,
    max_guesses: int = 6,
    free_guess: int | None = None,
    ban: Iterable[str] = (),
    time_limit: float = DEFAULT_TIME_LIMIT,
    jobs: int | None = None,
    progress: Listener | None = None,
) -> Review:
    """Split a game's score into skill and luck, against the best play for the objective "average".

    played: the words, in order.
    answer: by default, the last of them.
    grid: the text of the shared squares, to check the words against.
    date: the game's day. A history is cut before it, or else before the day of the grid's puzzle,
        or else before the answer if that is among its latest puzzles.
    mode: by default "hard" if the grid's header has a star, and otherwise "normal".
    pool: where the best guesses come from; by default, as for `advise`.
    time_limit: seconds for the whole review. What is not proven by then is marked.

    The other options are those of `build`.
    """
    budget = Budget(time_limit, jobs, progress)
    check_one_weighting(weights, history)
    lists, played = lists_of(words, weights, fold=fold), list(several(played))
    day = day_in(history, lists, played, answer, grid, date)
    if history is not None:
        lists = weighted_by(day.past, lists)
    shared = None if grid is None else parse_grid(grid, lists.length)
    mode = mode or ("hard" if shared and shared.is_hard else "normal")
    pool = pool or pool_for_players(lists)
    game = game_from(
        lists, mode=mode, pool=pool, max_guesses=max_guesses, free_guess=free_guess, ban=ban
    )
    guesses = list(map(lists.word, played))
    answer = _checked_answer(lists, guesses, answer, shared)
    moves = [Feedback(word, feedback(word, answer)) for word in guesses]
    listed = answer in lists.answers
    if not listed:
        game = replace(game, lists=with_answer(lists, answer))

    # The search is imported only now, as it takes a while to load.
    from treebuilder.features.playing.compute.review import turns

    return Review(
        game,
        answer=answer,
        listed=listed,
        turns=turns(Problem(game), moves, budget),
        puzzle=shared.puzzle if shared else None,
        date=day.date,
        left_out=day.left_out,
        disagreements=tuple(disagreements(shared, moves)) if shared else (),
    )


def day_in(
    history: History | None,
    lists: WordLists,
    played: Sequence[str],
    answer: str | None,
    grid: str | None,
    date: Day | None,
    encoding: str | None = None,
) -> Before:
    """Return what a history held before this game, from the arguments of `review`."""
    if history is None and date is None:
        return Before([], None, 0)
    from treebuilder.reading.histories import date_of, puzzles_of

    return before(
        [] if history is None else puzzles_of(history, lists, encoding),
        lists.word(answer or "".join(played[-1:])),
        None if date is None else date_of(date),
        None if grid is None else parse_grid(grid, lists.length).puzzle,
    )


def _checked_answer(
    lists: WordLists, guesses: Sequence[str], given: str | None, grid: Grid | None
) -> str:
    if not 1 <= len(guesses) < MAX_DEPTH - 1:
        raise InputError(f"a review needs from 1 to {MAX_DEPTH - 2} words, not {len(guesses)}")
    answer = guesses[-1] if given is None else lists.word(given)
    for word in *guesses, answer:
        check_word(lists, word)
    if given is None and grid and not is_win(grid.patterns[-1]):
        raise InputError("the grid does not end in a win, so the answer must be given too")
    if answer in guesses[:-1]:
        won_on = guesses.index(answer) + 1
        raise InputError(f"{display(answer)} won the game on guess {won_on}, but more words follow")
    return answer
