"""Choosing a sheet's rows and words."""

from collections.abc import Iterable, Sequence

from treebuilder.errors import InputError
from treebuilder.features.sheets.result.any_word import AnyWord
from treebuilder.features.sheets.result.card import Card
from treebuilder.features.sheets.show import card, footer
from treebuilder.features.sheets.show.following import Trap, follow
from treebuilder.features.sheets.show.rows import Row, likeliest, rows_of
from treebuilder.features.sheets.show.sheet import Options, Sheet
from treebuilder.game.rules import MAX_DEPTH
from treebuilder.game.words import display, is_right_to_left
from treebuilder.output import phrases
from treebuilder.output.phrases import printable
from treebuilder.output.style import check_trees
from treebuilder.tree.tree import Tree, game_of

_DETAILS = (
    "Of the answers left, n3 are won by guess 3 and n4 by guess 4; "
    "w is the most that can remain after the word shown."
)
_BOOKLET = "For the next guess, find the same colours in the sections that follow."
_INDENTED = " An indented row continues from the word above it."


def check(options: Options, choices: int = 1, *, is_card: bool = False) -> None:
    """Refuse what cannot share a sheet."""
    if choices < 1:
        raise InputError("a sheet needs a tree")
    if choices > 1 and (is_card or options.is_booklet):
        kind = "card" if is_card else "booklet"
        raise InputError(f"a {kind} follows one tree, so it takes one pool and one objective")
    if is_card and (options.details or options.depth or options.rows):
        raise InputError("a card has rules instead of rows, so it takes no details, depth or rows")


def trees_of(strategy: Tree | Sequence[Tree] | Card) -> list[Tree]:
    """Return the trees that a sheet shows or, for a card, the one that it is measured against."""
    if isinstance(strategy, Card):
        return [strategy.optimum]
    trees = list(strategy) if isinstance(strategy, Iterable) else [strategy]
    check_trees(trees)
    return trees


def compose(
    strategy: Tree | Sequence[Tree] | Card,
    options: Options,
    any_word: Sequence[AnyWord | None] = (),
) -> Sheet:
    """Return the sheet for a tree, for several side by side, or for a card.

    any_word: for each of `trees_of`, what the full pool achieves, if that is to be stated.
    """
    trees = trees_of(strategy)
    any_word = any_word or [None] * len(trees)
    if isinstance(strategy, Card):
        check(options, is_card=True)
        return card.sheet(strategy, options, any_word[0])
    check(options, len(trees))
    depth = MAX_DEPTH if options.depth == "all" else options.depth or 0
    every_row = rows_of(trees, depth)
    rows = likeliest(every_row, options.rows) if isinstance(options.rows, int) else every_row
    labels = _labels(trees)
    followings = [follow(tree, rows, depth) for tree in trees]
    facts = [
        footer.about(tree, following, rival, details=options.details)
        for tree, following, rival in zip(trees, followings, any_word, strict=True)
    ]
    name = phrases.name(trees[0]) + phrases.mode(trees)
    title = f"Play {name}, then…" if game_of(trees[0]).after else f"What to play after {name}"
    traps = [trap for following in followings for trap in following.traps]
    return Sheet(
        trees=trees,
        options=options,
        title=options.heading(title),
        legend=_legend(rows, options, labels) + _about_traps(traps),
        labels=labels,
        rows=rows,
        facts=footer.gaps(rows, every_row, trees[0]) + footer.merged(facts, labels),
        followings=followings,
        any_word=any_word,
    )


def _about_traps(traps: Sequence[Trap]) -> list[str]:
    if not traps:
        return []
    worst = display(max(traps, key=lambda trap: len(trap.answers)).family)
    return [
        f"{phrases.TRAP} warns of a trap, such as {worst}: "
        "play the word, then look for its colours under Traps before you guess again."
    ]


def _legend(rows: Sequence[Row], options: Options, labels: Sequence[str]) -> list[str]:
    number = "“left”" if options.details or labels else "the number"
    legend = [
        f"Find your colours and play {'a' if labels else 'the'} word beside them. "
        f"Rows are sorted tile by tile: {', '.join(options.colour_names.values())}.",
        f"{phrases.DOT} marks a word that can win; {number} is how many answers are left.",
    ]
    if is_right_to_left(rows[0].moves[0].word):
        legend.append("Tiles run from right to left, as in the game.")
    if options.details:
        legend.append(_DETAILS)
    if levels := {later.level for row in rows for later in row.later}:
        legend.append(_BOOKLET + _INDENTED * (max(levels) > 1))
    return legend


def _labels(trees: Sequence[Tree]) -> list[str]:
    """Name each tree by the settings in which they differ, or else by number."""
    if len(trees) == 1:
        return []
    rules = [game_of(tree).rules for tree in trees]
    settings = (
        [tree.objective or "imported" for tree in trees],
        [each.mode for each in rules],
        [each.pool for each in rules],
    )
    differing = [values for values in settings if len(set(values)) > 1]
    labels = [printable(", ".join(values)) for values in zip(*differing, strict=True)]
    if len(set(labels)) == len(trees):
        return labels
    return [f"tree {number}" for number in range(1, len(trees) + 1)]
