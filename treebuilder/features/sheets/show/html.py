"""The cheat sheet as one HTML file that needs no script, font or network."""

import math
from typing import NamedTuple

from treebuilder.features.sheets.show import layout
from treebuilder.features.sheets.show.worded import NO_BREAKER, Group, WordedSheet
from treebuilder.game.words import display, joined
from treebuilder.output import html
from treebuilder.output.style import squeeze, tiles

_LINE_MM = 3.7  # Of the legend and the facts, with some to spare: the reader's fonts are unknown.
_LETTERS_A_LINE = 125
_LARGEST_MM = 8.0  # A row's height.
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
        no_breaker=NO_BREAKER,
        display=display,
        joined=joined,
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


def _printed(sheet: WordedSheet, paper: layout.Paper, row_width: float) -> _Printed:
    """Return the layout that fills one page, if one can do."""
    texts = [sheet.title * 3, *sheet.legend, *map(" ".join, sheet.facts)]
    text_lines = 3 + sum(math.ceil(len(text) / _LETTERS_A_LINE) for text in texts)
    height = paper.room - _LINE_MM * text_lines
    headings, groups = sheet.has_headings + 1.5 * bool(sheet.labels), len(sheet.groups)
    traps = sum(1 + len(listed) for _, listed in sheet.trap_groups)

    def down(count: int) -> float:
        lines = len(sheet.rows) + traps + headings * (groups + count) + groups
        return height / (lines / count + 2 + headings)

    def unit(count: int) -> float:
        return min(_LARGEST_MM, paper.unit(row_width, count), down(count))

    best = max(range(1, 9), key=unit)
    if unit(best) >= layout.SMALLEST_MM:
        return _Printed(best, unit(best), min(1.4, down(best) / unit(best)))
    count = paper.most_columns(row_width)
    return _Printed(count, min(layout.SMALLEST_MM, paper.unit(row_width, count)))
