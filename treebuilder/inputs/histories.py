"""Past answers: a list with the oldest first, or words with dates in any order."""

import datetime
import os
import re
from collections.abc import Iterable, Mapping, Sequence, Set
from contextlib import suppress
from itertools import pairwise

from treebuilder.errors import InputError
from treebuilder.files import StrPath, remark
from treebuilder.game.alphabet import USUAL, Alphabet
from treebuilder.game.history import Day, History, Puzzle
from treebuilder.game.lists import WordLists, alphabet_of
from treebuilder.inputs.layouts import Entry
from treebuilder.inputs.listing import Listing, check_count, fault
from treebuilder.inputs.reader import opened
from treebuilder.inputs.request import Request
from treebuilder.inputs.tables import Columns
from treebuilder.inputs.text import MONTH, fits, is_date, most, quoted

_DATE_HEADING = re.compile(r"date|datum|fecha|дата")
_TIME_HEADING = re.compile(r"^$|day|time|epoch|when")
_PUZZLE_HEADING = re.compile(r"(wordle|puzzle|game)?\W?(no|nr|num|number)?\W*|days_since.*")
_DAY_AND_MONTH = re.compile(r"(?![1-6]/6$)\d\d?/\d\d?|\d\d?\.\d\d?\.")  # Not a score.
_PART_OF_A_DATE = re.compile(rf"{MONTH}\.?|(19|20)\d\d")
_IN_FIGURES = re.compile(r"(\d{1,4})(\D{1,2})(\d\d?)\D{1,2}(\d{1,4})(?![\d:])(?:\D.*)?")
_ORDERS = ("day-first", "month-first", "year-first")
_LONG_RUN = 20  # So many answers are not in alphabetical order by chance.

# Numbers that stand for a day since 2000: a spreadsheet's days, and Unix seconds and milliseconds.
_COUNTS = (
    (range(36_526, 73_051), datetime.datetime(1899, 12, 30), datetime.timedelta(days=1)),
    (range(9 * 10**8, 4 * 10**9), datetime.datetime(1970, 1, 1), datetime.timedelta(seconds=1)),
    (range(9 * 10**11, 4 * 10**12), datetime.datetime(1970, 1, 1), datetime.timedelta(0, 0, 1000)),
)


def puzzles_of(history: History, lists: WordLists, encoding: str | None = None) -> list[Puzzle]:
    """Return the puzzles of a file or a list, oldest first: all dated, or none."""
    if isinstance(history, str | os.PathLike):
        puzzles = read_history(
            history, lists.length, encoding=encoding, alphabet=alphabet_of(lists)
        )
        if not puzzles:
            raise InputError(f"{history} has no past answers")
        return [Puzzle(lists.word(word), date) for word, date in puzzles]
    if isinstance(history, Mapping | Set) or not isinstance(history, Iterable):
        raise InputError(f"a history must be a file or a list, oldest first, not {history!r:.40}")
    puzzles = [_puzzle(item, lists) for item in history]
    if not any(puzzle.date for puzzle in puzzles):
        return puzzles
    days: dict[datetime.date, str] = {}
    for word, date in puzzles:
        if date is None:
            raise InputError(f"{quoted(word)} has no date; date every word, or none")
        if days.setdefault(date, word) != word:
            raise InputError(f"{quoted(word)} is dated {date}, as is {quoted(days[date])}")
    return [Puzzle(days[date], date) for date in sorted(days)]


def date_of(day: Day) -> datetime.date:
    """Return a date that was given as one, or as YYYY-MM-DD."""
    if isinstance(day, datetime.date):
        return datetime.date(day.year, day.month, day.day)  # It may have a time too.
    try:
        return datetime.datetime.strptime(str(day).strip(), "%Y-%m-%d").date()
    except ValueError:
        raise InputError(f"{day!r:.40} is not a date of the form YYYY-MM-DD") from None


def _puzzle(item: object, lists: WordLists) -> Puzzle:
    match (item, None) if isinstance(item, str) else item:
        case str(text), str() | datetime.date() | None as day:
            if fits(word := lists.word(text), length := lists.length):
                return Puzzle(word, None if day is None else date_of(day))
            raise InputError(f"{quoted(text)} in the history is not a word of {length} letters")
    raise InputError(f"a past answer must be a word, or a word and its date, not {item!r:.60}")


def read_history(
    path: StrPath,
    length: int | None = None,
    *,
    encoding: str | None = None,
    alphabet: Alphabet = USUAL,
) -> list[Puzzle]:
    """Return the puzzles, oldest first: all dated, or none. A word may come more than once."""
    request = Request(path, length, repeats=True, alphabet=alphabet)
    with opened(request, encoding) as listing:
        entries = []
        for entry in listing.words():
            entries.append(entry)
            check_count(len(entries), entry)
        columns = listing.columns if entries else None
        column = _date_column(columns, listing.request) if columns else None
        if column is None:
            puzzles = _undated(entries, listing)
        else:
            listing.facts.append(f"took the dates from column {column + 1}")
            puzzles = _dated(entries, _dates(entries, column, listing.request))
        listing.report(len(puzzles), "puzzle", expects_table=True)
    return puzzles


def _date_column(columns: Columns, request: Request) -> int | None:
    others = [column for column in range(columns.width) if column != columns.word]
    written = [c for c in others if most(map(is_date, filter(None, columns.cells(c))))]
    named = [column for column in others if _DATE_HEADING.search(columns.name(column))]
    counted = [
        column
        for column in columns.numbers
        if _TIME_HEADING.search(columns.name(column)) and all(map(_counted, columns.cells(column)))
    ]
    likely = [column for column in named if column in written] or written or named or counted
    plainest = [column for column in likely if columns.name(column) in ("date", "print_date")]
    return columns.choose(plainest or likely, "the dates", request, others)


