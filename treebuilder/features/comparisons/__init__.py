"""Comparing strategies, from plain arguments."""

import os
from collections.abc import Iterable, Mapping

from treebuilder.arguments import lists_of
from treebuilder.errors import InputError
from treebuilder.features.comparisons.result import Comparison, side_by_side
from treebuilder.features.comparisons.show import FORMATS
from treebuilder.features.comparisons.show.labels import labels
from treebuilder.files import StrPath
from treebuilder.game.history import History
from treebuilder.game.lists import LIST_NAMES, WordLists, built_in, folded
from treebuilder.output import formats
from treebuilder.output.style import Style, check_trees
from treebuilder.reading.lists import Weights, Words, word_lists
from treebuilder.reading.request import split_choices
from treebuilder.tree.tree import Tree, game_of


def compare(
    trees: Iterable[Tree] | Mapping[str, Tree],
    path: StrPath | None = None,
    *,
    against: Words | WordLists | None = None,
    weights: Weights | None = None,
    history: History | None = None,
    fold: str | None = None,
    title: str | None = None,
    high_contrast: bool = False,
) -> Comparison:
    """Rank trees side by side, and save a report if given a path.

    trees: named by their openers and by what sets them apart, or by the keys of a mapping.
    path: ends in .html, .pdf, .svg, .png, .csv or .md.
    against: answers to replay every tree on: the name of built-in lists, a file of words, the
        words themselves, or WordLists. Without it, trees on different lists are an InputError.
    weights: replay every tree on these, as a mapping or a file, in place of its own.
    history: the same, with the weights worked out from past answers, as in `build`.
    fold: what every tree must have been built with. Each is replayed with its own.
    high_contrast: blue and orange tiles for yellow and green, in .html and .pdf.

    An option that the format would ignore is an InputError.
    """
    style = Style(title=title, high_contrast=high_contrast)
    if path is None:
        style.check_followed((), "a comparison that is not saved")
    chosen = None if path is None else formats.choose(FORMATS, path, style)
    given = list(trees.values() if isinstance(trees, Mapping) else trees)
    check_trees(given)
    names = trees.keys() if isinstance(trees, Mapping) else labels(given)
    for name in names:
        if not (isinstance(name, str) and name.isprintable()):
            raise InputError(f"a strategy's name must be one line of text, not {name!r}")
    answers = other_answers(against)
    if fold is not None and any(folded(lists := game_of(t).lists, fold) != lists for t in given):
        raise InputError(f"not every tree was built with the fold {fold}")
    if given and answers is not None:
        answers = folded(answers, game_of(given[0]).lists.fold)
    if given and not (weights is history is None):
        base = answers or game_of(given[0]).lists
        # As in `build`, weights choose the answers unless those are named or are the user's own.
        is_open = against is None and history is None and _is_built_in(base)
        answers = lists_of(None if is_open else base, weights, history)
    comparison = side_by_side(dict(zip(names, given, strict=True)), answers)
    if path is not None and chosen is not None:
        chosen.write(path, comparison, style)
    return comparison


def other_answers(against: Words | WordLists | None) -> WordLists | None:
    """Return the lists that `against` names. A built-in name comes before a file of that name."""
    if against is None or isinstance(against, WordLists):
        return against
    if isinstance(against, Mapping):
        return word_lists(weights=against)
    if isinstance(against, str) and against.lower() in LIST_NAMES:
        return built_in(against.lower())
    if isinstance(against, str | os.PathLike) and not os.path.exists(split_choices(against)[0]):
        raise InputError(
            f"cannot replay against {os.fspath(against)!r}: "
            f"it is neither a file nor one of {', '.join(LIST_NAMES)}"
        )
    return word_lists(answers=against)


def _is_built_in(lists: WordLists) -> bool:
    return lists.name in LIST_NAMES and lists == built_in(lists.name)
