"""Ranking openers."""

import math
import os
from collections.abc import Iterable
from typing import Unpack

from treebuilder.checking import check_top, checked
from treebuilder.errors import InputError, NoTreeError
from treebuilder.features.ranking.result import By, Ranking
from treebuilder.features.ranking.show import FORMATS
from treebuilder.features.trees import write_certificate
from treebuilder.features.trees.compute.claims import check_certifiable
from treebuilder.files import StrPath
from treebuilder.game.words import capitals_of
from treebuilder.options import Options, budget_from, check_outputs, problem_from
from treebuilder.output import formats
from treebuilder.running import Interrupted, Listener
from treebuilder.tree.figures import by_weight

DEFAULT_TOP = 10


@checked
def rank(
    openers: Iterable[str] | os.PathLike[str] | None = None,
    path: StrPath | None = None,
    *,
    top: int | None = DEFAULT_TOP,
    by: By | None = None,
    results: StrPath | None = None,
    scheduler: str | None = None,
    certificate: StrPath | None = None,
    **options: Unpack[Options],
) -> Ranking:
    """Find the best openers, each valued by its tree under the objective.

    openers: the words to rank, or a Path to them. By default every guess, less any banned one that
        is no answer; with the familiar or inoffensive pool, only its words.
    path: a file to save the ranking in: a table as .html, .pdf, .md, .csv or .xlsx, or a plot as
        .svg or .png.
    top: how many to list, or None for all.
    by: in place of an objective, a measure that needs no tree: "entropy", "entropy2", "patterns",
        "expected" or "minimax".
    results: a file that each verdict is added to, and that a later call resumes from.
    scheduler: the address of a Dask scheduler, whose workers then do the work.
    certificate: with `top=1` and the objective "average", a file to write a certificate to that no
        opener does better. That follows the ranking, outside its time limit.
    options: as for `build`. `no_losses` leaves out the openers that lose a game, and raises
        NoTreeError if all do. There is no `time_limit` unless one is given: then the best so far
        are returned, and if there is none yet, that is an UndecidedError.

    Bad arguments raise InputError before any search. Ctrl-C raises Interrupted, which holds
    the best so far.
    """
    budget = budget_from(options, math.inf)
    for option in "objective", "endgame", "no_losses":
        if by and options.get(option):
            raise InputError(f"a ranking by {by} builds no trees, so it takes no option {option}")
    if top is not None:
        check_top(top, "openers to list")
    if certificate is not None:
        check_certifiable(by or options.get("objective"))
        if top != 1:
            raise InputError("a certificate covers only the best opener, so it needs --top 1")
    check_outputs([results, certificate, path], options, openers)
    form = None if path is None else formats.choose(FORMATS, path)

    from treebuilder.features.ranking import compute  # Only now: it loads the search.

    game = compute.game_to_resume(results, options)
    question = compute.Question(problem_from(options, game), by)
    entered = compute.entered(openers, game, options)
    if form:
        letters = "".join(sorted(set().union(*map(capitals_of, entered))))
        form.check_fonts(f"{letters} {game.lists.name}")
    ranking = compute.best_openers(question, entered, top, budget, results, scheduler)
    if form and path:
        form.write(path, ranking)
    if certificate is not None:
        _certify(ranking, entered, certificate, options.get("progress"))
    return ranking


def _certify(
    ranking: Ranking, entered: list[str], path: StrPath, progress: Listener | None
) -> None:
    """Write a certificate that none of the openers entered beats the first."""
    best = ranking[0].summary if ranking.proven else None
    if best and best.lost:
        raise NoTreeError("no opener wins every game, so there is no certificate")
    total = by_weight(best).total if best else None
    try:
        write_certificate(path, ranking.game, total, progress, entered)
    except KeyboardInterrupt:
        raise Interrupted(ranking) from None
