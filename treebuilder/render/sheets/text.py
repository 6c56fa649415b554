"""The cheat sheet as a text file: Markdown, with the game's own squares for tiles, or CSV."""

from collections.abc import Sequence

from treebuilder.game.words import display
from treebuilder.render import markdown
from treebuilder.render.sheets.rows import Row
from treebuilder.render.sheets.sheet import Sheet
from treebuilder.render.table import Column, Table
from treebuilder.tree.tree import game_of

_SQUARES = {False: str.maketrans("BYG", "⬜🟨🟩"), True: str.maketrans("BYG", "⬜🟦🟧")}


def dumps_csv(sheet: Sheet) -> bytes:
    """Return a header and a line for each row; the last column names the lists."""
    words = game_of(sheet.trees[0]).lists.name
    return Table.of_records([record | {"words": words} for record in sheet.records()]).csv()


def dumps_markdown(sheet: Sheet) -> bytes:
    """Return a table, the facts, and for a booklet a further table for each section."""
    blocks = [f"# {markdown.escaped(sheet.title)}", *map(markdown.escaped, sheet.legend)]
    blocks.append((card_table(sheet) if sheet.card else _table(sheet, sheet.rows)).markdown())
    blocks.append(markdown.facts(sheet.facts))
    for row in sheet.sections:
        blocks.append(f"## {_moves(sheet, row, named=True)}, then {display(row.plays[0].g2)}")
        blocks.append(_table(sheet, row.later).markdown())
    return markdown.dumps(blocks)


def card_table(sheet: Sheet) -> Table:
    """Return a card's lines, with their colours in words."""
    return Table(
        [
            Column("colours", [line.when for line in sheet.card]),
            Column("play", [line.word for line in sheet.card], style="bold"),
            Column("games", [line.share for line in sheet.card], is_number=True),
        ]
    )


def columns(sheet: Sheet, rows: Sequence[Row]) -> list[Column]:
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


def _table(sheet: Sheet, rows: Sequence[Row]) -> Table:
    opening = " ".join(display(move.word) for move in max((row.moves for row in rows), key=len))
    tiles = ["→ " * (row.level - 1) + _moves(sheet, row, named=row.level > 0) for row in rows]
    return Table([Column("colours" if rows[0].level else opening, tiles), *columns(sheet, rows)])


def _moves(sheet: Sheet, row: Row, *, named: bool) -> str:
    squares = _SQUARES[bool(sheet.options.high_contrast)]
    return " ".join(
        f"{display(word)} " * named + pattern.translate(squares) for word, pattern in row.shown
    )
