"""A file's entries without what surrounds them: titles, headers, other columns and flags."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import NamedTuple

from treebuilder.errors import InputError
from treebuilder.game.words import count_letters, is_word, kind_of
from treebuilder.reading.arrays import Part
from treebuilder.reading.request import Request
from treebuilder.reading.tables import Columns, Row, find_columns, find_separator, split
from treebuilder.reading.text import (
    MAX_HEADINGS,
    MONTH,
    SAMPLE,
    WEEKDAY,
    Line,
    bare,
    first_items,
    fits,
    is_heading,
    is_numeric,
    is_title,
    items,
    lines,
    most,
    quoted,
    skipped_lines,
)

_PHRASE = re.compile(r"\s*[^\s,;|]+(?: [^\s,;|]+)+\s*")
_OTHER_HEADING = re.compile(r"date|weight|count|frequency")
_USUAL_FIRST_WORDS = ("слово",)  # Russian for "word", and an everyday answer of five letters.
_DAY, _YEAR = r"\d\d?(?:st|nd|rd|th)?", r"(?:19|20)\d\d"
_SPELT_DATE = re.compile(
    rf"\b(?:{WEEKDAY}\.?,? +)?((?:{MONTH}\.? +{_DAY}|{_DAY}\.? +(?:of )?{MONTH}\.?),? +{_YEAR})\b"
    r"(?::(?= ))?",
    re.IGNORECASE,
)
# What most of a file's lines may have about the word, and what takes its place.
_HABITS = (
    (re.compile(r"#(?=\d)"), ""),  # So #123 is not a comment.
    (re.compile(rf"(?i)(?<=\w )\(((?:\d|{MONTH}|{WEEKDAY})[^()\n]{{0,40}}\d%?|\d)\)"), r"\1"),
    (re.compile(r"(?m)(?<=[^\W\d])(?: \([^\d()\n]{1,80}\)|\.)$"), ""),  # A note or a full stop.
    (re.compile(r"(?m)^(\d{1,6}[.)])(?=[^\W\d]+$)"), r"\1 "),
)
_COUNT_BELOW = re.compile(r"(?i)\n[ (]*((total|count): *\d[\d,]*( words)?|\d[\d,]* words)[.)]?\s*$")
_PAIRS = re.compile(r"(?:[^\W\d]++[:= ]++[\d.]++%?(?:[,;] *+|$)){2,}+")  # fight: 3, might: 2
# After a Hunspell dictionary's word come a slash and flags, or fields such as po:noun.
_FLAGGED = re.compile(r"[^\s/,;]+(?:/[^\s/]+(?:\s|$)|\s+[a-z]{2}:\S)")
_ANY_FLAGGED = re.compile(r"(?m)^[^\W\d][^\s/,;]*+(?:/[^\s/]++(?!/)|[ \t]++[a-z]{2}:\S)")
_AFTER_THE_WORD = re.compile(r"(?<!\\)/|\t|\s[a-z]{2}:")


class Entry(NamedTuple):
    line: int
    text: str
    cells: Sequence[str] = ()  # In a table, its whole row.


@dataclass
class Layout:
    """A file, read as far as is needed to know its layout.

    length: that which was asked for, or else the usual one.
    is_dictionary: each entry stands alone, so picking those of one length is safe.
    skipped: says what was passed over above the entries, or beside them.
    """

    entries: Iterator[Entry]
    length: int
    columns: Columns | None = None
    is_dictionary: bool = True
    skipped: list[str] = field(default_factory=list)


def text_layout(text: str, request: Request) -> Layout:
    """Find the entries of a list or a table. Raise InputError where a line has two readings."""
    footer = _COUNT_BELOW.search(text, max(0, len(text.rstrip()) - 80))
    if footer is None or re.search(r"\d", text[: footer.start()].rstrip().rpartition("\n")[2]):
        return _layout_of_lines(text, request)  # Below another number, it may be a table's row.
    layout = _layout_of_lines(text[: footer.start()], request)
    layout.skipped.append(f"skipped the count at the end ({quoted(footer[0])})")
    return layout


def _layout_of_lines(text: str, request: Request) -> Layout:
    rest = _lines_of_whole_cells(text, request)
    sample = list(islice(rest, SAMPLE))
    if _is_hunspell(sample, text):
        return _hunspell(sample, rest, request)
    if len(sample) == 1 and _is_only_a_header(first_items(sample[0][1])):
        return Layout(iter(()), request.length or 0)
    is_array = bool(sample) and bool(re.match(r"\s*\[(?!\w+\]$)", sample[0][1]))
    separator = find_separator(sample)
    rows = [split(line, separator) for line in sample]
    columns = None if _is_words_under_a_number(sample) else find_columns(rows, separator, request)
    if columns:
        layout = _table(rows, (split(line, separator) for line in rest), columns, request)
        layout.skipped.append(skipped_lines(sample[: columns.skipped]))
        return layout
    return _plain(sample, rest, request, has_titles=not is_array and not request.take("no-header"))


def part_layout(part: Part, request: Request) -> Layout:
    """Find the entries of an array, or of records, from JSON or code."""
    rows = part.rows
    if part.is_headed or any(len(row.cells) > 1 for row in rows[:SAMPLE]):
        columns = find_columns(rows[:SAMPLE], ",", request, is_headed=part.is_headed)
        if columns:
            return _table(rows[:SAMPLE], rows[SAMPLE:], columns, request)
    entries = [Entry(row.line, cell) for row in rows for cell in row.cells if cell]
    length = request.length or usual_length(entry.text for entry in entries[:SAMPLE])
    return Layout(iter(entries), length)


def _lines_of_whole_cells(text: str, request: Request) -> Iterator[Line]:
    """Undo the habits of most lines, so that a word, a number and a date are each one cell."""
    top = [line for line in text[: 2**14].splitlines()[:SAMPLE] if line.strip()]
    for habit, plain in _HABITS:
        if most(map(habit.search, top)):
            text, top = habit.sub(plain, text), [habit.sub(plain, line) for line in top]
    found = lines(text, repeats=request.repeats)
    if most(map(_PAIRS.match, top)) and not request.repeats:
        return ((number, pair[0]) for number, line in found for pair in re.finditer("[^,;]+", line))
    dated = sum(bool(_SPELT_DATE.search(line)) for line in top)
    if 2 * dated < max(len(top) - MAX_HEADINGS, 1):
        return found
    return ((number, _SPELT_DATE.sub(_hyphenated, line)) for number, line in found)


def _hyphenated(date: re.Match[str]) -> str:
    return re.sub(r"\W+(?:of )?", "-", date[1])


def _is_only_a_header(row: Sequence[str]) -> bool:
    others = [item for item in row if not is_heading(item)]
    return len(row) == 2 and len(others) == 1 and bool(_OTHER_HEADING.fullmatch(others[0]))


def _is_words_under_a_number(sample: Sequence[Line]) -> bool:
    """Are these lines of words under a title whose number could be taken for a column?"""
    rows = [first_items(line) for _, line in sample]
    numbered = [index for index, row in enumerate(rows) if any(map(is_numeric, row))]
    if not numbered or numbered[-1] >= min(MAX_HEADINGS, len(rows) - 1):
        return False
    titles, below = rows[: numbered[-1] + 1], rows[numbered[-1] + 1 :]
    length = usual_length(below[0])
    return (
        len(below[0]) > 2
        and all(is_title(row, length) for row in titles)
        and all(fits(item, length) and not is_heading(item) for item in below[0])
        and all(fits(item, length) for row in below for item in row)
    )


def usual_length(words: Iterable[str]) -> int:
    return next((length for length, _ in Counter(map(count_letters, words)).most_common(1)), 0)


def _is_hunspell(sample: Sequence[Line], text: str) -> bool:
    """Does it have a count above its words, or flags after a fifth of them?"""
    top = [line[:200].strip() for _, line in sample]
    if top and top[0].isdecimal():
        # A sorted dictionary may begin with hundreds of entries such as 10-biljet.
        is_words = most(kind_of(line) == "letters" for line in top[1:])
        return is_words or bool(_ANY_FLAGGED.search(text))
    flagged = [line for line in top if _FLAGGED.match(line) and line[0].isalpha()]
    return 5 * len(flagged) >= len(top) > 1


def _hunspell(sample: list[Line], rest: Iterable[Line], request: Request) -> Layout:
    def entries(source: Iterable[Line]) -> Iterator[Entry]:
        for number, line in source:
            if word := bare(_AFTER_THE_WORD.split(line, maxsplit=1)[0]):
                yield Entry(number, word)

    body = sample[sample[0][1].strip().isdecimal() :]
    length = request.length or usual_length(entry.text for entry in entries(body))
    note = "took it for a Hunspell dictionary, and added none of the forms that its flags allow"
    return Layout(entries(chain(body, rest)), length, skipped=[note])


def _plain(
    sample: Sequence[Line], rest: Iterable[Line], request: Request, *, has_titles: bool
) -> Layout:
    rows = [first_items(line) for _, line in sample]
    length = request.length or usual_length(chain.from_iterable(rows[1:] or rows))
    one_a_line = most(len(row) == 1 for row in rows)
    titles = _titles(sample, rows, length, request) if has_titles else 0

    def entries() -> Iterator[Entry]:
        for number, line in chain(sample[titles:], rest):
            if line.isalpha() or (request.mixed and one_a_line and _PHRASE.fullmatch(line[:200])):
                yield Entry(number, bare(line))
            else:
                yield from (Entry(number, item) for item in items(line, repeats=request.repeats))

    is_prose = not one_a_line and any(_PHRASE.fullmatch(line[:200]) for _, line in sample)
    return Layout(entries(), length, None, not is_prose, [skipped_lines(sample[:titles])])


def _titles(sample: Sequence[Line], rows: list[list[str]], length: int, request: Request) -> int:
    """Count the lines above a plain list's first word."""
    for count, row in enumerate(rows[:-1][:MAX_HEADINGS]):
        below = rows[count + 1 :]
        stands_out = len(row) > 1 and all(len(other) == 1 for other in below[-MAX_HEADINGS:])
        # Where words of other lengths are expected, it takes more to tell a title.
        is_apart = stands_out or all(map(is_heading, row)) or _is_prose_above(row, below, length)
        if is_title(row, length) and (is_apart or not request.mixed):
            continue
        if list(map(kind_of, row)) == ["letters"] and most(map(_is_figures, below)):
            continue
        number, line = sample[count]
        if any(count_letters(item) != length for item in row):
            return count
        for word in filter(is_heading, row):
            if (
                is_word(word)
                and word not in _USUAL_FIRST_WORDS
                and sum(other.count(word) for other in rows) == 1
            ):
                raise _heading_or_word(number, word, request.advice(["no-header"]))
        if stands_out and len(below) > 2 and _PHRASE.fullmatch(line[:200]):
            raise InputError(
                f"line {number}: {quoted(line)} could be a title or words; "
                f"put # before a title, or if they are words, {request.advice(['no-header'])}"
            )
        return count
    return min(max(len(rows) - 1, 0), MAX_HEADINGS)


