"""The cheat sheet as a workbook."""

from treebuilder.features.sheets.result import Row
from treebuilder.features.sheets.show.worded import NO_BREAKER, Group, WordedSheet
from treebuilder.game.feedback import Moves, describe
from treebuilder.game.words import display, joined
from treebuilder.output.phrases import DOT, TRAP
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
        if sheet.trap_groups:
            _add_traps(book, sheet)
        legend = [("Legend", line.replace(DOT, "“Can win”")) for line in sheet.legend]
        book.add_about([("Title", sheet.title), *legend, *sheet.facts])
    return book.contents


def _add_rows(book: Workbook, sheet: WordedSheet) -> None:
    rows = list(sheet.all_rows())
    length = len(rows[0].moves[0].pattern)
    places = length * max(len(row.moves) for row in rows)
    headings = _places(sheet) * (places // length) + ["pattern"]
    for column in sheet.fields:
        name = sheet.full_heading(column)
        signs = ["can win", *["trap"] * bool(sheet.trap_groups)] if column.is_word else []
        headings += [name, *(name.removesuffix("play") + sign for sign in signs)]
    widths = [4.5] * places + [2.5 * places + 2]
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
    cells = _tiles(sheet, row.moves)
    cells += [("", {})] * (places - len(cells))
    cells.append((row.pattern, {"font_name": "Courier New", "indent": 1}))
    for column in sheet.fields:
        if column.is_word:
            cells += [
                (column.text(row), {"bold": True}),
                ("yes" if column.can_win(row) else "", {}),
            ]
            if sheet.trap_groups:
                cells.append((TRAP * sheet.leads_to_trap(column, row), {}))
        else:
            cells.append((column.count(row), {"align": "left"}))
    return cells


def _tiles(sheet: WordedSheet, moves: Moves) -> list[Cell]:
    cells: list[Cell] = []
    for move in moves:
        for letter, colour in drawn(*move):
            fill, ink = sheet.look.palette[colour]
            cells.append((letter, _TILE | {"bg_color": fill, "font_color": ink}))
    return cells


def _add_traps(book: Workbook, sheet: WordedSheet) -> None:
    rows = []
    for label, following in zip(sheet.labels or [""], sheet.followings, strict=True):
        for trap in following.traps:
            breaker = display(trap.breaker) if trap.breaker else NO_BREAKER
            rest = display(trap.family), describe(trap.moves), display(joined(trap.answers, ", "))
            cells: list[Cell] = [
                (breaker, {"bold": True}),
                *((text, {}) for text in (*rest, label)),
            ]
            rows.append(_tiles(sheet, trap.moves[-1:]) + cells)
    places = _places(sheet)
    headings = [*places, "play", "trap", "after", "answers", *["choice"] * bool(sheet.labels)]
    book.add_table("Traps", headings, [4.5] * len(places) + [12, 12, 32, 64, 20], rows)


def _add_card(book: Workbook, sheet: WordedSheet) -> None:
    rows: list[list[Cell]] = [
        [(number, {"align": "left"}), (when, {}), (word, {"bold": True}), (share, {})]
        for number, (_, when, word, share) in enumerate(sheet.rules, start=1)
    ]
    book.add_table("Card", ["line", "colours", "play", "games"], [7, 40, 15, 10], rows)
