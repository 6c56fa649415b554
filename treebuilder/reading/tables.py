"""Telling a table from a plain list, and finding its header and its column of words."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from treebuilder.errors import InputError
from treebuilder.game.words import count_letters, is_word, kind_of
from treebuilder.reading.request import Request
from treebuilder.reading.text import (
    MAX_HEADINGS,
    MONTH,
    SAMPLE,
    WEEKDAY,
    Line,
    as_name,
    bare,
    fits,
    is_date,
    is_heading,
    is_numeric,
    is_text,
    most,
)

_SEPARATORS = "\t;|,:= "  # Of those that do equally well, the first is taken.
_WIDEST = 2**16  # Characters of a row that are looked at; the csv module refuses much more.
_MARK = re.compile(rf"true|false|yes|no|null|none|wahr|falsch|vrai|faux|\w|{MONTH}|{WEEKDAY}")


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True, kw_only=True)
class Columns:
    """The layout of a table. Columns are counted from 0."""

    separator: str
    width: int
    word: int
    numbers: tuple[int, ...]  # Dates too.
    names: Sequence[str]  # Empty if there is no header.
    skipped: int  # Rows above the first row of data.
    sample: Sequence[Row]  # The first rows of data.

    def name(self, column: int) -> str:
        return as_name(self.names[column]) if column < len(self.names) else ""

    def cells(self, column: int) -> list[str]:
        """Return a column's first cells."""
        return _cells(self.sample, column)

    def choose(
        self, likely: Sequence[int], what: str, request: Request, among: Iterable[int]
    ) -> int | None:
        """Return the column `among` these that the user chose, or else the one likely column."""
        chosen = _chosen(among, self.names, request)
        if chosen is None and len(likely) > 1:
            if self.separator == "," and not self.names:
                what += ", unless they are one number that needs quotes around it"
            elif self.separator == " " and not self.names:
                what += ", unless they are one number that must lose its space"
            raise _two_columns(self.sample[0].line, likely, what, request)
        return next(iter(likely), None) if chosen is None else chosen


def find_separator(sample: Sequence[Line]) -> str:
    """Return the separator that frees a word of letters in most lines, and then any word.

    A colon may only end a label, as in `Word: CIGAR` and `Day 1: CIGAR`.
    """

    def score(separator: str) -> tuple[int, bool, int]:
        rows = [split(line, separator).cells for line in sample]
        rows = [row for row in rows if len(row) > 1]
        texts = list(filter(None, (tuple(filter(is_text, row)) for row in rows)))
        is_label = separator == ":" and len(texts) > len(set(texts)) == 1
        is_sure = separator not in ":= " or most(any(map(is_numeric, row)) for row in rows)
        words = sum(any(map(is_word, row)) for row in rows)
        return 0 if is_label else len(texts), is_sure and bool(texts), words

    has_equations = any(re.search(r"[\d)²³!]=", line) for _, line in sample)
    return max(_SEPARATORS.replace("=", "") if has_equations else _SEPARATORS, key=score)


def split(line: Line, separator: str) -> Row:
    text = line[1][:_WIDEST]
    if separator == " ":
        cells = text.split()
    else:
        cells = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
    row = list(map(bare, cells[:SAMPLE]))
    while row and not row[-1]:
        row.pop()
    return Row(line[0], row)


