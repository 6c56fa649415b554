"""The cheat sheet as Markdown, with the game's own squares for tiles."""

from collections.abc import Iterable, Sequence

from treebuilder.game.words import display
from treebuilder.render import markdown_file
from treebuilder.render.escaping import markdown
from treebuilder.render.sheets.sheet import Sheet
from treebuilder.render.sheets.table import Row

_SQUARES = {False: str.maketrans("BYG", "⬜🟨🟩"), True: str.maketrans("BYG", "⬜🟦🟧")}


def dumps(sheet: Sheet) -> bytes:
    """Return a table, the facts, and for a booklet a further table for each section."""
    blocks = [f"# {markdown(sheet.title)}", *map(markdown, sheet.legend)]
    blocks.append(_card(sheet) if sheet.card else _rows(sheet, sheet.rows))
    blocks.append(markdown_file.facts(sheet.facts))
    for row in sheet.sections:
        blocks.append(f"## {_moves(sheet, row, named=True)}, then {display(row.plays[0].g2)}")
        blocks.append(_rows(sheet, row.later))
    return markdown_file.dumps(blocks)


def _card(sheet: Sheet) -> str:
    lines = ([line.when, line.word and f"**{line.word}**", line.share] for line in sheet.card)
    return markdown_file.table([["colours", "play", "games"], *lines], [False, False, True])


def _rows(sheet: Sheet, rows: Sequence[Row]) -> str:
    def cells(row: Row) -> Iterable[str]:
        yield "→ " * (row.level - 1) + _moves(sheet, row, named=row.level > 0)
        for column in sheet.columns:
            text = column.text(row)
            yield f"**{text}** {column.mark(row)}".rstrip() if column.is_word else text

    opening = " ".join(display(move.word) for move in max((row.moves for row in rows), key=len))
    headings = [markdown(sheet.full_heading(column)) for column in sheet.columns]
    is_number = [False, *(not column.is_word for column in sheet.columns)]
    first = "colours" if rows[0].level else opening
    return markdown_file.table([[first, *headings], *map(cells, rows)], is_number)


def _moves(sheet: Sheet, row: Row, *, named: bool) -> str:
    squares = _SQUARES[bool(sheet.options.high_contrast)]
    return " ".join(
        f"{display(word)} " * named + pattern.translate(squares) for word, pattern in row.shown
    )
