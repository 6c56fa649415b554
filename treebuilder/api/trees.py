"""Building and reading trees, from plain arguments."""

import math
from collections.abc import Iterable
from typing import Any

from treebuilder.api import proofs
from treebuilder.api.arguments import (
    DEFAULT_TIME_LIMIT,
    game_from,
    lists_of,
    problem_from,
    several,
)
from treebuilder.errors import InputError, VerificationError
from treebuilder.files import StrPath
from treebuilder.game.history import History
from treebuilder.game.lists import WordLists
from treebuilder.game.rules import Mode, Pool
from treebuilder.game.words import composed
from treebuilder.inputs.lists import Weights
from treebuilder.inputs.moves import parse_move
from treebuilder.results.progress import Interrupted, Listener
from treebuilder.running import Budget
from treebuilder.search import build_tree
from treebuilder.tree.tree import Tree


def build(
    opener: str | Iterable[str] | None = None,
    *,
    words: str | Iterable[str] | WordLists | None = None,
    weights: Weights | None = None,
    history: History | None = None,
    fold: str | None = None,
    objective: str = "average",
    mode: Mode = "normal",
    pool: Pool = "all",
    max_guesses: int = 6,
    free_guess: int | None = None,
    endgame: str | None = None,
    endgame_below: int | None = None,
    frequencies: StrPath | Iterable[str] | None = None,
    ban: Iterable[str] = (),
    after: Iterable[str] = (),
    no_losses: bool = False,
    certificate: StrPath | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
    jobs: int | None = None,
    progress: Listener | None = None,
) -> Tree:
    """Find the best tree under an objective.

    opener: a word, or fixed words as in "arise+touch" or a list. None lets the search choose.
    words: the name of built-in lists ("nyt" by default), the answers themselves, or WordLists.
    weights: how likely each word is to be the answer, as a mapping or a file. Without `words`,
        the words above zero become the answers.
    history: past answers, to work the weights out from: a file, or else words or Puzzles with the
        oldest first.
    fold: letters that count as the same, as in "ãáâ=a,ç=c", or "accents".
    free_guess: in hard or strict mode, the number of one guess that may be any word.
    objective: exact ("average", "worst", "win3" or any "winK", "classic"), or greedy ("entropy",
        "patterns", "expected", "minimax").
    endgame: for a greedy objective, play the best "candidate" or the most "common" one where
        fewer than `endgame_below` (10) are left.
    frequencies: which words are common: a file, a mapping, or words with the commonest first. By
        default, the wordfreq package.
    ban: words that are played only while they could be the answer.
    after: moves already made, such as "trace:*Y**Y".
    no_losses: raise NoTreeError unless a tree wins every game, or UndecidedError if time runs out.
    certificate: a file to write a certificate of the total to, after the search and outside its
        time limit. It needs the objective "average", and implies `no_losses`.
    time_limit: seconds of search, after which the best tree so far is returned, not proven.
    jobs: threads; by default, one for each usable core. The tree does not depend on it.
    progress: called a few times a second, on the calling thread.

    Bad arguments raise InputError before any search. Ctrl-C raises Interrupted, which holds the
    best tree so far.
    """
    if certificate is not None:
        proofs.check_certifiable(objective, certificate)
    game = game_from(
        words,
        weights=weights,
        history=history,
        fold=fold,
        mode=mode,
        pool=pool,
        max_guesses=max_guesses,
        free_guess=free_guess,
        ban=ban,
        after=after,
        opener=opener,
    )
    problem = problem_from(
        game,
        objective,
        no_losses=no_losses or certificate is not None,
        endgame=endgame,
        endgame_below=endgame_below,
        frequencies=frequencies,
    )
    tree = build_tree(problem, Budget(time_limit, jobs, progress))
    if certificate is not None:
        try:
            proofs.certify_tree(tree, certificate, progress)
        except KeyboardInterrupt:
            raise Interrupted(tree) from None
    return tree


def verify(
    path: StrPath,
    *,
    words: str | Iterable[str] | WordLists | None = None,
    weights: Weights | None = None,
    history: History | None = None,
    fold: str | None = None,
    mode: Mode | None = None,
    pool: Pool | None = None,
    max_guesses: int | None = None,
    free_guess: int | None = None,
    ban: Iterable[str] | None = None,
    after: Iterable[str] = (),
    encoding: str | None = None,
    certificate: StrPath | None = None,
    reprove: bool = False,
    time_limit: float = math.inf,
    jobs: int | None = None,
    progress: Listener | None = None,
) -> Tree:
    """Read a tree in any format and replay every answer. A fault is a VerificationError.

    Another solver's tree is held to the lists and rules given, and the rest is worked out. Our own
    files describe themselves, and an argument that disagrees with one is an InputError.

    certificate: a file that must prove the tree's total the least.
    reprove: search again, with `time_limit` and `jobs`, and find no better tree.
    progress: called now and then during either check.
    """
    from treebuilder.tree import storage
    from treebuilder.tree.importing import Assumed

    budget = Budget(time_limit, jobs, progress)
    rules = {
        "mode": mode,
        "pool": pool,
        "max_guesses": max_guesses,
        "free_guess": free_guess,
        "banned": None if ban is None else frozenset(several(ban)),
    }
    has_lists = not (words is weights is history is None)
    assumed = Assumed(
        lists=lists_of(words, weights, history, fold) if has_lists else None,
        rules={name: value for name, value in rules.items() if value is not None},
        after=tuple(parse_move(move, composed) for move in several(after)),
        fold=fold,
    )
    tree = storage.read(path, assumed, encoding)
    proofs.check_status(tree, path)
    if reprove:
        tree = proofs.reproved(tree, budget)
    return tree if certificate is None else proofs.certified(tree, certificate, budget)


def load(path: StrPath, **assumed: Any) -> Tree:
    """Read a tree in order to use it. Like `verify`, but a faulty tree is an InputError."""
    try:
        return verify(path, **assumed)
    except VerificationError as error:
        raise InputError(str(error)) from None
