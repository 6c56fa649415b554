"""The cheat sheet as one HTML file that needs no script, font or network."""

import math
from typing import NamedTuple

from treebuilder.features.sheets.show import layout
from treebuilder.features.sheets.show.worded import Group, WordedSheet
from treebuilder.output import html
from treebuilder.output.style import squeeze, tiles

_LINE_MM = 3.7  # Of the legend and the facts, with some to spare: the reader's fonts are unknown.
_LETTERS_A_LINE = 125
_LARGEST_MM = 8.0  # A row's height.
_ROWS_AT_A_GLANCE = 300  # On a wide screen. More need links there too.
_LINKED_TILES = 2  # A link for every colouring of more would fill a phone.


class _Printed(NamedTuple):
    """The first table on paper: its rows' size in mm, and their spacing for that size."""

    columns: int
    unit: float
    pitch: float = 1.0


def dumps(sheet: WordedSheet) -> bytes:
    """Return a page that fits any screen, and prints like the PDF."""
    measures = layout.measures(sheet)
    paper = layout.paper(sheet, measures)
    return html.render(
        "features/sheets/show/sheet.html",
        sheet=sheet,
        measures=measures,
        layout=layout,
        paper=paper,
        printed=_printed(sheet, paper, measures.line()),
        links=_links(sheet),
        is_long=bool(sheet.sections) or len(sheet.rows) > _ROWS_AT_A_GLANCE,
        tiles=tiles,
        squeeze=squeeze,
        anchor=lambda row: "-".join(move.pattern for move in row.moves),
    )


def _links(sheet: WordedSheet) -> dict[tuple[tuple[str, str], ...], Group]:
    """Return the first group that begins with each colouring of the first tiles."""
    links: dict[tuple[tuple[str, str], ...], Group] = {}
    for group in sheet.groups:
        if group.heading:
            links.setdefault(group.tiles[:_LINKED_TILES], group)
    return links


def _printed(sheet: WordedSheet, paper: layout.PageSize, row_width: float) -> _Printed:
    """Return the layout that fills one page, if one can do."""
    texts = [sheet.title * 3, *sheet.preamble, *map(" ".join, sheet.facts)]
    text_lines = 3 + sum(math.ceil(len(text) / _LETTERS_A_LINE) for text in texts)
    height = paper.room - _LINE_MM * text_lines
    headings, groups = sheet.has_headings + 1.5 * bool(sheet.labels), len(sheet.groups)
    blocks = [len(sheet.block(row)) for row in sheet.rows]

    def down(count: int) -> float:
        lines = sum(blocks) + headings * (groups + count) + groups
        # A row stays with its further lines, so a column may end short.
        return height / (max(max(blocks), (lines + max(blocks) / 2) / count) + 2 + headings)

    def unit(count: int) -> float:
        return min(_LARGEST_MM, paper.unit(row_width, count), down(count) / layout.TIGHTEST)

    best = max(range(1, 9), key=unit)
    if unit(best) >= layout.SMALLEST_MM:
        return _Printed(best, unit(best), min(layout.LOOSEST, down(best) / unit(best)))
    count = paper.most_columns(row_width)
    return _Printed(count, min(layout.SMALLEST_MM, paper.unit(row_width, count)))
