"""Building trees, and reading them back."""

import math
import os
from collections.abc import Iterable
from dataclasses import replace
from typing import Unpack

from treebuilder.checking import checked
from treebuilder.errors import InputError, UndecidedError, VerificationError
from treebuilder.features.trees.compute import claims
from treebuilder.files import StrPath, write_bytes
from treebuilder.game.game import Game
from treebuilder.game.lists import split_opening
from treebuilder.game.words import is_word
from treebuilder.options import (
    DefaultPool,
    Options,
    any_word,
    budget_from,
    check_outputs,
    game_from,
    problem_from,
)
from treebuilder.running import Budget, Interrupted, Listener
from treebuilder.search import build_tree
from treebuilder.search.opener_table import with_best_opener
from treebuilder.tree.figures import by_weight
from treebuilder.tree.tree import Tree

Opener = str | Iterable[str]  # A word, or fixed words as in "arise+touch" or a list.
Strategy = Tree | StrPath | Iterable[str]  # A tree, its file, or an opener to build it for.


@checked
def build(
    opener: Opener | None = None,
    *,
    after: Iterable[str] = (),
    certificate: StrPath | None = None,
    **options: Unpack[Options],
) -> Tree:
    """Find the best tree under an objective.

    opener: a word, or fixed words as in "arise+touch" or a list. None fixes the best of the
        shipped table of openers if that is for this game, and otherwise lets the search choose.
    after: moves already made, such as "trace:*Y**Y".
    certificate: a file to write a certificate of the total to, after the search and outside its
        time limit. It needs the objective "average", and implies `no_losses`.
    options: the flags of `treebuilder build --help`, as in `mode="hard"`. Words may be given in
        place of a file, and `words` may be WordLists. `progress` is a function, which is called a
        few times a second on the calling thread.

    Bad arguments raise InputError before any search. Ctrl-C raises Interrupted, which holds the
    best tree so far.
    """
    if certificate is None:
        problem = problem_from(options, game_from(options, opener, after))
        return build_tree(with_best_opener(problem), budget_from(options))
    check_outputs([certificate], options)
    tree = tree_to_certify(opener, after, options)
    try:
        certify(tree, certificate, options.get("progress"))
    except KeyboardInterrupt:
        raise Interrupted(tree) from None
    return tree


@checked
def verify(
    path: StrPath,
    *,
    after: Iterable[str] = (),
    certificate: StrPath | None = None,
    reprove: bool = False,
    **options: Unpack[Options],
) -> Tree:
    """Read a tree in any format and replay every answer. A fault is a VerificationError.

    Another solver's tree is held to the lists and rules given, and the rest is worked out. Our own
    files describe themselves, and an option that disagrees with one is an InputError.

    certificate: a file that must prove the tree's total the least.
    reprove: search again, with no time limit unless one is given, and find no better tree.
    """
    from treebuilder.features.trees.compute import stored

    budget = budget_from(options, math.inf)
    tree = stored.read(path, after, options)
    if reprove:
        tree = claims.reproved(tree, budget)
    return tree if certificate is None else claims.certified(tree, certificate, budget)


@checked
def load(
    path: StrPath,
    *,
    after: Iterable[str] = (),
    certificate: StrPath | None = None,
    reprove: bool = False,
    **options: Unpack[Options],
) -> Tree:
    """Read a tree in order to use it. Like `verify`, but a faulty tree is an InputError."""
    try:
        return verify(path, after=after, certificate=certificate, reprove=reprove, **options)
    except VerificationError as error:
        raise InputError(str(error)) from None


# What follows is for other features.


def is_opener(strategy: Strategy) -> bool:
    """Is this an opener or fixed words, rather than a tree or its file?"""
    if not isinstance(strategy, Tree | os.PathLike | Iterable):
        raise InputError(f"a strategy is a tree, its file or an opener, not {strategy!r:.40}")
    if not isinstance(strategy, str):
        return isinstance(strategy, Iterable)
    spells_words = is_word(strategy) or all(map(is_word, split_opening(strategy)))
    return spells_words and not os.path.isfile(strategy)


def tree_for(strategy: Strategy, options: Options, pool: DefaultPool = any_word) -> Tree:
    """Build an opener's tree, or else hold a tree or its file to the options."""
    if isinstance(strategy, Tree):
        from treebuilder.features.trees.compute import stored

        stored.check_built_with(strategy, options)
        return strategy
    if isinstance(strategy, os.PathLike) or (isinstance(strategy, str) and not is_opener(strategy)):
        return load(strategy, **options)
    game = game_from(options, strategy, pool=pool)
    return build_tree(problem_from(options, game), budget_from(options))


def tree_to_certify(opener: Opener | None, after: Iterable[str], options: Options) -> Tree:
    """Build a tree that wins every game, and rests on no table of openers."""
    claims.check_certifiable(options.get("objective"))
    problem = problem_from(options, game_from(options, opener, after))
    return build_tree(replace(problem, no_losses=True), budget_from(options))


def certify(tree: Tree, path: StrPath, progress: Listener | None) -> None:
    """Write the certificate of an `average` tree that wins every game."""
    total = by_weight(tree.summary).total
    write_certificate(path, tree.game, total if tree.proven else None, progress)


def write_certificate(
    path: StrPath,
    game: Game,
    total: int | None,
    progress: Listener | None,
    openers: list[str] | None = None,
) -> None:
    """Write a certificate that no tree, for the game's opener or any of these, has a lower total.

    total: None if the search did not prove one.
    """
    from treebuilder.features.trees.compute.certificates import certificate_of

    if total is None:
        raise UndecidedError(
            "time ran out before the proof ended, so there is no certificate; raise the time limit"
        )
    write_bytes(path, certificate_of(game, total, Budget(listener=progress), openers))
