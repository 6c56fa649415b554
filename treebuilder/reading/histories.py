"""Past answers: words with dates, with puzzle numbers or with neither."""

import datetime
import os
import re
from collections.abc import Iterator, Mapping, Sequence, Set
from itertools import pairwise

from treebuilder.errors import InputError, quoted
from treebuilder.files import StrPath, remark
from treebuilder.game.alphabet import USUAL, Alphabet
from treebuilder.game.history import Day, History, Puzzle, Unplaced
from treebuilder.game.lists import WordLists
from treebuilder.reading.dates import counted, not_a_date, read_dates
from treebuilder.reading.listing import check_count
from treebuilder.reading.reader import opened
from treebuilder.reading.request import Request
from treebuilder.reading.tables import Entry, Table
from treebuilder.reading.text import MONTH, fits, is_date, most

_PUZZLE_HEADING = r"^(?=.)((wordle|puzzle|game)?\W?(no|nr|num|number)?\W*|days_since.*)$"
_DAY_AND_MONTH = re.compile(r"(?![1-6]/6$)\d\d?/\d\d?|\d\d?\.\d\d?\.")  # Not a score.
_MONTH_OR_YEAR = re.compile(rf"{MONTH}\.?|(19|20)\d\d")
_WHOLE_NUMBER = re.compile(r"#?(\d{1,3}(?:[., ]?\d{3})?)(?:[.,]0*|[:)])?")
_ONE_OF_SEVERAL = re.compile(r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}")
_HIGHEST_SCORE = 7
_LONG_RUN = 20  # So many answers are not in the order of the alphabet by chance.


def puzzles_of(
    history: History, lists: WordLists, encoding: str | None = None, *, to_come: bool = False
) -> list[Puzzle]:
    """Return the puzzles of a file or a list, as `read_history` does.

    to_come: keep those dated after today.
    """
    if isinstance(history, str | os.PathLike):
        name = history
        found = read_history(history, lists.length, encoding=encoding, alphabet=lists.alphabet)
        if not found:
            raise InputError(f"{history} has no past answers")
        puzzles = [puzzle._replace(word=lists.word(puzzle.word)) for puzzle in found]
    elif isinstance(history, Set):
        raise InputError(f"a history must be a file or a list, oldest first, not {history!r:.40}")
    else:
        given = _pairs(history) if isinstance(history, Mapping) else history
        name, puzzles = "the history", _by_date([_puzzle(item, lists) for item in given])
    today = datetime.date.today()
    past = [puzzle for puzzle in puzzles if to_come or (puzzle.date or today) <= today]
    if later := len(puzzles) - len(past):
        remark(name, f"left out {later:,} dated after today", warn=False)
    return past


def date_of(day: Day) -> datetime.date:
    """Return a date that was given as one, or as YYYY-MM-DD."""
    if isinstance(day, datetime.date):
        return datetime.date(day.year, day.month, day.day)  # It may have a time too.
    try:
        return datetime.datetime.strptime(str(day).strip(), "%Y-%m-%d").date()
    except ValueError:
        raise InputError(f"{day!r:.40} is not a date of the form YYYY-MM-DD") from None


def _pairs(history: Mapping[object, object]) -> Iterator[tuple[object, object]]:
    """Yield each word and date of a mapping from words to dates, or from dates to words."""
    for key, values in history.items():
        for value in values if isinstance(values, list | tuple | Set) else [values]:
            yield (value, key) if is_date(str(key)) else (key, value or "")


def _puzzle(item: object, lists: WordLists) -> Puzzle:
    match (item, None) if isinstance(item, str) else item:
        case str(text), str() | datetime.date() | None as day:
            if fits(word := lists.word(text), length := lists.length):
                kind = Unplaced if isinstance(item, Unplaced) else Puzzle
                return kind(word, None if day is None else date_of(day))
            raise InputError(f"{quoted(text)} in the history is not a word of {length} letters")
    raise InputError(f"a past answer must be a word, or a word and its date, not {item!r:.60}")


def _by_date(puzzles: list[Puzzle]) -> list[Puzzle]:
    """Put dated puzzles in order, each once. A day may have had two answers."""
    undated = [puzzle.word for puzzle in puzzles if puzzle.date is None]
    if 0 < len(undated) < len(puzzles):
        raise InputError(f"{quoted(undated[0])} has no date; date every word, or none")
    return puzzles if undated else sorted(dict.fromkeys(puzzles), key=lambda each: str(each.date))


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
    request = Request(path, length, encoding, alphabet, repeats=True)
    with opened(request) as listing:
        entries, is_in_order = [], request.take("oldest-first")
        for entry in listing.words():
            entries.append(entry)
            check_count(len(entries), entry)
        if (column := _date_column(listing.table, request)) is not None:
            if len(listing.table.columns) > 2:
                request.facts.append(f"took the dates from column {column + 1}")
            puzzles = _dated(entries, column, len(listing.table.columns), request)
        elif is_in_order or not entries:
            puzzles = [Puzzle(entry.text) for entry in entries]
        else:
            puzzles = _numbered(entries, listing.table, request)
        listing.report(len(puzzles), "puzzle", expects_table=True)
    return puzzles


