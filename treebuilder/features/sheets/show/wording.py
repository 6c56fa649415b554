"""Putting a sheet into words: its title and legend, with the `footer` and the `card`."""

from collections.abc import Sequence

from treebuilder.features.sheets.result import Sheet
from treebuilder.features.sheets.show import card, footer
from treebuilder.features.sheets.show.worded import Look, WordedSheet
from treebuilder.game.words import is_right_to_left
from treebuilder.output import phrases
from treebuilder.output.phrases import printable
from treebuilder.tree.tree import Tree

_DETAILS = (
    "Of the answers left, n3 are won by guess 3 and n4 by guess 4; "
    "w is the most that can remain after the word shown."
)
_FIND = "Find your colours and play the word beside them."
_COLUMNS = "Keep to one column of words. Where that is blank, you have no line."
_LINES = " Then look for that word's colours in any lines indented under it."
_SECTIONS = " Then look for that word's colours in its section."
_INDENTED = " An indented line continues from the word above it."
_NO_LINE = (
    "Once your colours have no line, play any answer that fits all your colours, until you win."
)


def worded_sheet(sheet: Sheet, look: Look) -> WordedSheet:
    """Return the sheet with all its text."""
    if sheet.card:
        return card.worded_card(sheet, sheet.card, look)
    trees = [choice.tree for choice in sheet.choices]
    labels = _labels(trees)
    facts = [footer.about(choice, details=look.details) for choice in sheet.choices]
    name = phrases.name(sheet.tree) + phrases.mode(trees)
    title = f"Play {name}, then…" if sheet.tree.game.after else f"What to play after {name}"
    return WordedSheet(
        **vars(sheet),
        look=look,
        title=look.heading(title + footer.by_history(sheet.tree)),
        headline="" if labels else footer.headline(sheet.choices[0]),
        legend=_legend(sheet, look),
        labels=labels,
        facts=footer.gaps(sheet) + footer.merged(facts, labels),
    )


def _legend(sheet: Sheet, look: Look) -> list[str]:
    is_one = len(sheet.choices) == 1
    later = [later for row in sheet.rows for later in row.later]
    then = "" if not later else _LINES if all(row.is_line for row in later) else _SECTIONS
    legend = [_opening_end(sheet) + _FIND + then]
    if not is_one:
        legend.append(_COLUMNS)
    if sheet.scope.is_booklet:
        legend.append(_booklet_end(sheet) + _INDENTED * any(row.level > 1 for row in later))
    number = "the number" if is_one and not look.details else "“left”"
    legend += [
        _NO_LINE,
        f"Rows are sorted tile by tile: {', '.join(look.colour_names.values())}. "
        f"{phrases.DOT} marks a word that can win; {number} is how many answers are left.",
    ]
    if is_right_to_left(sheet.tree.root.guess):
        legend.append("Tiles run from right to left, as in the game.")
    return [*legend, _DETAILS] if look.details else legend


def _opening_end(sheet: Sheet) -> str:
    """Say when to leave the fixed words, if the mode can forbid one."""
    game = sheet.tree.game
    if game.rules.mode == "normal" or len(game.fixed) < 2:
        return ""
    return f"Play the opening's words until {game.rules.mode} mode forbids the next. "


def _booklet_end(sheet: Sheet) -> str:
    if sheet.scope.last_guess >= sheet.tree.summary.worst:
        return "This booklet follows each of its rows to the end of the game."
    game = sheet.tree.game
    end = max(sheet.scope.last_guess, len(game.after) + len(game.fixed) + 1)
    lines = len(sheet.choices[0].lines)
    but = f", apart from {phrases.counted(lines, 'further line')}" if lines else ""
    return f"This booklet ends at guess {end}{but}."


def _labels(trees: Sequence[Tree]) -> list[str]:
    """Name each tree by the settings in which they differ, or else by number."""
    if len(trees) == 1:
        return []
    rules = [tree.game.rules for tree in trees]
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
