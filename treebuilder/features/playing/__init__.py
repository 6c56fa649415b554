"""Advice during a game, and a review after it."""

import os
from collections.abc import Iterable, Mapping
from contextlib import closing
from dataclasses import replace
from typing import TYPE_CHECKING, Unpack, overload

from treebuilder.checking import check_top, checked
from treebuilder.errors import InputError
from treebuilder.features.playing.compute.strategy import ADVICE_TIME_LIMIT, Strategy
from treebuilder.features.playing.result import Advice, Review, Reviews
from treebuilder.files import StrPath
from treebuilder.game.history import Day
from treebuilder.options import (
    AdviceOptions,
    GameOptions,
    budget_from,
    check_outputs,
    for_players,
    game_from,
    problem_from,
    several,
)
from treebuilder.output.style import Style
from treebuilder.reading.moves import TypedMoves, parse_moves

if TYPE_CHECKING:
    from treebuilder.features.boards.result import BoardsAdvice

DEFAULT_TOP = 5


class _AdviseKeywords(AdviceOptions, total=False):
    tries: Iterable[str]
    top: int


@overload
def advise(
    moves: TypedMoves = (), *, boards: None = None, **options: Unpack[_AdviseKeywords]
) -> Advice: ...
@overload
def advise(
    moves: TypedMoves = (), *, boards: int | str, **options: Unpack[_AdviseKeywords]
) -> "BoardsAdvice": ...
@checked
def advise(
    moves: TypedMoves = (),
    *,
    tries: Iterable[str] = (),
    top: int = DEFAULT_TOP,
    boards: int | str | None = None,
    **options: Unpack[AdviceOptions],
) -> "Advice | BoardsAdvice":
    """Find the `top` guesses after these moves, such as "slate:..y.g".

    tries: words to set beside them, whatever the pool or the ban.
    boards: 2 to 32, or a game's name. A move then has each board's colours: "slate:..y.g,g....".
    options: as for `build`. The default `pool` is "inoffensive", where the lists need that. The
        `time_limit`, 5 seconds, is for the whole call, and what is not proven by then is marked.

    If no listed answer fits, the candidates are the guesses that do. If no word fits, an InputError
    names the row at fault and the nearest colours that do.
    """
    if boards is not None:
        from treebuilder.features import boards as several_boards

        return several_boards.advise(boards, moves, tries, top, options)
    budget = budget_from(options, ADVICE_TIME_LIMIT)
    from treebuilder.features.playing.compute.advice import MAX_WORDS, advice_for

    check_top(top, "suggestions", MAX_WORDS)
    problem = problem_from(options, game_from(options, pool=for_players))
    return advice_for(problem, parse_moves(moves, problem.game.lists), budget, top, several(tries))


@checked
def review(
    played: Iterable[str] = (),
    *,
    answer: str | None = None,
    grid: str | None = None,
    date: Day | None = None,
    **options: Unpack[GameOptions],
) -> Review:
    """Split a game's score into skill and luck, against the best play for the objective "average".

    played: the words, in order; by default, those beside the rows of the grid.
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
    with closing(Reviewer(options)) as reviewer:
        lists = reviewer.lists
        shared = None if grid is None else parse_grid(grid, lists.length, lists.word)
        typed = played.split() if isinstance(played, str) else list(played)
        words = typed or (shared.words if shared else ())
        if shared and not words:
            raise InputError("not every row of the grid has its word beside it, so give the words")
        return reviewer.review(words, answer, shared, date, budget)


@checked
def review_games(
    games: StrPath | Mapping[Day, Iterable[str]] | Iterable[Iterable[str]],
    path: StrPath | None = None,
    *,
    title: str | None = None,
    high_contrast: bool = False,
    **options: Unpack[GameOptions],
) -> Reviews:
    """Review many games, and save a report if given a path.

    games: a file with a game's words on each line, after its date if it has one; or a list of
        games; or a mapping from dates to games. A game's last word is its answer.
    path: ends in .html, .pdf, .svg, .png, .csv or .md.
    options: as for `review`. The `time_limit` is for each game, and a `history` is cut before each.

    A game that cannot be reviewed is named in an InputWarning. Ctrl-C raises Interrupted, whose
    `so_far` holds the games done.
    """
    from treebuilder.features.playing.compute.reviews import Reviewer
    from treebuilder.features.playing.show.games import FORMATS
    from treebuilder.output import formats
    from treebuilder.reading.games import listed_games, read_games

    style = Style(title=title, high_contrast=high_contrast)
    if path is None:
        style.check_followed((), "a review that is not saved")
    chosen = None if path is None else formats.choose(FORMATS, path, style)
    if chosen:
        chosen.check_fonts(title or "")
    check_outputs([path], options, games)
    with closing(Reviewer(options)) as reviewer:
        if isinstance(games, str | os.PathLike):
            lines = read_games(games, reviewer.lists, options.get("encoding"))
            reviews = reviewer.review_all(lines, games)
        else:
            reviews = reviewer.review_all(listed_games(games, reviewer.lists), "the games")
    if chosen and path:
        chosen.write(path, reviews, style)
    return reviews


def strategy_for(strategy: str | None, options: AdviceOptions) -> Strategy:
    """Return what `play` follows. Words get no tree here: a player needs only one line of it."""
    from treebuilder.features import trees

    if strategy is None or trees.is_opener(strategy):
        game = game_from(options, strategy, pool=for_players)
        return Strategy(problem_from(options, game), None, options)
    tree = trees.load(strategy, **options)
    game = tree.game
    if options.get("pool") is None and game.rules.pool == "all":
        game = replace(game, rules=replace(game.rules, pool=for_players(game.lists)))
    return Strategy(problem_from({**options, "objective": tree.objective}, game), tree, options)