def _date_column(table: Table, request: Request) -> int | None:
    written = [c for c in table.others if most(map(is_date, filter(None, table.columns[c])))]
    times = table.headed("^$|day|time|epoch|when", table.numbers)
    named = table.headed("date|datum|fecha|дата", written or table.others)
    likely = named or written or [c for c in times if _count_days(table.columns[c])]
    column = table.choose(table.headed("^(print_)?date$", likely) or likely, "the dates", request)
    for cells in (table.columns[other] for other in table.others if column is None):
        is_part = all(map(_MONTH_OR_YEAR.fullmatch, cells)) and len(set(cells)) < len(cells)
        if is_part or most(map(_DAY_AND_MONTH.fullmatch, cells)):
            raise InputError(
                f"line {table.first_line}: {quoted(cells[0])} is only part of a date; "
                "write each date whole, as in 2021-06-19"
            )
    return column


def _count_days(cells: Sequence[str]) -> bool:
    """Are these a spreadsheet's days or Unix times? Other counts may look like days to come."""
    days = list(filter(None, map(counted, cells)))
    return len(days) == len(cells) and min(days) <= datetime.date.today()


def _dated(entries: Sequence[Entry], column: int, width: int, request: Request) -> list[Puzzle]:
    """Return a puzzle for each date. A word may have several, in its cell or after its row."""
    days: list[tuple[Entry, str]] = []
    for entry in entries:
        if not (cell := entry.cells[column]):
            raise entry.fault("has no date; date every word, or none")
        own = several if len(several := _ONE_OF_SEVERAL.findall(cell)) > 1 else cell.split(";")
        days += [(entry, day.strip()) for day in (*own, *filter(is_date, entry.cells[width:]))]
    dates = read_dates([(entry.line, day) for entry, day in days], request)
    for entry, day in days:
        if not dates[day]:
            raise InputError(f"line {entry.line}: {not_a_date(day)}")
    return _by_date([Puzzle(entry.text, dates[day]) for entry, day in days])


def _numbered(entries: Sequence[Entry], table: Table, request: Request) -> list[Puzzle]:
    """Put the puzzles in the order of their numbers. If any has one, every word needs one."""
    words, advice = [entry.text for entry in entries], request.advice(["oldest-first"])
    for column in table.others:
        found = [_WHOLE_NUMBER.fullmatch(entry.cells[column]) for entry in entries]
        numbers = [int(re.sub(r"\D", "", number[1])) for number in found if number]
        if not _count_puzzles(numbers, found.count(None), column, table):
            continue
        if None in found:
            cell = (entry := entries[found.index(None)]).cells[column]
            raise entry.fault(
                f"has {f'{quoted(cell)} for its' if cell else 'no'} puzzle number; "
                f"correct it, or to go by the order of the lines, {advice}"
            )
        ordered = [word for _, word in sorted(set(zip(numbers, words, strict=True)))]
        if len(set(ordered)) < _LONG_RUN or ordered != sorted(ordered):
            request.facts.append(f"put the puzzles in the order of column {column + 1}")
            return list(map(Puzzle, ordered))
    request.facts.append(f"took the puzzles in no order (if the oldest is first, {advice})")
    return list(map(Unplaced, sorted(words)))


def _count_puzzles(numbers: list[int], unread: int, column: int, table: Table) -> bool:
    """Are these the puzzles' numbers, and not scores, say? Some puzzles may be missing."""
    if table.headed(_PUZZLE_HEADING, [column]):
        return bool(numbers)
    is_sorted = numbers in (sorted(numbers), sorted(numbers, reverse=True))
    is_shared = is_sorted and min(numbers, default=0) > _HIGHEST_SCORE  # By a day's two answers.
    if len(numbers) <= unread or len(set(numbers)) < min(len(numbers) - is_shared, _LONG_RUN):
        return False
    is_run = most(0 < high - low <= 1 + unread for low, high in pairwise(sorted(set(numbers))))
    if (name := table.name(column)) in ("", "day"):
        return is_run or (is_sorted and (bool(name) or column < table.word))
    return is_run and is_sorted
