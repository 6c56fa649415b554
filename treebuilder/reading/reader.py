"""The one reader of word lists, weights, frequencies and histories: from a path to its entries."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain, islice

from treebuilder.errors import InputError
from treebuilder.files import command_encoding, decode, read_bytes
from treebuilder.game.alphabet import dotless, looks_turkish
from treebuilder.game.words import (
    MAX_LENGTH,
    MAX_WORDS,
    MIN_LENGTH,
    composed,
    count_letters,
    has_marks,
    is_word,
)
from treebuilder.reading import code, workbooks
from treebuilder.reading.arrays import Part, find_parts
from treebuilder.reading.layouts import Layout, part_layout, text_layout, usual_length
from treebuilder.reading.listing import Listing
from treebuilder.reading.request import Request
from treebuilder.reading.tables import split
from treebuilder.reading.text import SAMPLE, is_heading, lines, most, quoted

_MARKUP = re.compile(r"\s*(?:<(?:\?xml|!|html|table|div|ul|ol|body|tr|li)|\{\\rtf)", re.IGNORECASE)
_NOT_ASCII = re.compile(r"\w{0,20}[^\0-\x7f]\w{0,20}")
_PLAIN_NAME = re.compile(r"[\w$.-]{1,60}")  # One that can be typed as a choice.
_ESCAPED_I = re.compile(r"\\u(013[01])")  # İ and ı in JSON.
_SHOWN = 4  # Lists named in a message.


@contextmanager
def opened(request: Request, encoding: str | None = None) -> Iterator[Listing]:
    """Read a file in any form that docs/lists.md describes. Errors gain the file's name."""
    data = read_bytes(request.file)
    encoding = request.take_value("encoding") or encoding or command_encoding()
    text = guessed = ""
    if not workbooks.is_workbook(data):
        text, found = decode(data, request.file, encoding)
        guessed = "" if encoding else _encoding_remark(text, found)
    facts = [guessed]
    try:
        if request.max_lines and text.count("\n") > request.max_lines:
            raise InputError(f"it is over the limit of {request.max_lines:,} lines")
        if workbooks.is_workbook(data):
            layout = _workbook_layout(data, request, facts)
        elif _MARKUP.match(text):
            raise InputError("it is a web page or a document; save its words as plain text or CSV")
        elif request.take("code-points") or request.alphabet.by_code_point:
            layout = _by_code_point(text, request, request.length, facts)
        elif length := _length_in_code_points(text, request):
            facts.append("gave each code point a tile, since only so do the words fit")
            layout = _by_code_point(text, request, length, facts)
        else:
            layout = _layout(text, request, facts)
        yield Listing(request, layout, facts)
    except InputError as error:
        joint = "," if str(error).startswith("line ") else ":"
        hint = f" ({guessed})" if "--encoding" in guessed else ""
        raise InputError(f"{request.file}{joint} {error}{hint}") from None


def _layout(text: str, request: Request, facts: list[str]) -> Layout:
    if code.is_code(text):
        return _code_layout(_cased(text, request, facts), request, facts)
    return text_layout(_cased(text, request, facts), request)


def _length_in_code_points(text: str, request: Request) -> int | None:
    """Return the words' length in code points, if only that is the same, or the one wanted."""
    if "\\u" not in text and not has_marks(text):
        return None
    try:
        entries = _layout(text, replace(request, length=None, mixed=True), []).entries
        words = [entry.text for entry in islice(entries, MAX_WORDS)]
    except InputError:
        return None
    graphemes = set(map(count_letters, words))
    code_points = {len(composed(word, jamo=True)) for word in words}
    wanted = request.length if request.mixed else None
    is_better = code_points == {wanted} != graphemes if wanted else len(graphemes) > 1
    return code_points.pop() if is_better and len(code_points) == 1 else None


def _by_code_point(text: str, request: Request, length: int | None, facts: list[str]) -> Layout:
    """Layouts count graphemes, so this one is found as that of a list with any lengths."""
    request.length, request.mixed = None, True
    layout = _layout(text, request, facts)
    request.alphabet = replace(request.alphabet, by_code_point=True)
    entries = (entry._replace(text=request.alphabet.word(entry.text)) for entry in layout.entries)
    top = list(islice(entries, SAMPLE))
    length = length or usual_length(entry.text for entry in top)
    return replace(layout, entries=chain(top, entries), length=length)


