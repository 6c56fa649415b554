"""A row's measurements on paper, in units of its own height. The PDF and the HTML share them."""

from typing import NamedTuple
from unicodedata import east_asian_width

from treebuilder.render.sheets.sheet import Sheet

TILE = 0.88
INDENT = 0.7
GUTTER = 0.9
PAPER_MM = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}


class Widths(NamedTuple):
    """Of one move's tiles and the gap after them, of the first table's tiles, and of each column."""

    move: float
    tiles: float
    section_tiles: float
    columns: list[float]


def widths(sheet: Sheet) -> Widths:
    words = [play.g2 for row in sheet.all_rows() for play in row.plays]
    length, moves = len(words[0]), max(len(row.moves) for row in sheet.rows)
    is_square = any(east_asian_width(letter) in "WF" for letter in set("".join(words)))
    move = length * TILE + (0.5 if moves > 1 else 0.3)
    word = max(length, 4) * (0.72 if is_square else 0.43) + 0.55
    columns = [
        word + 0.45 * sheet.has_headings
        if column.is_word
        else max(len(column.text(row)) for row in sheet.rows) * 0.32 + 0.2 + 0.2 * sheet.has_headings
        for column in sheet.columns
    ]
    if sheet.has_headings:
        columns = [max(width, 1.05) for width in columns]
    deepest = max(row.level for row in sheet.all_rows())
    return Widths(move, moves * move, max(moves * move, move + INDENT * (deepest - 1)), columns)
