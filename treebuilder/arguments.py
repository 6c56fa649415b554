"""Turning the plain arguments that the public functions share into checked values."""

from collections.abc import Iterable
from dataclasses import replace

from treebuilder.errors import InputError
from treebuilder.files import StrPath
from treebuilder.game.game import Game
from treebuilder.game.history import History, weighted_by
from treebuilder.game.lists import WordLists, folded, split_opening, weighed_for
from treebuilder.game.rules import Mode, Pool, Rules
from treebuilder.game.vocabulary import has_built_in_guesses, is_foreign, offensive
from treebuilder.reading.lists import Weights, check_one_weighting, with_weights, word_lists
from treebuilder.reading.moves import parse_moves
from treebuilder.reading.unlisted import remark_on_unlisted
from treebuilder.search.objectives import objective_named
from treebuilder.search.problem import Problem
from treebuilder.tree.tree import ENDGAMES, Endgame

DEFAULT_TIME_LIMIT = 60.0
DEFAULT_ENDGAME_BELOW = 10


def game_from(
    words: str | Iterable[str] | WordLists | None,
    *,
    weights: Weights | None = None,
    history: History | None = None,
    fold: str | None = None,
    mode: Mode = "normal",
    pool: Pool = "all",
    max_guesses: int = 6,
    free_guess: int | None = None,
    ban: Iterable[str] = (),
    after: Iterable[str] = (),
    opener: str | Iterable[str] | None = None,
) -> Game:
    lists = lists_of(words, weights, history, fold)
    game = Game(
        lists,
        Rules(
            mode=mode,
            pool=pool_in(lists, pool),
            max_guesses=max_guesses,
            banned=banned_in(lists, ban),
            free_guess=free_guess,
        ),
        after=parse_moves(after, lists),
        fixed=() if opener is None else split_opening(opener, lists),
    )
    return replace(game, lists=weighed_for(lists, game.answers)) if game.after else game


def pool_in(lists: WordLists, pool: Pool) -> Pool:
    """Return what a pool comes to in these lists. Only English words are known to be familiar."""
    return "answers" if pool == "familiar" and is_foreign(lists) else pool


def pool_for_sheets(lists: WordLists) -> Pool:
    """Return the default pool of a cheat sheet."""
    return "familiar" if has_built_in_guesses(lists) else "all"


def pool_for_players(lists: WordLists) -> Pool:
    """Return the default pool of whatever else suggests words to a player."""
    return "all" if offensive().isdisjoint(lists.guesses) or is_foreign(lists) else "inoffensive"


def banned_in(lists: WordLists, ban: Iterable[str]) -> frozenset[str]:
    words = list(map(lists.word, several(ban)))
    remark_on_unlisted("the ban", words, lists)
    return frozenset(words)


def problem_from(
    game: Game,
    objective: str = "average",
    *,
    no_losses: bool = False,
    endgame: str | None = None,
    endgame_below: int | None = None,
    frequencies: StrPath | Iterable[str] | None = None,
) -> Problem:
    if frequencies is not None and endgame != "common":
        raise InputError("frequencies are used only by the endgame rule common")
    problem = Problem(game, objective_named(objective), no_losses, _endgame(endgame, endgame_below))
    if endgame != "common":
        return problem
    from treebuilder.reading.weights import commonness

    how_common = commonness(frequencies, game.lists)
    return replace(problem, commonness={word: how_common(word) for word in game.answers})


def _endgame(rule: str | None, below: int | None) -> Endgame | None:
    if rule is None:
        if below is not None:
            raise InputError(f"an endgame size needs an endgame rule: {' or '.join(ENDGAMES)}")
        return None
    if rule not in ENDGAMES:
        raise InputError(f"the endgame rule must be {' or '.join(ENDGAMES)}, not {rule!r}")
    if below is not None and below < 1:
        raise InputError(f"the endgame size must be at least 1, not {below}")
    return Endgame(rule, below or DEFAULT_ENDGAME_BELOW)


def lists_of(
    words: str | Iterable[str] | WordLists | None,
    weights: Weights | None = None,
    history: History | None = None,
    fold: str | None = None,
) -> WordLists:
    """Return the lists. Weights choose the answers, unless those are the caller's own."""
    if not isinstance(words, WordLists):
        return word_lists(words, weights=weights, history=history, fold=fold)
    check_one_weighting(weights, history)
    words = folded(words, fold)
    if history is not None:
        from treebuilder.reading.histories import puzzles_of

        return weighted_by(puzzles_of(history, words), words)
    return words if weights is None else with_weights(words, weights)


def several(texts: Iterable[str]) -> Iterable[str]:
    """Take a lone string for one item, not for its letters."""
    return [texts] if isinstance(texts, str) else texts
