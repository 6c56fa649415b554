"""The cheat sheet as one HTML file that needs no script, font or network."""

import math
from typing import NamedTuple

from treebuilder.game.words import display
from treebuilder.render import html
from treebuilder.render.sheets import layout
from treebuilder.render.sheets.sheet import Sheet

_LINE_MM = 4.0  # Of the legend and the facts, with some to spare: the reader's fonts are unknown.
_LETTERS_A_LINE = 100
_USUAL_MM, _LARGEST_MM = 3.6, 8.0  # A row's height on several pages, and its most on one.


class _Printed(NamedTuple):
    """The first table on paper: its rows' size in mm, and their spacing for that size."""

    columns: int
    unit: float
    pitch: float = 1.0


def dumps(sheet: Sheet) -> bytes:
    """Return a page that fits any screen, and prints like the PDF."""
    measures = layout.measures(sheet)
    return html.render(
        "sheets/sheet.html",
        sheet=sheet,
        measures=measures,
        layout=layout,
        printed=_printed(sheet, measures.tiles + sum(measures.columns)),
        display=display,
        zip=zip,
        anchor=lambda row: "-".join(move.pattern for move in row.moves),
    )


def _printed(sheet: Sheet, row_width: float) -> _Printed:
    """Return the layout that fills one page, if one can do."""
    paper = layout.PAPER_MM[sheet.options.paper or "a4"]
    width, height = (side - 2 * layout.MARGIN_MM for side in paper)
    texts = [sheet.title * 3, *sheet.legend, *map(" ".join, sheet.facts)]
    height -= _LINE_MM * (3 + sum(math.ceil(len(text) / _LETTERS_A_LINE) for text in texts))
    headings, groups = sheet.has_headings + 1.3 * bool(sheet.labels), len(sheet.groups)

    def across(count: int) -> float:
        return width / (count * row_width + (count - 1) * layout.GUTTER)

    def down(count: int) -> float:
        lines = len(sheet.rows) + headings * (groups + count) + 0.3 * groups
        return height / (lines / count + 2 + headings)

    def unit(count: int) -> float:
        return min(_LARGEST_MM, across(count), down(count))

    best = max(range(1, 9), key=unit)
    if unit(best) >= layout.SMALLEST_MM:
        return _Printed(best, unit(best), min(1.4, down(best) / unit(best)))
    count = max((count for count in range(1, 9) if across(count) >= _USUAL_MM), default=1)
    return _Printed(count, min(_USUAL_MM, across(count)))
