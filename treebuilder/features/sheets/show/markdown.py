"""The cheat sheet as plain tables, which the terminal shares, and as Markdown."""

from collections.abc import Sequence

from treebuilder.features.sheets.result import Row, Trap
from treebuilder.features.sheets.show.card import rules_table
from treebuilder.features.sheets.show.worded import NO_BREAKER, WordedSheet
from treebuilder.game.feedback import Moves
from treebuilder.game.words import display
from treebuilder.output import markdown
from treebuilder.output.style import anchored, from_left
from treebuilder.output.table import Column, Table

_SQUARES = {False: str.maketrans("BYG", "⬜🟨🟩"), True: str.maketrans("BYG", "⬜🟦🟧")}


def dumps(sheet: WordedSheet) -> bytes:
    """Return Markdown, with the game's own squares for tiles."""
    blocks = [f"# {markdown.escaped(sheet.title)}", *map(markdown.escaped, sheet.legend)]
    if sheet.rules:
        blocks.append(rules_table(sheet.rules).markdown())
    for group in () if sheet.rules else sheet.groups:
        blocks.append(group.heading and f"## {markdown.escaped(group.heading)}")
        blocks.append(_table(sheet, group.rows).markdown())
    for heading, traps in sheet.trap_groups:
        after = Column("after", [_moves(sheet, trap.moves[-1:], named=True) for trap in traps])
        blocks.append(f"## {markdown.escaped(heading)}")
        blocks.append(Table([after, *trap_columns(traps)]).markdown())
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
            marks=[sheet.mark(field, row) or " " for row in rows] if field.is_word else (),
        )
        for field in sheet.fields
    ]


def trap_columns(traps: Sequence[Trap]) -> list[Column]:
    """Return the columns that follow the traps' tiles."""
    breakers = [display(trap.breaker) if trap.breaker else NO_BREAKER for trap in traps]
    return [
        Column("play", breakers, style="bold"),
        Column("trap", [display(trap.family) for trap in traps], style="dim"),
    ]


def _table(sheet: WordedSheet, rows: Sequence[Row]) -> Table:
    opening = " ".join(display(move.word) for move in max((row.moves for row in rows), key=len))
    tiles = ["→ " * (row.level - 1) + _moves(sheet, row.shown, named=row.level > 0) for row in rows]
    return Table([Column("colours" if rows[0].level else opening, tiles), *columns(sheet, rows)])


def _moves(sheet: WordedSheet, moves: Moves, *, named: bool) -> str:
    squares = _SQUARES[bool(sheet.look.high_contrast)]
    return " ".join(
        f"{anchored(display(word))} " * named + "".join(from_left(word, pattern)).translate(squares)
        for word, pattern in moves
    )
