"""A sheet's measurements on paper. The PDF and the HTML share them.

Widths are in units of a row's height, so that a table scales as a whole.
"""

import math
from typing import NamedTuple

from treebuilder.features.sheets.show.worded import WON, Field, WordedSheet
from treebuilder.output.style import ADVANCE, ems

TILE = 0.78
INDENT = 0.5
TIGHTEST, LOOSEST = 0.88, 1.25  # From one row to the next.
GUTTER = 0.8
_PAGE_NUMBER = 1.45
WORD_SIZE, SMALL_SIZE = 0.8, 0.7  # The type of the words to play, and of all else.
MARGIN_MM = 12
PAPER_MM = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
SMALLEST_POINTS = 8
SMALLEST_MM = (SMALLEST_POINTS + 0.02) / SMALL_SIZE * 25.4 / 72  # The row that has such type.


class Measures(NamedTuple):
    """The widths of a row's parts.

    move: one move's tiles and the gap after them.
    tiles, section_tiles: all of a row's tiles, in the first table and in a booklet's sections.
    shift: how far a further line's word moves right for each step that its tiles stand in.
    overhang: how far that takes the deepest line past the last column.
    page: a booklet's page number, or 0.
    """

    move: float
    tiles: float
    section_tiles: float
    columns: list[float]
    shift: float
    overhang: float
    page: float

    def line(self, *, has_page_number: bool = False) -> float:
        """Return the width of the first table."""
        return self.tiles + sum(self.columns) + self.overhang + self.page * has_page_number


def measures(sheet: WordedSheet) -> Measures:
    """Return the widths that hold every row and line."""
    rows = list(sheet.all_rows())
    words = {play.g2 for row in rows for play in row.plays.values()}
    length, moves = len(rows[0].moves[0].pattern), max(len(row.moves) for row in sheet.rows)
    word = max(length * ADVANCE, *(round(ems(word), 2) for word in words))
    parts = [part for label in sheet.labels for part in label.split()]
    label = 0 if sheet.look.details else 0.37 * max(map(len, parts), default=0)
    gap = 0.35 if sheet.has_headings else 0.05

    def width(field: Field) -> float:
        if field.is_word:
            letters = max(word, len(WON) * ADVANCE) * WORD_SIZE
            return max(label, letters + ADVANCE * SMALL_SIZE + 0.05) + gap * sheet.has_headings
        digits = max(2 * sheet.has_headings, *(len(field.text(row)) for row in sheet.rows))
        return digits * ADVANCE * SMALL_SIZE + gap

    move = length * TILE + (0.45 if moves > 1 else 0.2)
    tiles, columns = moves * move, [width(field) for field in sheet.fields]
    indented = move + INDENT * max(map(sheet.indent, rows))
    # A further line has no numbers. It takes their room: before its word, or else by moving that.
    excess, shift = 0.0 if sheet.sections else max(0.0, indented - tiles), 0.0
    if sheet.has_headings:
        tiles, excess = tiles + max(0.0, excess - columns[0]), 0.0
    elif excess:
        shift = INDENT
        excess = max(0.0, indented - move - columns[-1])
    return Measures(
        move=move,
        tiles=tiles,
        section_tiles=max(moves * move, indented),
        columns=columns,
        shift=shift,
        overhang=excess,
        page=_PAGE_NUMBER if sheet.sections else 0,
    )


class PageSize(NamedTuple):
    """A page's size in mm."""

    width: float
    height: float

    @property
    def room(self) -> float:
        """The height inside the margins."""
        return self.height - 2 * MARGIN_MM

    def unit(self, row_width: float, columns: int) -> float:
        """Return the height of the rows that fill this many columns from margin to margin."""
        return (self.width - 2 * MARGIN_MM) / (columns * row_width + (columns - 1) * GUTTER)

    def most_columns(self, row_width: float) -> int:
        """Count the columns that fit side by side in type that can be read."""
        return max((n for n in range(1, 9) if self.unit(row_width, n) >= SMALLEST_MM), default=1)


def paper(sheet: WordedSheet, widths: Measures) -> PageSize:
    """Return the page, turned on its side if one row is too wide for it upright.

    If the row is too wide even so, the page grows, unless the reader has chosen the paper.
    """
    upright = PageSize(*PAPER_MM[sheet.look.paper or "a4"])
    row = max(widths.line(has_page_number=True), widths.section_tiles + sum(widths.columns))
    if sheet.rules or upright.unit(row, 1) >= SMALLEST_MM:
        return upright
    needed = 0 if sheet.look.paper else math.ceil(row * SMALLEST_MM) + 2 * MARGIN_MM
    return PageSize(max(upright.height, needed), upright.width)
