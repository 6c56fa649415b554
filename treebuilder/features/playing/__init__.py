"""Advice during a game, and a review after it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Unpack

from treebuilder.checking import check_top, checked
from treebuilder.features.playing.compute.strategy import ADVICE_TIME_LIMIT, Strategy
from treebuilder.features.playing.result import Advice, Review
from treebuilder.game.history import Day
from treebuilder.options import (
    AdviceOptions,
    GameOptions,
    budget_from,
    for_players,
    game_from,
    problem_from,
    several,
)
from treebuilder.reading.moves import TypedMoves, parse_moves
from treebuilder.tree.tree import game_of

DEFAULT_TOP = 5


@checked
def advise(
    moves: TypedMoves = (),
    *,
    tries: Iterable[str] = (),
    top: int = DEFAULT_TOP,
    **options: Unpack[AdviceOptions],
) -> Advice:
    """Find the `top` guesses after these moves, such as "slate:..y.g".

    tries: words to set beside them, whatever the pool or the ban.
    options: as for `build`. The default `pool` is "inoffensive", where the lists need that. The
        `time_limit`, 5 seconds, is for the whole call, and what is not proven by then is marked.

    If no listed answer fits, the candidates are the guesses that do. If no word fits, an InputError
    names the row at fault and the nearest colours that do.
    """
    budget = budget_from(options, ADVICE_TIME_LIMIT)
    from treebuilder.features.playing.compute.advice import MAX_WORDS, advice_for

    check_top(top, "suggestions", MAX_WORDS)
    problem = problem_from(options, game_from(options, pool=for_players))
    return advice_for(problem, parse_moves(moves, problem.game.lists), budget, top, several(tries))


@checked
def review(
    played: Iterable[str],
    *,
    answer: str | None = None,
    grid: str | None = None,
    date: Day | None = None,
    **options: Unpack[GameOptions],
) -> Review:
    """Split a game's score into skill and luck, against the best play for the objective "average".

    played: the words, in order.
    answer: by default, the last of them.
    grid: the text of the shared squares, to check the words against.
    date: the game's day. A history is cut before it, or else before the day of the grid's puzzle,
        or else before the answer if that is among its latest puzzles.
    options: as for `advise`. The default `mode` is "hard" if the grid's header has a star. The
        `time_limit`, 60 seconds, is for the whole review.
    """
    budget = budget_from(options)
    from treebuilder.features.playing.compute.reviews import Reviewer
    from treebuilder.reading.grids import parse_grid

    if date is not None:
        from treebuilder.reading.histories import date_of

        date = date_of(date)
    reviewer = Reviewer(options)
    shared = None if grid is None else parse_grid(grid, reviewer.lists.length)
    return reviewer.review(list(several(played)), answer, shared, date, budget)


def strategy_for(strategy: str | None, options: AdviceOptions) -> Strategy:
    """Return what `play` follows. Words get no tree here: a player needs only one line of it."""
    from treebuilder.features import trees

    if strategy is None or trees.is_opener(strategy):
        game = game_from(options, strategy, pool=for_players)
        return Strategy(problem_from(options, game), None, options)
    tree = trees.load(strategy, **options)
    game = game_of(tree)
    if options.get("pool") is None and game.rules.pool == "all":
        game = replace(game, rules=replace(game.rules, pool=for_players(game.lists)))
    return Strategy(problem_from({**options, "objective": tree.objective}, game), tree, options)
