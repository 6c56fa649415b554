"""Games that were played: the words of one on each line, after its date if it has one."""

import datetime
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from treebuilder.errors import InputError, quoted
from treebuilder.files import StrPath, remark
from treebuilder.game.history import Day
from treebuilder.game.lists import WordLists
from treebuilder.game.words import MAX_WORDS, kind_of
from treebuilder.reading import code
from treebuilder.reading.dates import counted, not_a_date, read_dates
from treebuilder.reading.histories import date_of
from treebuilder.reading.layouts import split_row, tidy_lines
from treebuilder.reading.moves import is_pattern
from treebuilder.reading.reader import text_of
from treebuilder.reading.request import Request
from treebuilder.reading.text import (
    MAX_HEADINGS,
    WEEKDAY,
    Line,
    first_items,
    fits,
    is_date,
    is_heading,
    is_numeric,
    is_title,
    skipped_lines,
)

_JOINT = re.compile(r"[-=]*>|→|(?<!\d):|:(?!\d)|(?<=[^\W\d]{2})[-+/](?=[^\W\d]{2})|\s[-–—+/]\s")
_LABEL = re.compile(rf"wordle|\w+ordle|{WEEKDAY}\.?|[ap]m")
_LOST = re.compile(r"\bx/(\d\d?)\b", re.IGNORECASE)
_ANSWER = re.compile("answer|solution")


class GameLine(NamedTuple):
    """One game. Its words have the lists' length and spelling, but may be on no list."""

    line: int
    words: tuple[str, ...]
    date: datetime.date | None = None
    fault: str = ""  # Why the line cannot be used, if it cannot.


def read_games(path: StrPath, lists: WordLists, encoding: str | None = None) -> list[GameLine]:
    """Return a file's games in its order. Numbers, scores and colours are passed over."""
    request = Request(path, lists.length, encoding, lists.alphabet, max_lines=MAX_WORDS)
    with text_of(request) as text:
        source = list(_in_code(text) if code.is_code(text) else tidy_lines(text, always=True))
        titles = _titles(source[:MAX_HEADINGS], lists)
        header = titles[-1] if titles else (0, "")
        body = [line for line in source[len(titles) :] if line[1] != header[1]]
        rows = [(line[0], *_parts(_played(line, header), lists)) for line in body]
        dates = read_dates([(line, day) for line, day, _ in rows if day], request)
        games = [
            GameLine(
                line,
                words,
                dates.get(day),
                _fault(text, words, lists, "" if dates.get(day) else day),
            )
            for (line, day, words), (_, text) in zip(rows, body, strict=True)
            if words
        ]
        if not games:
            raise InputError("it holds no games; give the words of one on each line")
        request.check_all_taken()
    remark(request.file, skipped_lines(titles), *request.facts, warn=False, is_routine=True)
    return games


def listed_games(
    games: Mapping[Day, Iterable[str]] | Iterable[Iterable[str]], lists: WordLists
) -> list[GameLine]:
    """Return a program's games as if they were a file's. Text holds words apart by spaces."""
    lines = []
    dated = games.items() if isinstance(games, Mapping) else ((None, game) for game in games)
    for number, (day, game) in enumerate(dated, start=1):
        words = game.split() if isinstance(game, str) else game
        words = list(words) if isinstance(words, Iterable) else [words]
        if not all(isinstance(word, str) for word in words):
            raise InputError(f"a game is a list of words, not {game!r:.40}")
        date = None if day is None else date_of(day)
        lines.append(GameLine(number, tuple(map(lists.word, words)), date, ""))
    return lines


def _in_code(text: str) -> Iterator[Line]:
    """Yield a line for each game in nested data. Records get a header."""
    games = code.parse(text)
    while len(inner := [m.value for m in games if isinstance(m.value, list)]) == 1:
        if all(isinstance(m.value, str) and len(first_items(m.value)) < 2 for m in inner[0]):
            break  # This is the one game, and no wrapper.
        games = inner[0]
    fields = [game.value for game in games if isinstance(game.value, list)]
    keys = list(dict.fromkeys(member.key for group in fields for member in group if member.key))
    if keys:
        yield 0, "\t".join(["date", *keys])
    for game in games:
        cells = {m.key: _flat(m) for m in game.value} if isinstance(game.value, list) else {}
        row = [cells.get(key, "") for key in keys] or [_flat(game)]
        yield game.line, "\t".join([game.key * is_date(game.key), *row])


def _flat(member: code.Member) -> str:
    return member.value if isinstance(member.value, str) else " ".join(map(_flat, member.value))


def _titles(top: Sequence[Line], lists: WordLists) -> Sequence[Line]:
    """Return the lines down to the last title or header above the first game."""
    count = 0
    for place, line in enumerate(top, start=1):
        if _is_title(line, lists):
            count = place
        elif any(word in lists for word in _parts(line[1], lists)[1]):
            break
    return top[:count]


def _is_title(line: Line, lists: WordLists) -> bool:
    """Is this a title, or a header such as "Guess 1, Guess 2"?"""
    day, words = _parts(line[1], lists)
    if day and line[1].lstrip(' \t"').lower().startswith(day):
        return False
    is_header = len(words) > 1 and (len(set(words)) == 1 or all(map(is_heading, words)))
    is_prose = "games" in words and not all(fits(word, lists.length) for word in words)
    is_stamp = day and not any(word in lists for word in words)  # As in "Exported 2024-01-02".
    return bool(is_header or is_prose or is_stamp) or is_title(words, lists.length)


def _played(line: Line, header: Line) -> str:
    """Return a row's date, guesses and answer in that order, if the header tells them apart."""
    separator = max("\t;|,", key=header[1].count)
    names = split_row(header, separator).cells
    cells = split_row(line, separator).cells
    named = list(zip(names, cells, strict=False))
    if len(names) < 3 or any(cells[len(names) :]) or not any("guess" in name for name in names):
        return line[1]
    named.sort(key=lambda each: re.sub(r"\D", "", each[0]).zfill(9))  # Guess 1, Guess 2, ...
    guesses = [cell for name, cell in named if "guess" in name or "words" in name]
    last = first_items(_JOINT.sub(",", " ".join(c for c in guesses if not is_numeric(c))))[-1:]
    answers = [cell for name, cell in named if _ANSWER.search(name) and [cell] != last]
    dates = [cell for name, cell in named if is_date(cell) or "date" in name]
    return ",".join([*dates, *guesses, *answers])


def _parts(line: str, lists: WordLists) -> tuple[str, tuple[str, ...]]:
    """Return a line's date, if it has one, and what is meant for its words."""
    kind, day, words = kind_of(lists.answers[0]), "", []
    for item in first_items(_JOINT.sub(",", line[: 2**16])):
        word = lists.word(item.rstrip(".!"))
        is_like_a_word = kind_of(word) == kind and fits(word, lists.length)
        if word in lists or (is_like_a_word and not (kind == "letters" and is_pattern(item))):
            words.append(word)
        elif is_date(item) or (not words and counted(item)):
            day = day or item
        elif not (is_numeric(item) or is_pattern(item) or _LABEL.fullmatch(item)):
            words.append(word)
    return day, tuple(words)


def _fault(line: str, words: Sequence[str], lists: WordLists, unread_date: str) -> str:
    for word in words:
        if not fits(word, lists.length):
            return f"{quoted(word)} is not a word of {lists.length} letters"
    if (lost := _LOST.search(line)) and len(words) == int(lost[1]):
        return "it is marked as lost, so add the answer after its guesses"
    return unread_date and not_a_date(unread_date)
