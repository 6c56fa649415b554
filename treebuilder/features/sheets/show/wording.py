"""Putting a sheet into words: its title and legend, with the `footer` and the `card`."""

from collections.abc import Sequence

from treebuilder.features.sheets.result import Row, Sheet, Trap
from treebuilder.features.sheets.show import card, footer
from treebuilder.features.sheets.show.worded import Look, WordedSheet
from treebuilder.game.words import display, is_right_to_left
from treebuilder.output import phrases
from treebuilder.output.phrases import printable
from treebuilder.tree.tree import Tree, game_of

_DETAILS = (
    "Of the answers left, n3 are won by guess 3 and n4 by guess 4; "
    "w is the most that can remain after the word shown."
)
_BOOKLET = "For the next guess, find the same colours in the sections that follow."
_INDENTED = " An indented row continues from the word above it."


def worded_sheet(sheet: Sheet, look: Look) -> WordedSheet:
    """Return the sheet with all its text."""
    if sheet.card:
        return card.worded_card(sheet, sheet.card, look)
    trees = [choice.tree for choice in sheet.choices]
    labels = _labels(trees)
    facts = [footer.about(choice, details=look.details) for choice in sheet.choices]
    name = phrases.name(sheet.tree) + phrases.mode(trees)
    title = f"Play {name}, then…" if game_of(sheet.tree).after else f"What to play after {name}"
    traps = [trap for choice in sheet.choices for trap in choice.following.traps]
    return WordedSheet(
        **vars(sheet),
        look=look,
        title=look.heading(title),
        legend=_legend(sheet.rows, look, labels) + _about_traps(traps),
        labels=labels,
        facts=footer.gaps(sheet) + footer.merged(facts, labels),
    )


def _about_traps(traps: Sequence[Trap]) -> list[str]:
    if not traps:
        return []
    worst = display(max(traps, key=lambda trap: len(trap.answers)).family)
    return [
        f"{phrases.TRAP} warns of a trap, such as {worst}: "
        "play the word, then look for its colours under Traps before you guess again."
    ]


def _legend(rows: Sequence[Row], look: Look, labels: Sequence[str]) -> list[str]:
    number = "“left”" if look.details or labels else "the number"
    legend = [
        f"Find your colours and play {'a' if labels else 'the'} word beside them. "
        f"Rows are sorted tile by tile: {', '.join(look.colour_names.values())}.",
        f"{phrases.DOT} marks a word that can win; {number} is how many answers are left.",
    ]
    if is_right_to_left(rows[0].moves[0].word):
        legend.append("Tiles run from right to left, as in the game.")
    if look.details:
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
