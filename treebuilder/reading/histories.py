"""Past answers: words with dates, with puzzle numbers or with neither."""

import datetime
import os
import re
from collections.abc import Iterable, Mapping, Sequence, Set
from contextlib import suppress
from itertools import pairwise

from treebuilder.errors import InputError
from treebuilder.files import StrPath, remark
from treebuilder.game.alphabet import USUAL, Alphabet
from treebuilder.game.history import Day, History, Puzzle, Unplaced
from treebuilder.game.lists import WordLists, alphabet_of
from treebuilder.game.words import usual_width
from treebuilder.reading.layouts import Entry
from treebuilder.reading.listing import Listing, check_count, fault
from treebuilder.reading.reader import opened
from treebuilder.reading.request import Request
from treebuilder.reading.tables import Columns
from treebuilder.reading.text import MONTH, fits, is_date, most, quoted

_DATE_HEADING = re.compile(r"date|datum|fecha|дата")
_TIME_HEADING = re.compile(r"^$|day|time|epoch|when")
_PUZZLE_HEADING = re.compile(r"(wordle|puzzle|game)?\W?(no|nr|num|number)?\W*|days_since.*")
_DAY_AND_MONTH = re.compile(r"(?![1-6]/6$)\d\d?/\d\d?|\d\d?\.\d\d?\.")  # Not a score.
_PART_OF_A_DATE = re.compile(rf"{MONTH}\.?|(19|20)\d\d")
_IN_FIGURES = re.compile(r"(\d{1,4})(\D{1,2})(\d\d?)\D{1,2}(\d{1,4})(?![\d:])(?:\D.*)?")
_ORDERS = ("day-first", "month-first", "year-first")
_LONG_RUN = 20  # So many answers are not alphabetical by chance, nor so many numbers scores.

# Numbers that stand for a day since 2000: a spreadsheet's days, and Unix seconds and milliseconds.
_COUNTS = (
    (range(36_526, 73_051), datetime.datetime(1899, 12, 30), datetime.timedelta(days=1)),
    (range(9 * 10**8, 4 * 10**9), datetime.datetime(1970, 1, 1), datetime.timedelta(seconds=1)),
    (range(9 * 10**11, 4 * 10**12), datetime.datetime(1970, 1, 1), datetime.timedelta(0, 0, 1000)),
)


def puzzles_of(
    history: History, lists: WordLists, encoding: str | None = None, *, to_come: bool = False
) -> list[Puzzle]:
    """Return the puzzles of a file or a list, as `read_history` does.

    to_come: keep those dated after today.
    """
    if isinstance(history, str | os.PathLike):
        name = history
        found = read_history(history, lists.length, encoding=encoding, alphabet=alphabet_of(lists))
        if not found:
            raise InputError(f"{history} has no past answers")
        puzzles = [puzzle._replace(word=lists.word(puzzle.word)) for puzzle in found]
    else:
        name, puzzles = "the history", _listed(history, lists)
    today = datetime.date.today()
    past = [puzzle for puzzle in puzzles if to_come or (puzzle.date or today) <= today]
    if later := len(puzzles) - len(past):
        remark(name, f"left out {later:,} dated after today", warn=False)
    return past


def _listed(history: object, lists: WordLists) -> list[Puzzle]:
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
            if fits(word := lists.word(usual_width(text)), length := lists.length):
                kind = Unplaced if isinstance(item, Unplaced) else Puzzle
                return kind(word, None if day is None else date_of(day))
            raise InputError(f"{quoted(text)} in the history is not a word of {length} letters")
    raise InputError(f"a past answer must be a word, or a word and its date, not {item!r:.60}")


def read_history(
    path: StrPath,
    length: int | None = None,
    *,
    encoding: str | None = None,
    alphabet: Alphabet = USUAL,
) -> list[Puzzle]:
    """Return the puzzles, oldest first: all dated, or none. A word may come more than once.

    If the file does not tell their order, they are `Unplaced`, and in that of the alphabet.
    """
    request = Request(path, length, repeats=True, alphabet=alphabet)
    with opened(request, encoding) as listing:
        entries, is_in_order = [], request.take("oldest-first")
        for entry in listing.words():
            entries.append(entry)
            check_count(len(entries), entry)
        columns = listing.columns if entries else None
        column = _date_column(columns, listing.request) if columns else None
        if column is None:
            puzzles = _undated(entries, listing, is_in_order=is_in_order)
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


def _undated(entries: list[Entry], listing: Listing, *, is_in_order: bool) -> list[Puzzle]:
    words, columns = [entry.text for entry in entries], listing.columns
    others = [c for c in range(columns.width) if c != columns.word] if columns and entries else []
    for column in others:
        cells = [entry.cells[column] for entry in entries]
        is_part = all(map(_PART_OF_A_DATE.fullmatch, cells)) and len(set(cells)) < len(cells)
        if is_part or most(map(_DAY_AND_MONTH.fullmatch, cells)):
            raise InputError(
                f"line {entries[0].line}: {quoted(cells[0])} is only part of a date; "
                "write each date whole, as in 2021-06-19"
            )
    if is_in_order or not words:
        return list(map(Puzzle, words))
    for column in others:
        numbers = _puzzle_numbers(entries, column, listing)
        ordered = [word for _, word in sorted(set(zip(numbers, words, strict=False)))]
        if ordered and (len(set(ordered)) < _LONG_RUN or ordered != sorted(ordered)):
            listing.facts.append(f"put the puzzles in the order of column {column + 1}")
            return list(map(Puzzle, ordered))
    advice = listing.request.advice(["oldest-first"])
    listing.facts.append(f"took the puzzles in no order (if the oldest is first, {advice})")
    return list(map(Unplaced, sorted(words)))


def _puzzle_numbers(entries: Sequence[Entry], column: int, listing: Listing) -> list[int]:
    """Return a column's numbers if they are those of the puzzles. Then every word needs one."""
    numbers, damaged = [], []
    for entry in entries:
        if (number := _whole_number(entry.cells[column])) is not None:
            numbers.append(number)
        else:
            damaged.append(entry)
    if not (listing.columns and _count_puzzles(numbers, len(damaged), column, listing.columns)):
        return []
    if damaged:
        cell = damaged[0].cells[column]
        raise fault(
            damaged[0],
            (f"has {quoted(cell)} for its" if cell else "has no")
            + " puzzle number; correct it, or to go by the order of the lines, "
            + listing.request.advice(["oldest-first"]),
        )
    return numbers


def _whole_number(cell: str) -> int | None:
    """Read a number written as in #1,234 or 1.234 or 12) or 12.0."""
    with suppress(ValueError):
        number = float(re.sub(r"[#:)]|[., ](?=\d{3}\W*$)", "", cell).replace(",", "."))
        if number.is_integer() and 0 <= number < 10**9:
            return int(number)
    return None


def _count_puzzles(numbers: list[int], unread: int, column: int, columns: Columns) -> bool:
    """Are these the puzzles' numbers, and not scores, say? Some puzzles may be missing."""
    name = columns.name(column)
    if name and _PUZZLE_HEADING.fullmatch(name):
        return bool(numbers)
    rising = sorted(numbers)
    if len(numbers) <= unread or len(set(numbers)) < min(len(numbers), _LONG_RUN):
        return False
    is_run = most(0 < high - low <= 1 + unread for low, high in pairwise(rising))
    is_sorted = numbers in (rising, rising[::-1])
    if name in ("", "day"):
        return is_run or (is_sorted and (bool(name) or column < columns.word))
    return is_run and is_sorted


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
