"""Holding a tree that was made earlier to the options that are given now."""

from collections.abc import Iterable

from treebuilder.errors import InputError, VerificationError
from treebuilder.files import StrPath
from treebuilder.game.words import composed
from treebuilder.options import (
    Options,
    RuleOptions,
    budget_from,
    given,
    lists_from,
    more_words,
    names_lists,
)
from treebuilder.output import phrases
from treebuilder.reading.moves import move_texts, parse_move
from treebuilder.search.objectives import OBJECTIVES
from treebuilder.tree import storage
from treebuilder.tree.importing import Assumed
from treebuilder.tree.tree import Tree

_GREEDY = {objective.name for objective in OBJECTIVES if not objective.is_exact}


def read(path: StrPath, after: Iterable[str], options: Options) -> Tree:
    """Read and replay a tree file."""
    tree = storage.read(path, _assumed(options, after), options.get("encoding"))
    if tree.lower_bound is not None and tree.objective in _GREEDY:
        raise VerificationError(
            f"{path}: the objective {tree.objective} is greedy, so its tree has no proof or bound"
        )
    _check_search(tree, options, path)
    return tree


def check_built_with(tree: Tree, options: Options) -> None:
    """Refuse an option that contradicts how the tree was made."""
    try:
        storage.check_assumed(_assumed(options), tree.game)
        _check_search(tree, options, "it")
    except (InputError, VerificationError) as error:
        raise InputError(f"the tree for {phrases.name(tree)}: {error}") from None


def _assumed(options: Options, after: Iterable[str] = ()) -> Assumed:
    lists = lists_from(options) if names_lists(options) else None
    rules = given(options, RuleOptions)
    if "ban" in rules:
        rules["banned"] = frozenset(more_words(rules.pop("ban"), options, lists))
    moves = tuple(parse_move(move, composed) for move in move_texts(after))
    return Assumed(lists=lists, rules=rules, after=moves, fold=options.get("fold"))


def _check_search(tree: Tree, options: Options, name: StrPath) -> None:
    budget_from(options)  # A finished tree needs none, but it must be valid.
    rule, below = tree.endgame or (None, None)
    if (frequencies := options.get("frequencies")) is not None:
        if rule != "common":
            raise InputError(f"{name} was not built with --frequencies")
        from treebuilder.reading.weights import commonness

        commonness(frequencies, tree.game.lists, options.get("encoding"))
    made = {"objective": tree.objective, "endgame": rule, "endgame_below": below}
    for option, value in (made | {"length": tree.game.lists.length}).items():
        if (asked := options.get(option)) not in (None, value):
            raise InputError(f"{name} was not built with --{option.replace('_', '-')} {asked}")
    if options.get("no_losses") and tree.summary.lost:
        raise VerificationError(f"{name} loses {phrases.losses(tree, 10)}")