def _cased(text: str, request: Request, facts: list[str]) -> str:
    """Settle what the capital I stands for, before everything is put in lower case."""
    text = _ESCAPED_I.sub(lambda code: chr(int(code[1], 16)), text) if "\\" in text else text
    if looks_turkish(text):
        request.alphabet = replace(request.alphabet, is_turkish=True)
    if not request.alphabet.is_turkish or (cased := dotless(text)) == text:
        return text
    facts.append("took I for the capital of ı, as in Turkish")
    return cased


def _encoding_remark(text: str, encoding: str) -> str:
    if encoding.lower().startswith("utf"):
        return "" if encoding.lower().startswith("utf-8") else f"the encoding is {encoding.upper()}"
    example = None if text.isascii() else _NOT_ASCII.search(text)
    if example is None:
        return ""
    return (
        f"took the encoding for {encoding}, which gives {quoted(example[0])}: "
        "if that is wrong, give --encoding"
    )


def _workbook_layout(data: bytes, request: Request, facts: list[str]) -> Layout:
    sheets = workbooks.sheets(data)
    if len(sheets) < 2:
        request.take(*sheets)
        return text_layout(_cased("".join(sheets.values()), request, facts), request)
    likely = [
        name
        for name, text in sheets.items()
        if _holds_words([split(line, ",").cells for line in islice(lines(text), SAMPLE)], request)
    ]
    names = _choose("sheet", list(sheets), likely, request, facts)
    return text_layout(_cased("".join(sheets[name] for name in names), request, facts), request)


def _code_layout(text: str, request: Request, facts: list[str]) -> Layout:
    parts: dict[str, Part] = {}
    for number, part in enumerate(find_parts("", code.parse(text)), start=1):
        name = part.name if _PLAIN_NAME.fullmatch(part.name) else f"list{number}"
        parts[f"{name}{number}" if name in parts else name] = part
    wordy = [
        name
        for name, part in parts.items()
        if _holds_words([row.cells for row in part.rows[part.is_headed :]], request)
    ]
    likely = [name for name in wordy if not parts[name].is_doubtful] or wordy
    if len(parts) == 1:
        likely = list(parts)
    skipped = []
    if len(likely) > 1 and not request.unused and not any(parts[name].name for name in likely):
        # Without names, arrays may be one list's rows as well as two lists.
        choices = request.advice(likely[:_SHOWN])
        skipped.append(f"joined {len(likely):,} arrays; to take only one, {choices}")
        request.unused.append("all")
    first, *more = (parts[name] for name in _choose("list", list(parts), likely, request, facts))
    rows = [row for part in more for row in part.rows[part.is_headed :]]
    layout = part_layout(first._replace(rows=first.rows + rows), request)
    layout.skipped += skipped
    return layout


def _holds_words(rows: Sequence[Sequence[str]], request: Request) -> bool:
    """Do most of the first rows have a word, and does any have one of the length wanted?"""
    words = [[cell for cell in row if is_word(cell)] for row in rows[:SAMPLE]]
    lengths = [request.length] if request.length else range(MIN_LENGTH, MAX_LENGTH + 1)
    return most(words) and any(
        count_letters(cell) in lengths and is_word(cell) and (len(rows) > 1 or not is_heading(cell))
        for cell in chain.from_iterable(rows)
    )


def _choose(
    kind: str, names: list[str], likely: list[str], request: Request, facts: list[str]
) -> list[str]:
    """Return the lists or sheets that the user chose, or else the only one that holds words."""
    chosen = [name for name in names if request.unused and request.take(name)]
    if not chosen and not likely:
        letters = f" of {request.length} letters" if request.length else ""
        raise InputError(f"it holds no {kind} of words{letters}")
    if not chosen and len(likely) > 1 and not request.take("all"):
        shown = likely[:_SHOWN]
        raise InputError(
            f"it holds {len(likely):,} {kind}s of words ({', '.join(map(quoted, shown))}"
            f"{', ...' * (len(likely) > _SHOWN)}); {request.advice(shown)}, "
            f"or to join them, as {request.path}:all"
        )
    chosen = chosen or likely
    if len(names) > 1:
        facts.append(f"took the {kind} {' and '.join(map(quoted, chosen[:_SHOWN]))}")
    return chosen