def _is_prose_above(row: Sequence[str], below: Sequence[Sequence[str]], length: int) -> bool:
    """Does this row speak of words or figures, above rows that hold only words of this length?"""
    lower_half = chain.from_iterable(below[len(below) // 2 :])
    is_prose = any(is_heading(item) or is_numeric(item) for item in row)
    return is_prose and all(fits(item, length) for item in lower_half)


def _is_figures(row: Sequence[str]) -> bool:
    return all(kind_of(item) in ("digits", "equation") for item in row)


def _heading_or_word(number: int, word: str, cure: str) -> InputError:
    return InputError(
        f"line {number}: {quoted(word)} could be a heading or a word; "
        f"put # before a heading, or if it is a word, {cure}"
    )


def _table(top: Sequence[Row], rest: Iterable[Row], columns: Columns, request: Request) -> Layout:
    length = request.length or usual_length(columns.cells(columns.word))
    if columns.numbers and not any(map(is_heading, columns.names)):
        for row in top[: columns.skipped]:
            word = row.cell(columns.word)
            if fits(word, length) and not is_heading(word):
                raise _heading_or_word(row.line, word, "give it a number like the rest")

    def entries() -> Iterator[Entry]:
        for line, cells in chain(columns.sample, rest):
            if cells != columns.names:  # Files that were joined repeat their header.
                cells = cells + [""] * (columns.width - len(cells))
                yield Entry(line, cells[columns.word].rstrip(","), cells)

    return Layout(entries(), length, columns)
