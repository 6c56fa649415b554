"""Telling a table from a plain list, and finding its header and its column of words."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, zip_longest
from typing import NamedTuple

from treebuilder.errors import InputError, quoted
from treebuilder.game.words import count_letters, is_word, kind_of
from treebuilder.reading.request import Request
from treebuilder.reading.text import (
    MAX_HEADINGS,
    MONTH,
    WEEKDAY,
    as_name,
    below_titles,
    first_items,
    fits,
    is_date,
    is_heading,
    is_numeric,
    is_text,
    most,
)

Column = Sequence[str]

MARKS = (" - ", ":", "=")  # The separators of typed tables.

_NO_NUMBER = ("null", "none", "nan", "infinity", "n/a", "#n/a")
_MARK = re.compile(rf"true|false|yes|no|null|none|wahr|falsch|vrai|faux|\w?|{MONTH}|{WEEKDAY}")


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Entry(NamedTuple):
    line: int
    text: str
    cells: Sequence[str] = ()  # In a table, its whole row.

    def fault(self, complaint: str) -> InputError:
        return InputError(f"line {self.line}: {quoted(self.text)} {complaint}")


@dataclass
class Table:
    """A file's entries. A plain list has no columns. They are counted from 0."""

    entries: Iterator[Entry]
    columns: Sequence[Column] = ()  # The first cells of each.
    word: int = 0
    numbers: list[int] = field(default_factory=list)  # Dates too.
    header: Sequence[str] = ()
    separator: str = ""
    titles: Sequence[Row] = ()  # The rows above the entries, with the header.
    first_line: int = 0
    is_prose: bool = False  # Picking the words of one length could take some from a sentence.

    @property
    def others(self) -> list[int]:
        return [column for column in range(len(self.columns)) if column != self.word]

    def name(self, column: int) -> str:
        return as_name(self.header[column]) if column < len(self.header) else ""

    def headed(self, heading: str, among: Iterable[int]) -> list[int]:
        """Return those of the columns in whose heading this pattern is found."""
        return [column for column in among if re.search(heading, self.name(column))]

    def choose(self, likely: Sequence[int], what: str, request: Request) -> int | None:
        """Return the column that the user chose beside the words, or else the one likely column."""
        for column in self.others:
            if request.take(str(column + 1), self.name(column)):
                return column
        if len(likely) > 1:
            if self.separator in (",", " ") and not self.header:
                what += ", unless they are one number that must lose its separator"
            raise _two_columns(self.first_line, likely, what, request)
        return next(iter(likely), None)


def find_table(
    top: Sequence[Row], rest: Iterable[Row], request: Request, separator: str, header: Column = ()
) -> Table | None:
    """Return the table that begins with these rows, or None if they are a plain list.

    header: the names of the columns, if they are not among the rows.
    """
    start = 0 if header else _below_header(top)
    lengths = {count_letters(cell) for row in top[start - 1 :] for cell in row.cells if cell}
    is_named = bool(header) or (start > 0 and separator != " " and len(lengths) > 1)
    header, body = top[start - 1].cells if start else header, top[start:]
    columns = _columns(tail := below_titles(body))
    words = _passing(is_text, columns) or _passing(_is_expression, columns)
    numbers = _passing(is_numeric, columns)

    # A chosen column of numbers is the weights or the dates, unless there are only numbers.
    names = header or (top[0].cells if top else [])
    choosable = [c for c in range(len(columns)) if c not in numbers or not words]
    chosen = [c for c in choosable if request.take(str(c + 1), *names[c : c + 1])]
    if not (chosen or (is_named and columns) or (words and _is_table(tail, numbers, separator))):
        return None
    likely = chosen or _word_columns(words, header, columns, request.length, is_named)
    if len(likely) != 1:
        raise _two_columns(top[0].line, likely or [0, 1], "the words", request)
    table = Table(iter(()), columns, likely[0], sorted({*numbers} - {*likely}), header, separator)

    titles = next((n for n, row in enumerate(body[:MAX_HEADINGS]) if _is_data(row, table)), 0)
    if titles and not header and len(body[titles - 1].cells) > 1:
        table.header = body[titles - 1].cells
    if separator == " " and len(table.header) != len(columns):
        table.header = ()  # It is a title.
    table.titles, body = top[: start + titles], body[titles:]
    width = 1 + max(len(table.header) - 1, *likely, *numbers, *_passing(bool, _columns(body)))
    table.first_line = body[0].line
    table.columns = [[row.cell(column) for row in body] for column in range(width)]
    table.entries = (
        Entry(row.line, row.cell(table.word), row.cells + [""] * (width - len(row.cells)))
        for row in chain(body, rest)
        if row.cells != table.header  # Files that were joined repeat their header.
    )
    return table


