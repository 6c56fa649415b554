"""The cheat sheet as plain tables, which the terminal shares, and as Markdown."""

from collections.abc import Sequence

from treebuilder.features.sheets.result import Row
from treebuilder.features.sheets.show.card import rules_table
from treebuilder.features.sheets.show.worded import WordedSheet
from treebuilder.game.feedback import Moves
from treebuilder.game.words import display
from treebuilder.output import markdown
from treebuilder.output.style import anchored, from_left
from treebuilder.output.table import Column, Table

_SQUARES = {False: str.maketrans("BYG", "⬜🟨🟩"), True: str.maketrans("BYG", "⬜🟦🟧")}


def dumps(sheet: WordedSheet) -> bytes:
    """Return Markdown, with the game's own squares for tiles."""
    blocks = [f"# {markdown.escaped(sheet.title)}", *map(markdown.escaped, sheet.preamble)]
    if sheet.rules:
        blocks.append(rules_table(sheet.rules).markdown())
    for group in () if sheet.rules else sheet.groups:
        blocks.append(group.heading and f"## {markdown.escaped(group.heading)}")
        blocks.append(
            _table(sheet, [each for row in group.rows for each in sheet.block(row)]).markdown()
        )
    blocks.append(markdown.facts(sheet.facts))
    for row in sheet.sections:
        heading = f"{_moves(sheet, row.shown, named=True)}, then {display(row.plays[0].g2)}"
        blocks.append(f"## {markdown.escaped(heading)}")
        blocks.append(_table(sheet, row.later).markdown())
    return markdown.dumps(blocks)


def columns(sheet: WordedSheet, rows: Sequence[Row]) -> list[Column]:
    """Return the columns that follow the rows' tiles."""
    return [
        Column(
            sheet.full_heading(field),
            [field.text(row) for row in rows],
            is_number=not field.is_word,
            style="bold" if field.is_word else "dim",
            marks=[field.mark(row) or " " for row in rows] if field.is_word else (),
        )
        for field in sheet.fields
    ]


def _table(sheet: WordedSheet, rows: Sequence[Row]) -> Table:
    longest = max((row.moves for row in rows if not row.level), key=len, default=())
    opening = " ".join(display(move.word) for move in longest)
    tiles = [
        "→ " * sheet.indent(row) + _moves(sheet, row.shown, named=row.level > 0) for row in rows
    ]
    return Table([Column(opening or "colours", tiles), *columns(sheet, rows)])


def _moves(sheet: WordedSheet, moves: Moves, *, named: bool) -> str:
    squares = _SQUARES[bool(sheet.look.high_contrast)]
    return " ".join(
        f"{anchored(display(word))} " * named + "".join(from_left(word, pattern)).translate(squares)
        for word, pattern in moves
    )
