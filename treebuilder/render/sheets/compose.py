"""Choosing a sheet's rows and words."""

from collections.abc import Iterable, Sequence

from treebuilder.errors import InputError
from treebuilder.game.rules import MAX_DEPTH
from treebuilder.render import phrases
from treebuilder.render.phrases import printable
from treebuilder.render.sheets import card as card_text
from treebuilder.render.sheets.rows import Row, likeliest, rows_of
from treebuilder.render.sheets.sheet import NO_ROW, Options, Sheet
from treebuilder.render.style import check_trees
from treebuilder.results.card import Card
from treebuilder.tree.tree import Tree, game_of

Facts = list[tuple[str, str]]

_LOST_WORDS = 24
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


def compose(strategy: Tree | Sequence[Tree] | Card, options: Options) -> Sheet:
    """Return the sheet for a tree, for several side by side, or for a card."""
    if isinstance(strategy, Card):
        check(options, is_card=True)
        return _for_card(strategy, options)
    trees = list(strategy) if isinstance(strategy, Iterable) else [strategy]
    check_trees(trees)
    check(options, len(trees))
    depth = MAX_DEPTH if options.depth == "all" else options.depth or 0
    every_row = rows_of(trees, depth)
    rows = likeliest(every_row, options.rows) if isinstance(options.rows, int) else every_row
    labels = _labels(trees)
    facts = _merged([_facts(tree, options) for tree in trees], labels) + _gaps(rows, every_row)
    name = phrases.name(trees[0])
    title = f"Play {name}, then…" if game_of(trees[0]).after else f"What to play after {name}"
    return Sheet(
        trees=trees,
        options=options,
        title=options.heading(title),
        legend=_legend(rows, options, labels),
        labels=labels,
        rows=rows,
        facts=facts,
    )


def _for_card(card: Card, options: Options) -> Sheet:
    facts = _facts(card.tree, options)
    del facts["Status"]
    return Sheet(
        trees=[card.tree],
        options=options,
        title=options.heading(card_text.title(card)),
        legend=card_text.legend(card),
        labels=(),
        rows=rows_of([card.tree]),
        facts=[*facts.items(), *card_text.facts(card)],
        card=card_text.lines(card, options.colour_names),
    )


def _legend(rows: Sequence[Row], options: Options, labels: Sequence[str]) -> list[str]:
    number = "“left”" if options.details or labels else "the number"
    legend = [
        f"Find your colours and play {'a' if labels else 'the'} word beside them. "
        f"Rows are sorted tile by tile: {', '.join(options.colour_names.values())}.",
        f"{phrases.DOT} marks a word that can win; {number} is how many answers are left.",
    ]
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


def _facts(tree: Tree, options: Options) -> dict[str, str]:
    summary = tree.summary
    facts = {label: printable(fact) for label, fact in phrases.facts(tree, _LOST_WORDS)}
    if options.details:
        by_three = phrases.share(sum(summary.distribution[:3]), summary.answers)
        facts["Result"] += f"; {by_three} won by guess 3"
    won = [(guess, games) for guess, games in enumerate(summary.distribution, start=1) if games]
    first = f"guess {won[0][0]} ({phrases.counted(won[0][1], 'game')})"
    facts["Won on"] = ", ".join([first, *(f"{guess} ({games:,})" for guess, games in won[1:])])
    return facts


def _merged(facts: Sequence[dict[str, str]], labels: Sequence[str]) -> Facts:
    """State each fact once, with the settings that it holds for, unless that is all of them."""
    settings = [label.split(", ") for label in labels] or [[]]
    merged: Facts = []
    for name in dict.fromkeys(name for each in facts for name in each):
        values = [each.get(name) for each in facts]
        for own, value in zip(settings, values, strict=True):
            alike = [each for each, other in zip(settings, values, strict=True) if other == value]
            common = [part for part in own if all(part in each for each in alike)]
            if sum(set(common) <= set(each) for each in settings) > len(alike):
                common = own
            if value is not None:
                merged.append((f"{name} ({', '.join(common)})" if common else name, value))
    return list(dict.fromkeys(merged))


def _gaps(rows: Sequence[Row], every_row: Sequence[Row]) -> Facts:
    """Say what to do about colours that have no row."""
    advice = "the answer is not on this list: play any word that fits."
    if len(rows) == len(every_row):
        return [(NO_ROW, f"Check your colours. If they are right, {advice}")]
    kept, games = (sum(row.candidates for row in part) for part in (rows, every_row))
    covers = (
        f"{phrases.share(kept, games)} of games ({kept:,} of {games:,}) with the likeliest "
        f"{len(rows):,} of {len(every_row):,} rows; the other figures are for the whole tree"
    )
    return [("Covers", covers), (NO_ROW, f"Your colours are rare, or {advice}")]
