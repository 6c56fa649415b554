"""The cheat sheet as one HTML file that needs no script, font or network."""

import math

from treebuilder.game.words import display
from treebuilder.render import html
from treebuilder.render.sheets import layout
from treebuilder.render.sheets.sheet import Sheet

_MARGIN_MM = 12
_LINE_MM = 4.2  # Of the legend and the facts, with some to spare: the reader's fonts are unknown.
_LETTERS_A_LINE = 100
_UNIT_MM = 2.8, 3.6, 8.0  # The smallest that is readable, that for several pages, and the largest.


def dumps(sheet: Sheet) -> bytes:
    """Return a page that fits any screen, and prints like the PDF."""
    widths = layout.widths(sheet)
    count, unit = _print_layout(sheet, widths.tiles + sum(widths.columns))
    return html.render(
        "sheets/sheet.html",
        sheet=sheet,
        widths=widths,
        layout=layout,
        margin=_MARGIN_MM,
        print_columns=count,
        print_unit=unit,
        display=display,
        zip=zip,
        anchor=lambda row: "-".join(move.pattern for move in row.moves),
    )


def _print_layout(sheet: Sheet, row_width: float) -> tuple[int, float]:
    """Return the number of columns and the rows' height that fill one page, if one can do."""
    width, height = (side - 2 * _MARGIN_MM for side in layout.PAPER_MM[sheet.options.paper or "a4"])
    texts = [sheet.title * 3, *sheet.legend, *(fact for _, fact in sheet.facts)]
    height -= _LINE_MM * (4 + sum(math.ceil(len(text) / _LETTERS_A_LINE) for text in texts))
    headings = sheet.has_headings + bool(sheet.labels)

    def across(count: int) -> float:
        return width / (count * row_width + (count - 1) * layout.GUTTER)

    def unit(count: int) -> float:
        lines = len(sheet.rows) + headings * (len(sheet.groups) + count) + 0.3 * len(sheet.groups)
        return min(largest, across(count), height / (lines / count + 2 + headings))

    smallest, usual, largest = _UNIT_MM
    best = max(range(1, 9), key=unit)
    if unit(best) >= smallest:
        return best, unit(best)
    count = max((count for count in range(1, 9) if across(count) >= usual), default=1)
    return count, min(usual, across(count))
