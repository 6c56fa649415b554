"""Telling a table from a plain list, and finding its column of words."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from treebuilder.errors import InputError
from treebuilder.game.words import is_word
from treebuilder.inputs.text import MAX_HEADINGS, SAMPLE, Line, bare, is_heading

_SEPARATORS = "\t;|,: "  # Of those that do equally well, the first is taken.
_WIDEST = 2**16  # Characters of a row that are looked at; the csv module refuses much more.
_NUMERIC = re.compile(r"[-+]?[.,]?\d[\d\s.,:/'’%)e+-]*")  # Dates and "1)" too.

Row = list[str]


@dataclass(frozen=True, kw_only=True)
class Columns:
    """The layout of a table. Columns are counted from 0."""

    separator: str
    width: int
    word: int
    numbers: tuple[int, ...]
    names: Row  # Empty if there is no header.
    skipped: int  # Lines above the first row of data.

    def cells(self, line: str) -> Row:
        """Return a line's cells, at least one for each column."""
        row = _split(line, self.separator)
        return row + [""] * (self.width - len(row))


def find_columns(sample: Sequence[Line]) -> Columns | None:
    """Return the layout of a file that begins with these lines, or None for a plain list.

    A table has numbers beside its words, or a header that names their column.
    """
    splits = {mark: [_split(line, mark) for _, line in sample] for mark in _SEPARATORS}
    separator = max(splits, key=lambda mark: _words_set_apart(splits[mark]))
    rows = splits[separator]
    header = _header(rows)
    body = rows[header + 1 :] if header is not None else rows
    tail = body[min((len(body) - 1) // 2, MAX_HEADINGS) :]  # Clear of any title.
    words, numbers = _columns_of(_is_text, tail), _columns_of(_NUMERIC.fullmatch, tail)
    is_named = header is not None and separator != " " and not _all_alike(rows)
    if not (words and numbers) and not (is_named and any(len(row) > 1 for row in body)):
        return None

    names = [] if header is None else rows[header]
    named = [column for column, name in enumerate(names) if is_heading(name)]
    choices = words if len(words) == 1 else [c for c in named if c in words or not words]
    if len(choices) != 1:
        first, second, *_ = [*(choices or words), 0, 1]
        raise InputError(
            f"line {sample[header or 0][0]}: columns {first + 1} and {second + 1} could both be "
            "the words; give just one of them the heading 'word'"
        )
    numbers = [column for column in numbers if column != choices[0]]
    skipped = _first_data(rows, header, choices[0], numbers)
    if header is None and skipped and len(rows[skipped - 1]) > 1:
        names = rows[skipped - 1]
    filled = _columns_of(bool, rows[skipped:])
    return Columns(
        separator=separator,
        width=max(len(names), 1 + max(*choices, *numbers, *filled, 0)),
        word=choices[0],
        numbers=tuple(numbers),
        names=names,
        skipped=skipped,
    )


def _split(line: str, separator: str) -> Row:
    line = line[:_WIDEST]
    if separator == " ":
        cells = line.split()
    else:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    row = [bare(cell) for cell in cells[:SAMPLE]]
    while row and not row[-1]:
        row.pop()
    return row


def _is_text(cell: str) -> bool:
    return is_word(cell) and not cell.isdecimal()


def _words_set_apart(rows: Sequence[Row]) -> tuple[int, int]:
    """Score a separator: the rows in which it frees a word of letters, and then any word."""
    rows = [row for row in rows if len(row) > 1]
    return sum(any(map(_is_text, row)) for row in rows), sum(any(map(is_word, row)) for row in rows)


def _all_alike(rows: Sequence[Row]) -> bool:
    return len({len(cell) for row in rows for cell in row if cell}) == 1


def _header(rows: Sequence[Row]) -> int | None:
    """Return the first row that names a column of words and is as wide as most rows below it."""
    for index, row in enumerate(rows[:MAX_HEADINGS]):
        below = rows[index + 1 :]
        if any(map(_NUMERIC.fullmatch, row)) or not any(map(is_heading, row)):
            continue
        if len(row) > 1 and below and 2 * sum(len(o) <= len(row) for o in below) >= len(below):
            return index
    return None


def _columns_of(test: Callable[[str], object], rows: Sequence[Row]) -> list[int]:
    """Return the columns in which most cells pass, or failing any, half of them."""
    passes = Counter(column for row in rows for column, cell in enumerate(row) if test(cell))
    most = sorted(column for column, count in passes.items() if 2 * count > len(rows))
    return most or sorted(column for column, count in passes.items() if 2 * count == len(rows))


def _first_data(rows: Sequence[Row], header: int | None, word: int, numbers: list[int]) -> int:
    start = 0 if header is None else header + 1
    for index, row in enumerate(rows[start : start + MAX_HEADINGS], start):
        cell = dict(enumerate(row))
        if any(_NUMERIC.fullmatch(cell.get(column, "")) for column in numbers):
            return index
        if header is not None and (not numbers or is_word(cell.get(word, ""))):
            return index
    return start