def _undated(entries: list[Entry], listing: Listing) -> list[Puzzle]:
    words = [entry.text for entry in entries]
    if listing.columns and entries:
        for column in set(range(listing.columns.width)) - {listing.columns.word}:
            cells = [entry.cells[column] for entry in entries]
            is_part = all(map(_PART_OF_A_DATE.fullmatch, cells)) and len(set(cells)) < len(cells)
            if is_part or most(map(_DAY_AND_MONTH.fullmatch, cells)):
                raise InputError(
                    f"line {entries[0].line}: {quoted(cells[0])} is only part of a date; "
                    "write each date whole, as in 2021-06-19"
                )
            numbers = _puzzle_numbers(cells, column, listing.columns)
            if numbers != sorted(numbers):
                listing.facts.append(f"put the puzzles in the order of column {column + 1}")
                words = [entry.text for _, entry in sorted(zip(numbers, entries, strict=True))]
    if len(set(words)) >= _LONG_RUN and words == sorted(words):
        remark(listing.request.file, "it is in alphabetical order, but is taken as oldest first")
    return [Puzzle(word) for word in words]


def _puzzle_numbers(cells: Sequence[str], column: int, columns: Columns) -> list[int]:
    """Return a column's numbers if they are those of the puzzles, of which some may be missing."""
    digits = [re.sub(r"[#,.:)]", "", cell) for cell in cells]
    if not all(number.isdecimal() and len(number) < 10 for number in digits):
        return []
    numbers, name = list(map(int, digits)), columns.name(column)
    is_run = most(high - low == 1 for low, high in pairwise(sorted(numbers)))
    counts_down = numbers == sorted(numbers, reverse=True)
    if name:
        is_likely = bool(_PUZZLE_HEADING.fullmatch(name)) or (counts_down and is_run)
    else:
        is_likely = is_run or (counts_down and column < columns.word)
    is_distinct = len(set(numbers)) == len(numbers)
    return numbers if is_distinct and is_likely else []


def _dated(entries: Sequence[Entry], dates: Sequence[datetime.date]) -> list[Puzzle]:
    days: dict[datetime.date, Entry] = {}
    for entry, date in zip(entries, dates, strict=True):
        first = days.setdefault(date, entry)
        if first.text != entry.text:
            raise fault(entry, f"is dated {date}, as is {quoted(first.text)} on line {first.line}")
    return [Puzzle(days[date].text, date) for date in sorted(days)]


def _dates(entries: Sequence[Entry], column: int, request: Request) -> list[datetime.date]:
    """Read the dates in the one order of day, month and year that suits them all."""
    cells = [entry.cells[column] for entry in entries]
    chosen = [order for order in _ORDERS if request.take(order)]
    # Years of two figures hardly come first, except with hyphens.
    orders = chosen or (_ORDERS if "-" in cells[0] else _ORDERS[:2])
    plain = [_plain_date(cell) for cell in cells]
    readings = {
        order: [date or _in_order(cell, order) for cell, date in zip(cells, plain, strict=True)]
        for order in orders
    }
    whole = {order: list(filter(None, dates)) for order, dates in readings.items() if all(dates)}
    if not whole:
        place = max(dates.index(None) for dates in readings.values())
        if not cells[place]:
            raise fault(entries[place], "has no date; date every word, or none")
        raise InputError(
            f"line {entries[place].line}: {quoted(cells[place])} is not a whole date, or is not "
            "written like the others; write it as in 2021-06-19"
        )
    for entry, cell, *dates in zip(entries, cells, *whole.values(), strict=True):
        if len(set(dates)) > 1:
            raise InputError(
                f"line {entry.line}: the date {quoted(cell)} is ambiguous: it could be "
                f"{' or '.join(map(str, dict.fromkeys(dates)))}; {request.advice(whole)}"
            )
    return next(iter(whole.values()))


def _plain_date(cell: str) -> datetime.date | None:
    """Read a date that has only one reading."""
    if figures := _IN_FIGURES.fullmatch(cell):
        return _in_order(cell, "year-first") if len(figures[1]) == 4 else None
    return _counted(cell) or (_spelt(cell) if is_date(cell) else None)


def _in_order(cell: str, order: str) -> datetime.date | None:
    if not (figures := _IN_FIGURES.fullmatch(cell)):
        return None
    first, _, second, third = figures.groups()
    year, month, day = {
        "day-first": (third, second, first),
        "month-first": (third, first, second),
        "year-first": (first, second, third),
    }[order]
    with suppress(ValueError):
        form = "%y %m %d" if len(year) == 2 else "%Y %m %d"
        return datetime.datetime.strptime(f"{year} {month} {day}", form).date()
    return None


def _counted(cell: str) -> datetime.date | None:
    """Read a date that is one number, as 20210619 and a spreadsheet's 44366 are."""
    whole = cell.partition(".")[0]
    if not whole.isdecimal() or len(whole) > 13:
        return None
    for numbers, start, unit in _COUNTS:
        if int(whole) in numbers:
            return (start + int(whole) * unit).date()
    is_packed = len(whole) == 8 and whole.startswith("20")
    return _in_order(f"{whole[:4]}-{whole[4:6]}-{whole[6:]}", "year-first") if is_packed else None


def _spelt(cell: str) -> datetime.date | None:
    """Read a date with the name of its month."""
    from dateutil.parser import parse

    try:
        # The parser fills in what a date lacks, so two defaults must give one result.
        one, other = (
            parse(cell, default=default, dayfirst=True, ignoretz=True).date()
            for default in (datetime.datetime(2000, 1, 1), datetime.datetime(2004, 3, 3))
        )
    except (ValueError, OverflowError):
        return None
    return one if one == other else None
