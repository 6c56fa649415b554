"""A row's measurements on paper, in units of its own height. The PDF and the HTML share them."""

from typing import NamedTuple
from unicodedata import east_asian_width

from treebuilder.render.sheets.sheet import WON, Field, Sheet

TILE = 0.88
INDENT = 0.7
GUTTER = 0.9
MARGIN_MM = 12
PAPER_MM = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
# The row height below which a table gives up on one page.
SMALLEST_MM = 2.6
_ADVANCE = 0.61  # A monospaced letter's width, for its size.


class Measures(NamedTuple):
    """The type sizes of words and numbers, and then widths.

    move: one move's tiles and the gap after them.
    tiles, section_tiles: all of a row's tiles, in the first table and in a booklet's sections.
    """

    word_size: float
    number_size: float
    move: float
    tiles: float
    section_tiles: float
    columns: list[float]


def measures(sheet: Sheet) -> Measures:
    # A wide table has low rows, so its type fills more of them.
    word_size, number_size, gap = (0.8, 0.7, 0.45) if sheet.has_headings else (0.7, 0.56, 0.2)
    words = [play.g2 for row in sheet.all_rows() for play in row.plays]
    length, moves = len(words[0]), max(len(row.moves) for row in sheet.rows)
    is_square = any(east_asian_width(letter) in "WF" for letter in set("".join(words)))
    parts = [part for label in sheet.labels for part in label.split()]
    label = 0 if sheet.options.details else 0.34 * max(map(len, parts), default=0)

    def width(column: Field) -> float:
        if column.is_word:
            letters = max(length * (1.0 if is_square else _ADVANCE), len(WON) * _ADVANCE)
            return max(label, letters * word_size + 0.5) + gap * sheet.has_headings
        digits = max(len(column.text(row)) for row in sheet.rows)
        return max(digits, 2 * sheet.has_headings) * _ADVANCE * number_size + gap

    move = length * TILE + (0.5 if moves > 1 else 0.3)
    deepest = max(row.level for row in sheet.all_rows())
    return Measures(
        word_size=word_size,
        number_size=number_size,
        move=move,
        tiles=moves * move,
        section_tiles=max(moves * move, move + INDENT * (deepest - 1)),
        columns=[width(column) for column in sheet.fields],
    )
