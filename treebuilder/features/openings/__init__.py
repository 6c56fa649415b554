"""Fixed openings, which are played whatever the colours, and the letters behind them."""

import os
from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Unpack, cast, overload

from treebuilder.checking import check_top, checked
from treebuilder.errors import InputError
from treebuilder.features.openings.compute import scorer_for
from treebuilder.features.openings.compute.letters import count
from treebuilder.features.openings.compute.question import POOLS, Question, parameters_for
from treebuilder.features.openings.result import Letters, Openings, Over, Scoring, Sort, targets_of
from treebuilder.features.openings.show import FORMATS, LETTER_FORMATS
from treebuilder.files import StrPath
from treebuilder.game.lists import WordLists, split_opening
from treebuilder.game.rules import Pool
from treebuilder.game.words import letters_of, like
from treebuilder.options import (
    EffortOptions,
    GameOptions,
    ListOptions,
    budget_from,
    check_outputs,
    game_from,
    lists_from,
    several,
)
from treebuilder.output import formats

if TYPE_CHECKING:
    from treebuilder.features.boards.result import BoardsComparison

DEFAULT_TOP = 10
MAX_TOP = 100_000


class OpeningOptions(ListOptions, EffortOptions, total=False):
    """The shared options that bear on an opening."""

    pool: Pool | None
    max_guesses: int | None
    ban: Iterable[str] | os.PathLike[str] | None
    objective: str | None


class _Keywords(OpeningOptions, total=False):
    score: Scoring | None
    size: int | None
    top: int | None
    lead: str | Iterable[str] | None
    plot: StrPath | None
    games: int | StrPath | Iterable[Iterable[str]] | None


class _OneBoardKeywords(_Keywords, total=False):
    over: Over
    require: Iterable[str]
    distinct: bool
    green: float | None
    yellow: float | None
    bonus: float | None
    edge_weight: float | None


@overload
def openings(
    given: Iterable[str | Iterable[str]] = (),
    *,
    boards: None = None,
    **options: Unpack[_OneBoardKeywords],
) -> Openings: ...
@overload
def openings(
    given: Iterable[str | Iterable[str]] = (),
    *,
    boards: int | str,
    **options: Unpack[_Keywords],
) -> "BoardsComparison": ...
@checked
def openings(
    given: Iterable[str | Iterable[str]] = (),
    *,
    score: Scoring | None = None,
    over: Over = "answers",
    size: int | None = None,
    top: int | None = None,
    lead: str | Iterable[str] | None = None,
    require: Iterable[str] = "",
    distinct: bool = False,
    green: float | None = None,
    yellow: float | None = None,
    bonus: float | None = None,
    edge_weight: float | None = None,
    plot: StrPath | None = None,
    boards: int | str | None = None,
    games: int | StrPath | Iterable[Iterable[str]] | None = None,
    **options: Unpack[OpeningOptions],
) -> "Openings | BoardsComparison":
    """Score the openings given, such as "crate+soily", or else find the best ones.

    score: "tiles", "coverage", "green-coverage", "positional", "entropy" or "patterns"; or the
        games lost and the total after it, with the best play ("guesses") or "unaided".
    over: score against the "answers", or against all the "guesses".
    size: the words in an opening, `lead` included. One to three are sought; by default, one.
    top: how many openings to return; by default, the best 10, or all those given.
    lead: words that every opening starts with, such as "soare", "soare+clint" or a list.
    require: letters that an opening must include.
    distinct: choose only words that repeat no letter, their own or another word's.
    green, yellow: for "tiles", what each is worth (2 and 1).
    bonus, edge_weight: for "positional", the weight of a letter's place (2), and how much more
        the first and last places count (1.5).
    plot: an .svg or .png file, to show the results among the scores of all openings.
    boards, games: as for `compare`. The score is then "guesses" or "unaided".
    options: as for `build`. The words are chosen from the `pool`, which is "all", "answers" or
        "familiar", and never from the `ban`. After the `time_limit`, the best so far are returned.

    The result is empty if no opening meets the conditions. Bad arguments raise InputError.
    """
    typed = [given] if isinstance(given, str) else list(given)
    if typed:
        _refuse_search(size=size is not None, lead=lead, require=require, distinct=distinct)
    if boards is not None:
        from treebuilder.features import boards as several_boards

        several_boards.refuse(green=green, yellow=yellow, bonus=bonus, edge_weight=edge_weight)
        several_boards.refuse(require=require, distinct=distinct, over=over != "answers")
        more = {"score": score, "size": size, "top": top, "lead": lead, **options}
        return several_boards.openings(boards, typed, games, plot, more)
    if games is not None or options.get("objective") is not None:
        raise InputError("an opening takes the options games and objective only with boards")
    score = "tiles" if score is None else score
    if (pool := options.get("pool")) not in (None, *POOLS):
        raise InputError(f"an opening's pool must be one of {', '.join(POOLS)}, not {pool!r}")
    if top is not None:
        check_top(top, "openings to list", MAX_TOP)
    check_outputs([plot], options)
    form = None if plot is None else formats.choose(FORMATS, plot)
    game = game_from(cast(GameOptions, options), lead)
    named = [replace(game, fixed=split_opening(each, game.lists)).fixed for each in typed]
    question = Question(
        game=game,
        over=over,
        score=score,
        parameters=parameters_for(
            score, green=green, yellow=yellow, bonus=bonus, edge_weight=edge_weight
        ),
        free=1 if size is None else size - len(game.fixed),
        require=_letters(require, game.lists),
        distinct=distinct,
    )

    scorer = scorer_for(question, budget_from(options))
    result = scorer.scored(named, top) if named else scorer.best(top or DEFAULT_TOP)
    if form and plot and result:
        form.write(plot, result, scorer.spreads(result))
    return result


@checked
def letters(
    *,
    over: Over = "answers",
    sort: Sort = "words",
    plot: StrPath | None = None,
    **options: Unpack[ListOptions],
) -> Letters:
    """Count each letter that occurs in the "answers" or the "guesses". The result is a list.

    sort: "words", "occurrences", "first", "last", "doubles" or "repeats", the highest first and
        ties by the alphabet; or "letter".
    plot: an .svg or .png file, for a bar chart over a heat map of the positions.
    options: the word lists, as for `build`. Weights add the counts by weight, which then decide
        the order.
    """
    check_outputs([plot], options)
    lists = lists_from(options)
    counts = Letters(count(targets_of(lists, over), sort), lists, over)
    if plot is not None:
        formats.choose(LETTER_FORMATS, plot).write(plot, counts, sort)
    return counts


def _letters(typed: Iterable[str], lists: WordLists) -> tuple[str, ...]:
    runs = map(lists.alphabet.word, " ".join(several(typed)).replace(",", " ").split())
    return tuple(dict.fromkeys(like(run, letter) for run in runs for letter in letters_of(run)))


def _refuse_search(**conditions: object) -> None:
    for name, is_set in conditions.items():
        if is_set:
            raise InputError(
                f"the option {name} is for a search, but openings were given to be scored; "
                "to search for words to follow some, give those as the lead"
            )
