"""Ranking openers, from plain arguments."""

import math
import os
from collections.abc import Callable, Iterable
from contextlib import ExitStack

from treebuilder.arguments import game_from, lists_of, problem_from, several
from treebuilder.checking import check_top
from treebuilder.errors import InputError, NoTreeError
from treebuilder.features.ranking.compute.question import Question
from treebuilder.features.ranking.result import MEASURES, Ranking
from treebuilder.features.ranking.show import FORMATS
from treebuilder.features.trees import write_certificate
from treebuilder.features.trees.compute.claims import check_certifiable
from treebuilder.files import StrPath, check_writable
from treebuilder.game.game import Game, check_word
from treebuilder.game.history import History
from treebuilder.game.lists import WordLists
from treebuilder.game.rules import POLITE_POOLS, Mode, Pool
from treebuilder.game.words import capitals_of
from treebuilder.output import formats
from treebuilder.reading.lists import Weights
from treebuilder.running import Budget, Interrupted, Progress
from treebuilder.tree.figures import by_weight

DEFAULT_TOP = 10


def rank(
    openers: Iterable[str] | None = None,
    path: StrPath | None = None,
    *,
    top: int | None = DEFAULT_TOP,
    by: str | None = None,
    words: str | Iterable[str] | WordLists | None = None,
    weights: Weights | None = None,
    history: History | None = None,
    fold: str | None = None,
    objective: str | None = None,
    mode: Mode = "normal",
    pool: Pool = "all",
    max_guesses: int = 6,
    free_guess: int | None = None,
    endgame: str | None = None,
    endgame_below: int | None = None,
    frequencies: StrPath | Iterable[str] | None = None,
    ban: Iterable[str] = (),
    no_losses: bool = False,
    results: StrPath | None = None,
    scheduler: str | None = None,
    certificate: StrPath | None = None,
    time_limit: float = math.inf,
    jobs: int | None = None,
    progress: Callable[[Progress], None] | None = None,
) -> Ranking:
    """Find the best openers. The arguments not described here are those of `build`.

    openers: the words to rank; by default every guess, less any banned one that is no answer. With
        the familiar or inoffensive pool, only its words.
    path: a file to save the ranking in: a table as .csv, .md, .html or .xlsx, or a plot as .svg
        or .png.
    top: how many to list, or None for all.
    objective: each opener is valued by its tree under this; "average" by default.
    by: instead, a measure that needs no tree: "entropy", "entropy2", "patterns", "expected" or
        "minimax".
    no_losses: leave out the openers that lose a game, and raise NoTreeError if all do.
    results: a file that each verdict is added to, and that a later call resumes from.
    scheduler: the address of a Dask scheduler, whose workers then do the work.
    certificate: with `top=1` and the objective "average", a file to write a certificate to that no
        opener does better. That follows the ranking, outside its time limit.
    time_limit: seconds for the whole ranking, after which the best so far are returned. If there
        is none yet, that is an UndecidedError.

    Bad arguments raise InputError before any search. Ctrl-C raises Interrupted, which holds
    the best so far.
    """
    budget = Budget(time_limit, jobs, progress)
    if by is not None:
        _check_measure(by, objective, endgame, no_losses=no_losses)
    if top is not None:
        check_top(top, "openers to list")
    if certificate is not None:
        check_certifiable(by or objective)
        if top != 1:
            raise InputError("a certificate covers only the best opener, so it needs --top 1")
        check_writable(certificate)
    # These are imported only now, as the search takes a while to load.
    from treebuilder.features.ranking.compute.results_file import (
        ResultsFile,
        with_its_pool,
        with_its_tiles,
    )
    from treebuilder.features.ranking.compute.run import RankingSearch

    lists = lists_of(words, weights, history, fold)
    game = game_from(
        lists if results is None else with_its_tiles(results, lists),
        mode=mode,
        pool=pool,
        max_guesses=max_guesses,
        free_guess=free_guess,
        ban=ban,
    )
    if results is not None and pool == "familiar":
        game = with_its_pool(results, game)
    problem = problem_from(
        game,
        "average" if objective is None else objective,
        no_losses=no_losses,
        endgame=endgame,
        endgame_below=endgame_below,
        frequencies=frequencies,
    )
    question, entered = Question(problem, by), _entered(game, openers, pool)
    if path is not None:
        _check_output(path, game, entered, {"results file": results, "certificate": certificate})

    with ExitStack() as stack:
        kept = None if results is None else stack.enter_context(ResultsFile(results, question))
        cluster = None
        if scheduler is not None:
            from treebuilder.features.ranking.compute.cluster import Cluster

            cluster = stack.enter_context(Cluster(scheduler, question))
        ranking = RankingSearch(question, entered, top, budget, results=kept, cluster=cluster).run()
    if path is not None:
        formats.choose(FORMATS, path).write(path, ranking)
    if certificate is not None:
        _certify(ranking, game, entered, certificate, budget)
    return ranking


def _check_output(
    path: StrPath, game: Game, entered: list[str], others: dict[str, StrPath | None]
) -> None:
    letters = "".join(sorted(set().union(*map(capitals_of, entered))))
    formats.choose(FORMATS, path).check_fonts(f"{letters} {game.lists.name}")
    check_writable(path)
    for name, other in others.items():
        if other is not None and os.path.realpath(path) == os.path.realpath(other):
            raise InputError(f"cannot write {os.fspath(path)}: it is also the {name}")


def _check_measure(by: str, objective: str | None, endgame: str | None, *, no_losses: bool) -> None:
    if by not in MEASURES:
        raise InputError(f"the measure must be one of {', '.join(MEASURES)}, not {by!r}")
    needless = {"an objective": objective, "an endgame rule": endgame, "no losses": no_losses}
    for name, value in needless.items():
        if value:
            raise InputError(f"a ranking by {by} builds no trees, so it cannot ask for {name}")


def _entered(game: Game, openers: Iterable[str] | None, pool: Pool) -> list[str]:
    if openers is None:
        if pool in POLITE_POOLS:
            answers = frozenset(game.answers)
            return [word for word in game.lists.guesses if game.may_choose(word, answers)]
        barred = game.rules.banned.difference(game.answers)
        return [word for word in game.lists.guesses if word not in barred]
    entered = sorted(set(map(game.lists.word, several(openers))))
    if not entered:
        raise InputError("there are no openers to rank")
    for word in entered:
        check_word(game.lists, word)
    return entered


def _certify(
    ranking: Ranking, game: Game, entered: list[str], path: StrPath, spent: Budget
) -> None:
    """Write a certificate that none of the openers entered beats the first."""

    def report(progress: Progress) -> None:
        if progress.stage == "certifying":
            spent.report(Progress(stage="certifying", seconds=spent.elapsed))

    best = ranking.openers[0].summary if ranking.proven else None
    if best and best.lost:
        raise NoTreeError("no opener wins every game, so there is no certificate")
    try:
        write_certificate(path, game, by_weight(best).total if best else None, report, entered)
    except KeyboardInterrupt:
        raise Interrupted(ranking) from None
