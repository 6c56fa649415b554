"""Scoring and finding fixed openings, from plain arguments."""

from collections.abc import Iterable

from treebuilder.arguments import DEFAULT_TIME_LIMIT, banned_in, lists_of, pool_in, several
from treebuilder.checking import check_top
from treebuilder.errors import InputError
from treebuilder.features.openings.compute.question import Question, check_words, parameters_for
from treebuilder.features.openings.result import Openings
from treebuilder.features.openings.show import OPENINGS
from treebuilder.files import StrPath, check_writable
from treebuilder.game.history import History
from treebuilder.game.letters import Over
from treebuilder.game.lists import WordLists, alphabet_of, split_opening
from treebuilder.game.words import letters_of, like
from treebuilder.output import formats
from treebuilder.reading.lists import Weights
from treebuilder.running import Budget, Listener

DEFAULT_TOP = 10
MAX_TOP = 100_000


def openings(
    given: Iterable[str | Iterable[str]] = (),
    *,
    words: str | Iterable[str] | WordLists | None = None,
    weights: Weights | None = None,
    history: History | None = None,
    fold: str | None = None,
    score: str = "tiles",
    over: Over = "answers",
    size: int | None = None,
    top: int | None = None,
    pool: str = "all",
    ban: Iterable[str] = (),
    lead: str | Iterable[str] | None = None,
    require: Iterable[str] = "",
    distinct: bool = False,
    green: float | None = None,
    yellow: float | None = None,
    bonus: float | None = None,
    edge_weight: float | None = None,
    plot: StrPath | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
    jobs: int | None = None,
    progress: Listener | None = None,
) -> Openings:
    """Score the openings given, such as "crate+soily", or else find the best ones.

    words: the name of built-in lists, the answers themselves, or WordLists.
    weights, history: as for `build`. Each answer then counts by its weight.
    score: "tiles", "coverage", "green-coverage", "positional", "entropy" or "patterns".
    over: score against the "answers", or against all the "guesses".
    size: the words in an opening, `lead` included. One to three are sought; by default, one.
    top: how many openings to return; by default, the best 10, or all those given.
    pool, ban: choose from "all" guesses, the "answers" or "familiar" words, but never these.
    lead: words that every opening starts with, such as "soare", "soare+clint" or a list.
    require: letters that an opening must include.
    distinct: choose only words that repeat no letter, their own or another word's.
    green, yellow: for "tiles", what each is worth (2 and 1).
    bonus, edge_weight: for "positional", the weight of a letter's place (2), and how much more
        the first and last places count (1.5).
    plot: an .svg or .png file, to show the results among the scores of all openings.
    time_limit: seconds of search, after which the best so far are returned, not proven.
    jobs: threads; by default, one for each usable core. The result does not depend on it.
    progress: called a few times a second with the `stage` and the `seconds`.

    The result is empty if no opening meets the conditions. Bad arguments raise InputError.
    """
    lists = lists_of(words, weights, history, fold)
    typed = [given] if isinstance(given, str) else given
    named = list(dict.fromkeys(split_opening(opening, lists) for opening in typed))
    for opening in named:
        check_words(lists, opening)
    if named:
        _refuse_search(size=size is not None, lead=lead, require=require, distinct=distinct)
    leading = () if lead is None else split_opening(lead, lists)
    question = Question(
        lists=lists,
        over=over,
        score=score,
        parameters=parameters_for(
            score, green=green, yellow=yellow, bonus=bonus, edge_weight=edge_weight
        ),
        pool=pool_in(lists, "familiar") if pool == "familiar" else pool,
        ban=banned_in(lists, ban),
        lead=leading,
        free=1 if size is None else size - len(leading),
        require=_letters(require, lists),
        distinct=distinct,
    )
    if top is not None:
        check_top(top, "openings to list", MAX_TOP)
    budget = Budget(time_limit, jobs, progress)
    if plot is not None:
        formats.choose(OPENINGS, plot)
        check_writable(plot)

    from treebuilder.features.openings.compute.scorer import Scorer  # Only now: it loads numpy.

    scorer = Scorer(question, budget)
    top = top or len(named) or DEFAULT_TOP
    result = scorer.scored(named, top) if named else scorer.best(top)
    if plot is not None and result:
        formats.choose(OPENINGS, plot).write(plot, result, scorer.spreads(result))
    return result


def _letters(typed: Iterable[str], lists: WordLists) -> tuple[str, ...]:
    runs = map(alphabet_of(lists).word, " ".join(several(typed)).replace(",", " ").split())
    return tuple(dict.fromkeys(like(run, letter) for run in runs for letter in letters_of(run)))


def _refuse_search(**conditions: object) -> None:
    for name, is_set in conditions.items():
        if is_set:
            raise InputError(
                f"the option {name} is for a search, but openings were given to be scored; "
                "to search for words to follow some, give those as the lead"
            )
