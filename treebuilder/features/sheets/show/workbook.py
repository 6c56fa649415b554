"""The cheat sheet as a workbook."""

from treebuilder.features.sheets.result import Row
from treebuilder.features.sheets.show.worded import Group, WordedSheet
from treebuilder.output.phrases import DOT
from treebuilder.output.style import drawn, from_left
from treebuilder.output.workbook import Cell, Workbook

_TILE = {"bold": True, "align": "center", "border": 1, "border_color": "#ffffff"}
_RULED = {"top": 2, "top_color": "#000000"}


def dumps(sheet: WordedSheet) -> bytes:
    """Return a tab of rows under a frozen header with filters, and a tab that explains them."""
    with Workbook(sheet.title, sheet.look.paper or "a4") as book:
        if sheet.rules:
            _add_card(book, sheet)
        else:
            _add_rows(book, sheet)
        legend = [("Legend", line.replace(DOT, "“Can win”")) for line in sheet.preamble]
        book.add_about([("Title", sheet.title), *legend, *sheet.facts])
    return book.contents


def _add_rows(book: Workbook, sheet: WordedSheet) -> None:
    rows = list(sheet.all_rows())
    length = len(rows[0].moves[0].pattern)
    places = max(len(_tiles(sheet, row)) for row in rows)
    numbered = _places(sheet) * max(
        len(row.moves) for row in rows if sheet.sections or not row.is_line
    )
    headings = [*numbered, *[""] * (places - len(numbered)), "pattern"]
    for column in sheet.fields:
        name = sheet.full_heading(column)
        headings += [name, name.removesuffix("play") + "can win"] if column.is_word else [name]
    widths = [4.5] * places + [1.3 * max(len(row.pattern) for row in rows) + 6]
    widths += [max(length + 5, len(heading) + 3) for heading in headings[places + 1 :]]
    lines = [line for group in sheet.groups for line in _group_lines(sheet, group, places)]
    if sheet.groups[0].heading:
        headings, widths = [*headings, "group"], [*widths, 30]
    book.add_table("Sheet", headings, widths, lines)


def _group_lines(sheet: WordedSheet, group: Group, places: int) -> list[list[Cell]]:
    """Rule a group off, and name it in a column: a row of its own would upset the filters."""
    lines = [_cells(sheet, row, places) for first in group.rows for row in (first, *first.later)]
    if not group.heading:
        return lines
    first, *others = ([*line, (group.heading, {"font_color": "#777777"})] for line in lines)
    first[-1] = group.heading, {"bold": True}
    return [[(value, style | _RULED) for value, style in first], *others]


def _places(sheet: WordedSheet) -> list[str]:
    """Number a word's tiles, from the left."""
    word, pattern = sheet.rows[0].moves[0]
    return from_left(word, [str(place + 1) for place in range(len(pattern))])


def _cells(sheet: WordedSheet, row: Row, places: int) -> list[Cell]:
    cells = _tiles(sheet, row)
    cells += [("", {})] * (places - len(cells))
    cells.append((row.pattern, {"font_name": "Courier New", "indent": 1}))
    for column in sheet.fields:
        if column.is_word:
            cells += [
                (column.text(row), {"bold": True}),
                ("yes" if column.mark(row) else "", {}),
            ]
        else:
            cells.append((column.value(row), {"align": "left"}))
    return cells


def _tiles(sheet: WordedSheet, row: Row) -> list[Cell]:
    """Return all of a row's moves; but a further line stands in, and has only its last."""
    is_indented = row.is_line and not sheet.sections
    cells: list[Cell] = [("", {})] * (row.level * is_indented)
    for move in row.shown if is_indented else row.moves:
        for letter, colour in drawn(*move):
            fill, ink = sheet.look.palette[colour]
            cells.append((letter, _TILE | {"bg_color": fill, "font_color": ink}))
    return cells


def _add_card(book: Workbook, sheet: WordedSheet) -> None:
    rows: list[list[Cell]] = [
        [(number, {"align": "left"}), (when, {}), (word, {"bold": True}), (share, {})]
        for number, (_, when, word, share) in enumerate(sheet.rules, start=1)
    ]
    book.add_table("Card", ["line", "colours", "play", "games"], [7, 40, 15, 10], rows)