def _is_data(row: Row, table: Table) -> bool:
    """Is this row like the later ones, rather than a title or a header?"""
    word, words = row.cell(table.word), table.columns[table.word]
    for column in table.numbers:
        cell, cells = row.cell(column), filter(None, table.columns[column])
        is_stamp = is_date(cell) and not most(map(is_date, cells))  # As in Saved 2024-01-02.
        if (is_numeric(cell) and not is_stamp) or cell in _NO_NUMBER:
            return True
    if table.header:
        return is_word(word) or not table.numbers
    if table.numbers:
        if fits(word, count_letters(words[-1])) and not any(map(is_heading, row.cells)):
            raise heading_or_word(row.line, word, "give it a number like the rest")
        return False
    lengths = set(map(count_letters, words))
    marks = [
        row.cell(c) for c, cells in enumerate(table.columns) if any(cells) and _are_marks(cells)
    ]
    return _are_marks(marks) and (len(lengths) > 1 or count_letters(word) in lengths)


def heading_or_word(line: int, word: str, cure: str) -> InputError:
    return InputError(
        f"line {line}: {quoted(word)} could be a heading or a word; "
        f"put # before a heading, or if it is a word, {cure}"
    )


def _two_columns(line: int, columns: Sequence[int], what: str, request: Request) -> InputError:
    places = [column + 1 for column in columns[:4]]
    return InputError(
        f"line {line}: columns {places[0]} and {places[1]} could both be {what}; "
        + request.advice(places)
    )


def _below_header(rows: Sequence[Row]) -> int:
    """Count the rows down to one that names a column of words and is as wide as those below."""
    for count, (_, cells) in enumerate(rows[:-1][:MAX_HEADINGS], start=1):
        below = [row.cells for row in rows[count:]]
        has_data = any(is_numeric(cell) or cell in ("true", "false") for cell in cells)
        if len(cells) > 1 and any(map(is_heading, cells)) and not has_data:
            is_label = is_heading(cells[0]) and most(row[:1] == cells[:1] for row in below)
            if not is_label and not most(len(row) > len(cells) for row in below):
                return count
    return 0


def _is_table(rows: Sequence[Row], numbers: list[int], separator: str) -> bool:
    """Have these rows of words a column of numbers or notes, or one with a length of its own?"""
    if all(kind_of(cell) == "equation" for row in rows for cell in row.cells):
        return False  # Some, such as 119-41, could be taken for numbers.
    if any(_is_line_of_words(first_items(" ".join(row.cells))) for row in rows):
        return False
    columns = [column for column in _columns(rows) if most(column) or separator in MARKS]
    if numbers or len(rows) < 2 or len(columns) < 2:
        return bool(numbers)
    lengths = [set(map(count_letters, column)) for column in columns]
    has_own_length = any(len(own) == 1 and sum(own <= x for x in lengths) == 1 for own in lengths)
    return (has_own_length and separator != " ") or any(_are_notes(c, columns) for c in columns)


def _word_columns(
    words: list[int], header: Column, columns: Sequence[Column], length: int | None, is_named: bool
) -> list[int]:
    """Narrow down the columns of text by their headings, or else by what they hold.

    is_named: the header is surely one, and not a title whose words happen to head the columns.
    """
    headed = [c for c, name in enumerate(header[: len(columns)]) if is_heading(name)]
    if not words:
        return headed
    words = [c for c in words if c in headed and is_named] or words
    words = [c for c in words if not _are_notes(columns[c], columns)] or words
    words = [c for c in words if c in headed] or words
    words = [c for c in words if len(set(columns[c])) > 1] or words
    even = [c for c in words if len(set(map(count_letters, columns[c])) - {0}) == 1]
    if even and not any(all(map(is_word, columns[c])) for c in words if c not in even):
        words = even  # The others have phrases or gaps, as notes do.
    return [c for c in words if length and most(fits(x, length) for x in columns[c])] or words


def _columns(rows: Iterable[Row]) -> list[Column]:
    return list(zip_longest(*(row.cells for row in rows), fillvalue=""))


def _passing(test: Callable[[str], object], columns: Sequence[Column]) -> list[int]:
    """Return the columns in which most cells pass, or failing any, half of them."""
    leads = [sum(1 if test(cell) else -1 for cell in column) for column in columns]
    return [c for c, lead in enumerate(leads) if lead > 0 or lead == max(leads) == 0]


def _is_expression(cell: str) -> bool:
    """Is this like 119-41, rather than a date or a score such as 3/6?"""
    return kind_of(cell) == "equation" and len(cell) > 3 and not is_date(cell)


def _is_line_of_words(row: Sequence[str]) -> bool:
    is_even = len(row) > 2 and len(set(map(count_letters, row))) == 1
    return is_even and all(is_text(item) and not _MARK.fullmatch(item) for item in row)


def _are_marks(cells: Column) -> bool:
    """Are these all like True, No, Monday or X?"""
    return all(map(_MARK.fullmatch, cells))


def _are_notes(cells: Column, columns: Sequence[Column]) -> bool:
    """Are these marks, phrases, or labels that recur as "noun" does and suit no other column?"""
    lengths = [set(map(count_letters, filter(is_text, column))) for column in (cells, *columns)]
    are_labels = 2 * len(set(cells)) <= len(cells) and lengths.count(lengths[0]) == 2
    return are_labels or _are_marks(cells) or most(not is_word(cell) for cell in cells)
