"""Which openers are ranked, and where the work is kept and done. `run` has the search itself."""

import os
from collections.abc import Iterable
from contextlib import ExitStack

from treebuilder.errors import InputError
from treebuilder.features.ranking.compute.question import Question
from treebuilder.features.ranking.compute.results_file import ResultsFile, game_to_resume
from treebuilder.features.ranking.compute.run import RankingSearch
from treebuilder.features.ranking.result import Ranking
from treebuilder.files import StrPath
from treebuilder.game.game import Game, check_word
from treebuilder.game.rules import POLITE_POOLS
from treebuilder.options import Options, several
from treebuilder.reading.lists import read_words
from treebuilder.running import Budget

__all__ = ["Question", "best_openers", "entered", "game_to_resume"]


def entered(
    openers: Iterable[str] | os.PathLike[str] | None, game: Game, options: Options
) -> list[str]:
    """Return the openers to rank: those given, or else every guess that the options leave."""
    lists, answers = game.lists, frozenset(game.answers)
    if openers is None:
        if options.get("pool") in POLITE_POOLS:
            return [word for word in lists.guesses if game.may_choose(word, answers)]
        barred = game.rules.banned - answers
        return [word for word in lists.guesses if word not in barred]
    if isinstance(openers, os.PathLike):
        length, encoding = options.get("length"), options.get("encoding")
        openers = read_words(
            openers, length, pick=bool(length), encoding=encoding, alphabet=lists.alphabet
        )
    words = sorted(set(map(lists.word, several(openers))))
    if not words:
        raise InputError("there are no openers to rank")
    for word in words:
        check_word(lists, word)
    return words


def best_openers(
    question: Question,
    openers: list[str],
    top: int | None,
    budget: Budget,
    results: StrPath | None,
    scheduler: str | None,
) -> Ranking:
    """Rank the openers, with any results file open and any scheduler's cluster connected."""
    with ExitStack() as stack:
        kept = None if results is None else stack.enter_context(ResultsFile(results, question))
        cluster = None
        if scheduler is not None:
            from treebuilder.features.ranking.compute.cluster import Cluster  # It hashes our code.

            cluster = stack.enter_context(Cluster(scheduler, question))
        return RankingSearch(question, openers, top, budget, results=kept, cluster=cluster).run()
