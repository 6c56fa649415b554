"""The cheat sheet as a workbook. Text is written as text, so none of it can be a formula."""

import io
from datetime import UTC, datetime
from typing import Any

from treebuilder.game.feedback import describe
from treebuilder.game.words import display
from treebuilder.render.phrases import DOT, TRAP
from treebuilder.render.sheets.rows import Moves, Row
from treebuilder.render.sheets.sheet import NO_BREAKER, Sheet
from treebuilder.render.style import tiles

_PAPER_CODES = {"letter": 1, "a4": 9}
_CREATED = datetime(2000, 1, 1, tzinfo=UTC)  # A fixed date keeps the bytes the same.
_HEADING = {"bold": True, "bottom": 1, "text_wrap": True, "valign": "top"}
_TILE = {"bold": True, "align": "center", "border": 1, "border_color": "#ffffff"}

_Cell = tuple[str | int, dict[str, Any]]  # A value and its style.


def dumps(sheet: Sheet) -> bytes:
    """Return a tab of rows under a frozen header with filters, and a tab that explains them."""
    import xlsxwriter  # type: ignore[import-untyped]

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        book.set_properties({"title": sheet.title, "created": _CREATED})
        if sheet.card:
            _add_card(book, sheet)
        else:
            _add_rows(book, sheet)
        if sheet.trap_groups:
            _add_traps(book, sheet)
        _add_about(book, sheet)
        for tab in book.worksheets():
            tab.set_paper(_PAPER_CODES[sheet.options.paper or "a4"])
            tab.fit_to_pages(1, 0)
    return file.getvalue()


def _add_rows(book: Any, sheet: Sheet) -> None:
    rows = list(sheet.all_rows())
    length = len(rows[0].moves[0].pattern)
    places = length * max(len(row.moves) for row in rows)
    headings = [str(place % length + 1) for place in range(places)] + ["pattern"]
    for column in sheet.fields:
        name = sheet.full_heading(column)
        signs = ["can win", *["trap"] * bool(sheet.trap_groups)] if column.is_word else []
        headings += [name, *(name.removesuffix("play") + sign for sign in signs)]
    widths = [4.5] * places + [2.5 * places + 2]
    widths += [max(length + 5, len(heading) + 3) for heading in headings[places + 1 :]]
    _add_table(book, "Sheet", headings, widths, [_cells(sheet, row, places) for row in rows])


def _cells(sheet: Sheet, row: Row, places: int) -> list[_Cell]:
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


def _tiles(sheet: Sheet, moves: Moves) -> list[_Cell]:
    cells: list[_Cell] = []
    for move in moves:
        for letter, colour in tiles(*move):
            fill, ink = sheet.options.palette[colour]
            cells.append((letter, _TILE | {"bg_color": fill, "font_color": ink}))
    return cells


def _add_traps(book: Any, sheet: Sheet) -> None:
    rows = []
    for label, following in zip(sheet.labels or [""], sheet.followings, strict=True):
        for trap in following.traps:
            breaker = display(trap.breaker) if trap.breaker else NO_BREAKER
            rest = display(trap.family), describe(trap.moves), display(", ".join(trap.answers))
            cells: list[_Cell] = [
                (breaker, {"bold": True}),
                *((text, {}) for text in (*rest, label)),
            ]
            rows.append(_tiles(sheet, trap.moves[-1:]) + cells)
    places = [str(place + 1) for place in range(len(sheet.rows[0].moves[0].pattern))]
    headings = [*places, "play", "trap", "after", "answers", *["choice"] * bool(sheet.labels)]
    _add_table(book, "Traps", headings, [4.5] * len(places) + [12, 12, 32, 64, 20], rows)


def _add_card(book: Any, sheet: Sheet) -> None:
    rows: list[list[_Cell]] = [
        [(number, {"align": "left"}), (when, {}), (word, {"bold": True}), (share, {})]
        for number, (_, when, word, share) in enumerate(sheet.card, start=1)
    ]
    _add_table(book, "Card", ["line", "colours", "play", "games"], [7, 40, 15, 10], rows)


def _add_table(
    book: Any, name: str, headings: list[str], widths: list[float], rows: list[list[_Cell]]
) -> None:
    tab = _add_tab(book, name, widths, [[(heading, _HEADING) for heading in headings], *rows])
    tab.freeze_panes(1, 0)
    tab.autofilter(0, 0, len(rows), len(headings) - 1)
    tab.repeat_rows(0)


def _add_about(book: Any, sheet: Sheet) -> None:
    label, text = {"bold": True, "valign": "top"}, {"text_wrap": True, "valign": "top"}
    legend = [("Legend", line.replace(DOT, "“Can win”")) for line in sheet.legend]
    facts = [("Title", sheet.title), *legend, *sheet.facts]
    _add_tab(
        book,
        "About",
        [max(len(name) for name, _ in facts) + 3, 100],
        [[(name, label), (fact, text)] for name, fact in facts],
    )


def _add_tab(book: Any, name: str, widths: list[float], rows: list[list[_Cell]]) -> Any:
    tab = book.add_worksheet(name)
    for number, width in enumerate(widths):
        tab.set_column(number, number, width)
    styles: dict[str, Any] = {}
    for down, row in enumerate(rows):
        for across, (value, style) in enumerate(row):
            if str(style) not in styles:
                styles[str(style)] = book.add_format(style)
            if isinstance(value, str) and value.startswith("<r>"):
                value += " "  # XlsxWriter copies <r>...</r> into the file as XML.
            if value != "":
                write = tab.write_string if isinstance(value, str) else tab.write_number
                write(down, across, value, styles[str(style)])
    return tab
