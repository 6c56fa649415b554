"""The entries of plain text: a table, a Hunspell dictionary, or a list below any title."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice, takewhile, zip_longest

from treebuilder.errors import InputError, quoted
from treebuilder.game.words import count_letters, is_word, kind_of
from treebuilder.reading.request import Request
from treebuilder.reading.tables import MARKS, Entry, Row, Table, find_table, heading_or_word
from treebuilder.reading.text import (
    MAX_HEADINGS,
    MONTH,
    SAMPLE,
    WEEKDAY,
    Line,
    bare,
    below_titles,
    first_items,
    fits,
    is_heading,
    is_numeric,
    is_text,
    is_title,
    items,
    lines,
    most,
    skipped_lines,
)

_WIDEST = 2**16  # Characters of a row that are looked at; the csv module refuses much more.
_RUSSIAN_WORD = "слово"  # As a first line, it is more likely an answer than a heading.
_DAY = r"\d\d?(?:st|nd|rd|th)?"
# What most of a file's lines may have about their cells, and what takes its place.
_HABITS = {
    r"#(?=\d)": "",  # So #123 is not a comment.
    rf"(?i)\b(?:{WEEKDAY}\.?,? +)?({MONTH}(?=\.? +\d)|{_DAY}(?=\.? +[a-z]))\.? +(?:of )?"
    rf"({_DAY}|{MONTH})\.?,? +((?:19|20)\d\d)\b": r"\1-\2-\3",
    r"(?m)^ - ": "",  # A bullet.
    r"(?<=\w )\((\S{0,40}\d%?)\):?": r"\1",
    r"(?m)(?<=[^\W\d])(?: \([^\d()\n]{1,80}\)|\.)$": "",  # A note or a full stop.
    r"(?m)^(\d{1,6}[.)])(?=[^\W\d]+$)": r"\1 ",
}
_LONE_HEADER = r"(count|date|frequency|weight),(solution|words?)|answers?,(date|weight)"
_PHRASE = re.compile(r"\s*[^\s,;|]+(?: [^\s,;|]+)+\s*")
_PAIRS = re.compile(r"(?:[^\W\d]++[:= ]++[\d.]++%?(?:[,;] *+|$)){2,}+")  # fight: 3, might: 2
_COUNT_BELOW = re.compile(  # Below another number, it could be a table's row.
    r"(?im)^[^\d\n]+\n\s*(\(?(?:(?:total|count): *[\d,]+(?: words)?|\d[\d,]* words)[.)]?)\s*\Z"
)
# After a Hunspell dictionary's word come a slash and flags, or fields such as po:noun.
_FLAGGED = re.compile(r"(?m)^[^\W\d][^\s/,;]++(?:/[^\s/]++(?!/)|[ \t]++[a-z]{2}:\S)")


def text_table(text: str, request: Request) -> Table:
    """Find the entries of a list or a table. Raise InputError where a line has two readings."""
    if footer := _COUNT_BELOW.search(text, max(0, len(text.rstrip()) - 400)):
        text = text[: footer.start(1)]
        request.skipped.append(f"skipped the count at the end ({quoted(footer[1])})")
    rest = tidy_lines(text, repeats=request.repeats)
    top = list(islice(rest, SAMPLE))
    if _is_hunspell([line[:200].strip() for _, line in top], text):
        request.skipped.append(
            "took it for a Hunspell dictionary, and added none of the forms that its flags allow"
        )
        return Table(_stems(chain(top[top[0][1].strip().isdecimal() :], rest)))
    if len(top) == 1 and re.fullmatch(_LONE_HEADER, ",".join(sorted(first_items(top[0][1])))):
        return Table(iter(()))
    if most(_PAIRS.match(line) for _, line in top):
        rest = (
            (n, pair[0]) for n, line in chain(top, rest) for pair in re.finditer("[^,;]+", line)
        )
        top = list(islice(rest, SAMPLE))
    separator = _separator(below_titles(top))
    split = _splitter(below_titles(top), separator)
    if table := find_table(list(map(split, top)), map(split, rest), request, separator):
        request.skipped.append(skipped_lines(top[: len(table.titles)]))
        return table
    return _plain(top, rest, request)


def tidy_lines(text: str, *, repeats: bool = True, always: bool = False) -> Iterator[Line]:
    """Make each word, number and date one cell, by undoing the habits of most lines, or any."""
    for habit, plain in _HABITS.items():
        top = [line for line in text[: 2**14].splitlines()[:SAMPLE] if line.strip()]
        if always or most(re.search(habit, line) for line in below_titles(top)):
            text = re.sub(habit, plain, text)
    return lines(text, repeats=repeats)


def usual_length(words: Iterable[str]) -> int:
    return next((length for length, _ in Counter(map(count_letters, words)).most_common(1)), 0)


def _separator(sample: Sequence[Line]) -> str:
    """Return the separator that frees a word in most lines: one of letters, or else any."""

    def lines_with(separator: str, *tests: Callable[[str], bool]) -> int:
        rows = [cells for line in sample if len(cells := split_row(line, separator).cells) > 1]
        return sum(all(any(map(test, row)) for test in tests) for row in rows)

    def neatness(separator: str) -> tuple[int, int, int]:
        """Count the best column's different words, the rows of the usual width, and all words."""
        rows = [split_row(line, separator).cells for line in sample]
        words = _count_words(rows)
        return max(words), max(Counter(map(len, rows)).values()), sum(words)

    # Where spaces part a word and a number, the other marks may be ornaments: Day 1: CIGAR.
    is_spaced = 2 * lines_with(" ", is_text, is_numeric) > len(sample)
    has_equations = any(re.search(r"[\d)²³!]=", line) for _, line in sample)
    marks = [] if has_equations else [m for m in MARKS if any(m in line for _, line in sample)]
    marks = [mark for mark in marks if not is_spaced or neatness(mark) > neatness(" ")]
    for test in is_text, is_word:
        counts: dict[str, int] = {
            separator: lines_with(separator, test) for separator in (*"\t;|,", *marks)
        }
        if 2 * max(counts.values()) >= len(sample):
            return max(counts, key=lambda each: (counts[each], lines_with(each, is_word)))
        if 2 * lines_with(" ", test) >= len(sample):
            break
    return " "