def find_columns(
    rows: Sequence[Row], separator: str, request: Request, *, is_headed: bool = False
) -> Columns | None:
    """Return the layout of a file that begins with these rows, or None for a plain list.

    is_headed: the first row is known to be a header.
    """
    if not is_headed and all(kind_of(cell) == "equation" for row in rows for cell in row.cells):
        return None  # Some, such as 119-41, could be taken for numbers beside the words.
    header = 0 if is_headed else _header(rows)
    body = rows if header is None else rows[header + 1 :]
    tail = body[min((len(body) - 1) // 2, MAX_HEADINGS) :]  # Clear of any title.
    words, numbers = _columns_of(is_text, tail), _columns_of(is_numeric, tail)
    words = words or _columns_of(_is_expression, tail)
    width = max((len(row.cells) for row in tail), default=0)
    names = [] if header is None else rows[header].cells
    is_named = header is not None and separator != " " and not _all_alike(rows) and width > 1

    # A chosen column of numbers is the weights or the dates, unless there are only numbers.
    choosable = [column for column in range(width) if column not in numbers or not words]
    word = _chosen(choosable, names or rows[0].cells, request) if rows else None
    if word is None:
        if not (is_headed or is_named or (words and numbers) or _has_notes(tail, separator)):
            return None
        likely = _word_columns(words, names, tail, request.length)
        if len(likely) != 1:
            raise _two_columns(rows[header or 0].line, likely or [0, 1], "the words", request)
        (word,) = likely

    numbers = [column for column in numbers if column != word]
    if header is None and not numbers and _is_header(rows[0], tail, word):
        header, names = 0, rows[0].cells
    skipped = _first_data(rows, header, word, numbers)
    if header is None and skipped and len(rows[skipped - 1].cells) > 1:
        names = rows[skipped - 1].cells
    return Columns(
        separator=separator,
        width=max(len(names), 1 + max(word, *numbers, *_columns_of(bool, rows[skipped:]), 0)),
        word=word,
        numbers=tuple(numbers),
        names=names,
        skipped=skipped,
        sample=rows[skipped:],
    )


def _chosen(columns: Iterable[int], names: Sequence[str], request: Request) -> int | None:
    for column in columns:
        if request.take(str(column + 1), *names[column : column + 1]):
            return column
    return None


def _two_columns(line: int, columns: Sequence[int], what: str, request: Request) -> InputError:
    first, second = (str(column + 1) for column in columns[:2])
    return InputError(
        f"line {line}: columns {first} and {second} could both be {what}; "
        + request.advice(str(column + 1) for column in columns[:4])
    )


def _word_columns(
    words: list[int], names: Sequence[str], rows: Sequence[Row], length: int | None
) -> list[int]:
    """Narrow down the columns of text by their headings, or else by what they hold."""
    named = [c for c, name in enumerate(names) if is_heading(name) and (c in words or not words)]
    if named:
        return named
    cells = {column: _cells(rows, column) for column in words}
    words = [c for c in words if len(set(cells[c])) > 1 and not _is_marks(cells[c])] or words
    if not _has_columns_of_one_length([cells[column] for column in words]):
        words = [column for column in words if not _is_labels(cells[column])] or words
    return [c for c in words if length and most(fits(x, length) for x in cells[c])] or words


def _has_notes(rows: Sequence[Row], separator: str) -> bool:
    """Is there a column of words, and beside it one of marks, labels or phrases?"""
    if len(rows) < 2 or not most(len(row.cells) > 1 for row in rows):
        return False
    columns = [_cells(rows, column) for column in _columns_of(bool, rows)]
    marks = list(map(_is_marks, columns))
    words = [c for c, is_marks in zip(columns, marks, strict=True) if not is_marks]
    words = [cells for cells in words if most(map(is_text, cells))]
    if not words or any(marks):
        return bool(words)
    if separator == " ":
        return False
    if _has_columns_of_one_length(words):
        return False  # A grid of words, perhaps with a typo.
    has_phrases = any(most(" " in cell for cell in cells) for cells in columns)
    return has_phrases or any(map(_is_labels, words)) or _has_a_length_of_its_own(columns)


def _has_columns_of_one_length(columns: Sequence[list[str]]) -> bool:
    """Do two columns have the same length in at least half of their cells?"""
    usual = [
        length
        for cells in columns
        for length, count in Counter(map(count_letters, cells)).items()
        if 2 * count >= len(cells)
    ]
    return len(set(usual)) < len(usual)


def _has_a_length_of_its_own(columns: Sequence[list[str]]) -> bool:
    """Are one column's cells all of a length that no other cell has?"""
    lengths = [set(map(count_letters, cells)) for cells in columns]
    return any(len(own) == 1 and sum(own <= other for other in lengths) == 1 for own in lengths)


def _is_expression(cell: str) -> bool:
    """Is this like 119-41, rather than a date or a score such as 3/6?"""
    return kind_of(cell) == "equation" and len(cell) > 3 and not is_date(cell)


def _is_labels(cells: Sequence[str]) -> bool:
    """Are these a few values over and over, as "noun" and "verb" are?"""
    return 2 * len(set(cells)) <= len(cells)


def _is_marks(cells: Sequence[str]) -> bool:
    """Are these all like True, No, Monday or X?"""
    return all(map(_MARK.fullmatch, filter(None, cells)))


def _cells(rows: Sequence[Row], column: int) -> list[str]:
    return [row.cell(column) for row in rows]


def _all_alike(rows: Sequence[Row]) -> bool:
    return len({count_letters(cell) for row in rows for cell in row.cells if cell}) == 1


def _header(rows: Sequence[Row]) -> int | None:
    """Return the first row that names a column of words and is as wide as most rows below it."""
    for index, (_, cells) in enumerate(rows[:MAX_HEADINGS]):
        below = rows[index + 1 :]
        if len(cells) < 2 or not any(map(is_heading, cells)):
            continue
        if any(is_numeric(cell) or cell in ("true", "false") for cell in cells):
            continue
        if most(row.cells[:1] == cells[:1] for row in below) and is_heading(cells[0]):
            continue  # A label on every line.
        if below and 2 * sum(len(row.cells) <= len(cells) for row in below) >= len(below):
            return index
    return None


def _is_header(row: Row, below: Sequence[Row], word: int) -> bool:
    """Does this row have names of its own above a column of marks, or of words of one length?"""
    if row in below:
        return False
    lengths = set(map(count_letters, _cells(below, word)))
    return (len(lengths) == 1 and count_letters(row.cell(word)) not in lengths) or any(
        cell
        and not _MARK.fullmatch(cell)
        and any(marks := _cells(below, column))
        and _is_marks(marks)
        for column, cell in enumerate(row.cells)
    )


def _columns_of(test: Callable[[str], object], rows: Sequence[Row]) -> list[int]:
    """Return the columns in which most cells pass, or failing any, half of them."""
    passes = Counter(column for row in rows for column, cell in enumerate(row.cells) if test(cell))
    many = sorted(column for column, count in passes.items() if 2 * count > len(rows))
    return many or sorted(column for column, count in passes.items() if 2 * count == len(rows))


def _first_data(rows: Sequence[Row], header: int | None, word: int, numbers: list[int]) -> int:
    start = 0 if header is None else header + 1
    for index, row in enumerate(rows[start : start + MAX_HEADINGS], start):
        has_word = is_word(row.cell(word))
        if any(is_numeric(row.cell(column)) for column in numbers):
            return index
        if header is not None and (not numbers or has_word):
            return index
    return start
