"""The one reader of files of words: from a path to its text, and from that to its entries."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import islice

from treebuilder.errors import InputError, quoted
from treebuilder.files import decode, read_bytes
from treebuilder.game.alphabet import dotless, looks_turkish
from treebuilder.game.words import (
    MAX_WORDS,
    MIN_LENGTH,
    composed,
    count_letters,
    has_marks,
    is_word,
    usual_width,
)
from treebuilder.reading import code, workbooks
from treebuilder.reading.arrays import Part, find_parts
from treebuilder.reading.layouts import text_table
from treebuilder.reading.listing import Listing
from treebuilder.reading.request import Request
from treebuilder.reading.tables import Entry, Table, find_table
from treebuilder.reading.text import SAMPLE, bare, is_heading, lines, most, unescaped

_MARKUP = re.compile(r"\s*(?:<(?:\?xml|!|html|table|div|ul|ol|body|tr|li)|\{\\rtf)", re.IGNORECASE)
_SHOWN = 4  # Lists named in a message.


@contextmanager
def opened(request: Request) -> Iterator[Listing]:
    """Read a list or a table in any form. Errors gain the file's name."""
    with text_of(request) as text:
        if request.take("code-points") or request.alphabet.by_code_point:
            table = _by_code_point(text, request)
        elif has_marks(text) and _fits_only_in_code_points(text, request):
            request.facts.append("gave each code point a tile, since only so do the words fit")
            table = _by_code_point(text, request)
        else:
            table = _table(text, request)
        yield Listing(request, table)


@contextmanager
def text_of(request: Request) -> Iterator[str]:
    """Give a file's text, or a workbook's as CSV. Errors gain the file's name."""
    data, text, doubt = read_bytes(request.file), None, ""
    if not workbooks.is_workbook(data):
        text, encoding = decode(data, request.file, request.encoding)
        is_sure = text.isascii() or encoding.lower().startswith("utf")
        example = None if is_sure else re.search(r"\b\w{0,20}[^\0-\x7f]\w{0,20}|[^\0-\x7f]", text)
        if example and not request.encoding:
            doubt = f"took the encoding for {encoding}, which gives {quoted(example[0])}: "
            request.facts.append(doubt := f"{doubt}if that is wrong, give --encoding")
        elif not (request.encoding or encoding.lower().startswith(("utf-8", "ascii"))):
            request.facts.append(f"the encoding is {encoding.upper()}")
    try:
        text = usual_width(unescaped(_sheets_text(data, request) if text is None else text))
        if request.max_lines and text.count("\n") > request.max_lines:
            raise InputError(f"it is over the limit of {request.max_lines:,} lines")
        if _MARKUP.match(text):
            raise InputError("it is a web page or a document; save its words as plain text or CSV")
        if request.alphabet.is_turkish or looks_turkish(text):
            request.alphabet = replace(request.alphabet, is_turkish=True)
            request.facts.append("took I for the capital of ı, as in Turkish" * ("I" in text))
            text = dotless(text)
        yield text
    except InputError as error:
        joint = "," if str(error).startswith("line ") else ":"
        raise InputError(f"{request.file}{joint} {error}{doubt and f' ({doubt})'}") from None


def _fits_only_in_code_points(text: str, request: Request) -> bool:
    """Have the words one length, or the one that is wanted, only in code points?"""
    with suppress(InputError):
        entries = _table(text, replace(request, length=None, mixed=True)).entries
        words = [entry.text for entry in islice(entries, MAX_WORDS)]
        graphemes = set(map(count_letters, words))
        code_points = {len(composed(word, jamo=True)) for word in words}
        if request.mixed and request.length:
            return code_points == {request.length} != graphemes
        return len(code_points) == 1 < len(graphemes)
    return False


def _by_code_point(text: str, request: Request) -> Table:
    """Layouts count graphemes, so this one is found as that of a list with any lengths."""
    length, request.length, request.mixed = request.length, None, True
    table = _table(text, request)
    request.length, request.alphabet = length, replace(request.alphabet, by_code_point=True)
    table.entries = (e._replace(text=request.alphabet.word(e.text)) for e in table.entries)
    return table


def _table(text: str, request: Request) -> Table:
    if not code.is_code(text):
        return text_table(text, request)
    parts: dict[str, Part] = {}
    for number, part in enumerate(find_parts("", code.parse(text)), start=1):
        name = part.name if re.fullmatch(r"[\w$.-]{1,60}", part.name) else f"list{number}"
        parts[f"{name}{number}" if name in parts else name] = part
    wordy = [name for name in parts if _holds_words([r.cells for r in parts[name].rows], request)]
    likely = [name for name in wordy if not parts[name].is_doubtful] or wordy
    if len(likely) > 1 and not request.unused and not any(parts[name].name for name in likely):
        # Without names, arrays may be one list's rows as well as two lists.
        choices = request.advice(likely[:_SHOWN])
        request.skipped.append(f"joined {len(likely):,} arrays; to take only one, {choices}")
        request.unused.append("all")
    chosen = [parts[name] for name in _choose("list", list(parts), likely, request)]
    rows = [row for part in chosen for row in part.rows]
    table = find_table(rows[:SAMPLE], rows[SAMPLE:], request, ",", chosen[0].header)
    return table or Table(Entry(line, cell) for line, cells in rows for cell in cells if cell)


def _sheets_text(data: bytes, request: Request) -> str:
    sheets = workbooks.sheets(data)
    tops = {name: islice(lines(text), SAMPLE) for name, text in sheets.items()}
    rows = {name: [list(map(bare, row.split(","))) for _, row in tops[name]] for name in sheets}
    likely = [name for name in sheets if _holds_words(rows[name], request)]
    return "".join(sheets[name] for name in _choose("sheet", list(sheets), likely, request))


def _holds_words(rows: Sequence[Sequence[str]], request: Request) -> bool:
    """Do most of the first rows have a word, and does any have one of the length wanted?"""
    words = (cell for row in rows for cell in row if len(rows) > 1 or not is_heading(cell))
    lengths = map(count_letters, filter(is_word, words))
    has_one = any(length == (request.length or max(length, MIN_LENGTH)) for length in lengths)
    return has_one and most(any(map(is_word, row)) for row in rows[:SAMPLE])


def _choose(kind: str, names: list[str], likely: list[str], request: Request) -> list[str]:
    """Return the lists or sheets that the user chose, or else the only one that holds words."""
    chosen = [name for name in names if request.take(name)]
    if len(names) == 1:
        return names
    if not chosen and not likely:
        letters = f" of {request.length} letters" if request.length else ""
        raise InputError(f"it holds no {kind} of words{letters}")
    if not chosen and len(likely) > 1 and not request.take("all"):
        raise InputError(
            f"it holds {len(likely):,} {kind}s of words; {request.advice(likely[:_SHOWN])}"
            f"{' and so on' * (len(likely) > _SHOWN)}, or to join them, as {request.path}:all"
        )
    chosen = chosen or likely
    request.facts.append(f"took the {kind} {' and '.join(map(quoted, chosen[:_SHOWN]))}")
    return chosen
