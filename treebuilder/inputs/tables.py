"""The entries of a word list or frequency file, without its title, header and other columns."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import NamedTuple

from treebuilder.errors import InputError
from treebuilder.game.words import is_word
from treebuilder.inputs.text import (
    MAX_HEADINGS,
    SAMPLE,
    Line,
    bare,
    first_items,
    is_heading,
    is_title,
    items,
    lines,
    quoted,
)

_SEPARATORS = "\t;|,: "  # Of those that do equally well, the first is taken.
_WIDEST = 2**16  # Characters of a row that are looked at; the csv module refuses much more.
_NUMERIC = re.compile(r"[-+]?[.,]?\d[\d\s.,:/'’%)e+-]*")  # Dates and "1)" too.
_PHRASE = re.compile(r"\s*[^\s,;|]+(?: [^\s,;|]+)+\s*")
_JSON_START = re.compile(r"(?:\s+|(?:#|//|```).*)*+([\[{])")
_MEMBER = re.compile(r"[^{},]+")
_TOTALS = ("total", "totals", "sum", "grand total")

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


class Entry(NamedTuple):
    line: int
    text: str
    cells: Sequence[str] = ()  # In a table, its whole row.


class Listing(NamedTuple):
    """A file, read as far as is needed to know its layout."""

    entries: Iterator[Entry]
    length: int  # That which was asked for, or else the usual one.
    columns: Columns | None
    skipped: Sequence[Line]


@dataclass
class LeftOut:
    """A tally of entries that are not of the kind wanted. As text, empty if there are none."""

    wanted: str
    count: int = 0
    first: Entry | None = None

    def add(self, entry: Entry) -> None:
        self.count += 1
        self.first = self.first or entry

    def __str__(self) -> str:
        if self.first is None:
            return ""
        return (
            f"kept only {self.wanted} and left out {self.count:,}, "
            f"starting with {quoted(self.first.text)} on line {self.first.line}"
        )


def listing(text: str, length: int | None = None, *, mixed: bool = False) -> Listing:
    """Find the entries, or raise InputError where a line could be read in two ways.

    mixed: the file is a general dictionary, with any lengths and perhaps phrases.
    """
    rest = lines(text)
    sample = list(islice(rest, SAMPLE))
    opening = bracket[1] if (bracket := _JSON_START.match(text)) else ""
    if opening == "{":
        rest = _members(chain(sample, rest))
        sample = list(islice(rest, SAMPLE))
    if opening != "[" and (columns := _find_columns(sample)):
        return _table(sample, rest, columns, length)

    rows = [first_items(line) for _, line in sample]
    length = length or _usual_length(chain.from_iterable(rows[1:] or rows))
    one_a_line = 2 * sum(len(row) == 1 for row in rows) > len(rows)
    skipped = 0 if opening == "[" else _titles(sample, rows, length, mixed)
    body = chain(sample[skipped:], rest)
    return Listing(_plain(body, phrases=mixed and one_a_line), length, None, sample[:skipped])


def _members(source: Iterable[Line]) -> Iterator[Line]:
    """Make a row of each member of a JSON object."""
    for number, line in source:
        yield from ((number, match[0]) for match in _MEMBER.finditer(line) if match[0].strip())


def _usual_length(words: Iterable[str]) -> int:
    return next((length for length, _ in Counter(map(len, words)).most_common(1)), 0)


def _titles(sample: Sequence[Line], rows: Sequence[list[str]], length: int, mixed: bool) -> int:
    """Count the lines above a plain list's first word."""
    for count, row in enumerate(rows[:-1][:MAX_HEADINGS]):
        below = rows[count + 1 :]
        stands_out = len(row) > 1 and all(len(other) == 1 for other in below[-MAX_HEADINGS:])
        if is_title(row, length) and (not mixed or stands_out or all(map(is_heading, row))):
            continue
        number, line = sample[count]
        if any(len(item) != length for item in row):
            return count
        for word in filter(is_heading, row):
            if is_word(word) and sum(other.count(word) for other in rows) == 1:
                raise _heading_or_word(number, word, "write it twice")
        if stands_out and len(below) > 2 and _PHRASE.fullmatch(line[:200]):
            raise InputError(
                f"line {number}: {quoted(line)} could be a title or words; "
                "put # before a title, or give each word its own line"
            )
        return count
    return min(max(len(rows) - 1, 0), MAX_HEADINGS)


def _heading_or_word(number: int, word: str, cure: str) -> InputError:
    return InputError(
        f"line {number}: {quoted(word)} could be a heading or a word; "
        f"put # before a heading, or if it is a word, {cure}"
    )


def _plain(body: Iterable[Line], *, phrases: bool) -> Iterator[Entry]:
    for number, line in body:
        if phrases and _PHRASE.fullmatch(line[:200]):
            yield Entry(number, bare(line))
        else:
            yield from (Entry(number, item) for item in items(line))


def _table(
    sample: Sequence[Line], rest: Iterable[Line], columns: Columns, length: int | None
) -> Listing:
    above, body = sample[: columns.skipped], sample[columns.skipped :]
    length = length or _usual_length(columns.cells(line)[columns.word] for _, line in body)
    if not any(map(is_heading, columns.names)):
        for number, line in above:
            word = columns.cells(line)[columns.word]
            if len(word) == length and is_word(word) and not is_heading(word):
                raise _heading_or_word(number, word, "give it a number like the rest")
    return Listing(_rows(chain(body, rest), columns), length, columns, above)


def _rows(body: Iterable[Line], columns: Columns) -> Iterator[Entry]:
    """Yield each row once it is known not to be a last row of totals."""
    entry = None
    for number, line in body:
        if entry:
            yield entry
        cells = columns.cells(line)
        entry = Entry(number, cells[columns.word], cells)
    if entry and columns.numbers and not set(entry.cells).isdisjoint(_TOTALS):
        raise InputError(
            f"line {entry.line}: this could be a row of totals or a word; "
            "put # before totals, or move a word further up"
        )
    if entry:
        yield entry


def _find_columns(sample: Sequence[Line]) -> Columns | None:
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