def _count_words(rows: Iterable[Sequence[str]]) -> list[int]:
    """Count each column's different words."""
    return [len(set(filter(is_text, column))) for column in zip_longest(*rows, fillvalue="")]


def _splitter(sample: Sequence[Line], separator: str) -> Callable[[Line], Row]:
    """Where the words line up only from the right, the text before them is one unquoted note."""
    rows = [split_row(line, separator).cells for line in sample if separator in (" ", *MARKS)]
    counts = _count_words(mirrored := [row[::-1] for row in rows])
    if max(counts, default=0) <= max(_count_words(rows), default=0):
        return partial(split_row, separator=separator)
    word = counts.index(max(counts))
    words, *before = islice(zip_longest(*mirrored, fillvalue=""), word, None)
    length, *others = set(map(count_letters, words))
    if others or most(fits(cell, length) for cell in chain(*before) if is_text(cell)):
        return partial(split_row, separator=separator)  # It is prose, or lines of words.
    last = word + 1 + _count_figures(before)
    first = _count_figures(zip_longest(*(row[:-last] for row in rows), fillvalue=""))
    has_notes = any(len(row) > first + last for row in rows)

    def split(line: Line) -> Row:
        number, cells = split_row(line, separator)
        cells = [""] * (first + last - len(cells)) + cells
        note = " ".join(cells[first:-last])
        return Row(number, [*cells[:first], note, *cells[-last:]] if has_notes else cells)

    return split


def _count_figures(columns: Iterable[Sequence[str]]) -> int:
    """Count the columns of numbers and dates that come before any other."""
    return len(list(takewhile(lambda column: most(map(is_numeric, column)), columns)))


def split_row(line: Line, separator: str) -> Row:
    text = line[1][:_WIDEST].rstrip(f"{separator} \t")
    if " " in separator:
        gap = r"(?<=\d):\s+|\s+" if separator == " " else r"(?<!\S)-(?!\S)"
        cells = re.split(gap, text.strip())
    else:
        cells = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
    return Row(line[0], [bare(cell.rstrip(",")) for cell in cells[:SAMPLE]])


def _is_hunspell(top: Sequence[str], text: str) -> bool:
    """Does it have a count above its words, or flags after a fifth of them?"""
    if top and top[0].isdecimal():  # A sorted one may begin with hundreds such as 10-biljet.
        return most(kind_of(line) == "letters" for line in top[1:]) or bool(_FLAGGED.search(text))
    return 5 * sum(bool(_FLAGGED.match(line)) for line in top) >= len(top) > 1


def _stems(source: Iterable[Line]) -> Iterator[Entry]:
    for number, line in source:
        if word := bare(re.split(r"(?<!\\)/|\t|\s[a-z]{2}:", line, maxsplit=1)[0]):
            yield Entry(number, word)


def _plain(top: Sequence[Line], rest: Iterable[Line], request: Request) -> Table:
    one_a_line = most(len(first_items(line)) == 1 for _, line in top)
    is_array = bool(top) and re.match(r"\s*\[(?!\w+\]$)", top[0][1])
    titles = 0 if is_array or request.take("no-header") else _titles(top, request)
    request.skipped.append(skipped_lines(top[:titles]))

    def entries() -> Iterator[Entry]:
        for number, line in chain(top[titles:], rest):
            if line.isalpha() or (request.mixed and one_a_line and _PHRASE.fullmatch(line[:200])):
                yield Entry(number, bare(line))
            else:
                yield from (Entry(number, item) for item in items(line))

    has_phrases = any(_PHRASE.fullmatch(line[:200]) for _, line in top)
    return Table(entries(), is_prose=has_phrases and not one_a_line)


def _titles(top: Sequence[Line], request: Request) -> int:
    """Count the lines above a plain list's first word."""
    rows, advice = [first_items(line) for _, line in top], request.advice(["no-header"])
    length = request.length or usual_length(chain.from_iterable(rows[len(rows) // 2 :]))
    for count, row in enumerate(rows[:-1][:MAX_HEADINGS]):
        (number, line), below = top[count], rows[count + 1 :]
        stands_out = len(row) > 1 and all(len(other) == 1 for other in below[-MAX_HEADINGS:])
        # Where words of other lengths are expected, it takes more to tell a title.
        has_number = any(map(is_numeric, row)) and not any(map(is_numeric, chain(*below[1:])))
        is_apart = stands_out or has_number or any(map(is_heading, row))
        if is_title(row, length) and (is_apart or not request.mixed):
            continue
        are_figures = most(kind_of(other[0]) in ("digits", "equation") for other in below)
        if are_figures and list(map(kind_of, row)) == ["letters"]:
            continue
        if all(count_letters(item) == length for item in row):
            for word in filter(is_heading, filter(is_word, row)):
                if word != _RUSSIAN_WORD and sum(other.count(word) for other in rows) == 1:
                    raise heading_or_word(number, word, advice)
            if stands_out and len(below) > 2 and _PHRASE.fullmatch(line[:200]):
                raise InputError(
                    f"line {number}: {quoted(line)} could be a title or words; "
                    f"put # before a title, or if they are words, {advice}"
                )
        return count
    return min(max(len(rows) - 1, 0), MAX_HEADINGS)
