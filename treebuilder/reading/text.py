"""Lines and items of text as people save it, and what an item looks to be."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import TypeVar

from treebuilder.errors import quoted
from treebuilder.game.words import count_letters, is_word, normalize, usual_width

T = TypeVar("T")
Line = tuple[int, str]  # Its number, and its text without any comment.

SAMPLE = 200  # The lines, and the items of a line, that a file's layout is judged by.
MAX_HEADINGS = 10  # Lines above the first word.
MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
WEEKDAY = r"(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?)"

_REMEMBERED = 2**17  # Distinct lines whose repeats are skipped unread.
_QUOTED_CELL = re.compile(r'(?<![^\n\t,;])"(?![\t,;])(?:[^"]|""){1,2000}+"(?![^\n\t,;])')
_INVISIBLE = re.compile(
    "[\ufeff\u200b\u200e\u200f\u061c\u202a-\u202e\u2066-\u2069\x1a]|\x1b\\[[\\d;]*m"
)
_NO_DATA = re.compile(
    r'^(?:\s*"(?:#\s|#[^\W\d]|//).*|```\w*|[-=]{3,}|"?sep=.?"?[,;]*)\s*$'  # Lines of no words.
    r"|^(?! - )\s*[-*•] +(?=[^\W\d]|[\"'])"  # A bullet, unless it may end an empty cell.
    r'|(?P<kept>"[^"]*"|(?<=.)#[\t,;|]|#N/A|#[A-Z/0]+[!?]|://)'  # These begin no comment.
    r"|#.*|//.*"
)
_ITEM = re.compile(r"[^\s,;|•\[\]،؛，、]+")  # With Arabic's and Chinese commas.
_HEADING = re.compile(
    r"(?<![^\W\d_])(?:word(s|le|list)?|answers?|guess(es)?|solutions?|lemmas?|tokens?"
    r"|vocabulary|equations?|expressions?|wort|wörter|mots?|pala[bv]ras?|parol[ae]|woord(en)?"
    r"|слов[оа]|słow[oa]|kelime(ler)?)(?![^\W\d_])"
)
_NUMERIC = re.compile(r"['#]?[-+−]?[.,]?\d[\d\s.,:/'’%)e+-]*|x/\d\*?")  # "1)" and a score too.
_DATE = re.compile(
    r"(?:\d{4}[-/.] ?\d\d?[-/.] ?\d\d?|\d\d?[-/.] ?\d\d?[-/.] ?(?:\d\d){1,2})(?:[t ,.].*)?"
    r"|\d{4}\D{1,2}\d\d?\D{1,2}\d\d?\D"
    rf"|(?:{WEEKDAY}\W+)?(?:{MONTH}\W+\d|\d+\w*\W+{MONTH}\b).*|\d\d?{MONTH}\d{{2,4}}"
    r"|\d\d?\W+[^\W\d]\D+\d{4}"  # With a month in another language.
)


def lines(text: str, *, repeats: bool = True) -> Iterator[Line]:
    """Yield the lines that hold an item. A line break in a quoted cell ends no line.

    repeats: if false, a line below the sample may be left out when it has been seen before.
    """
    if '"' in text:
        text = _QUOTED_CELL.sub(lambda cell: cell[0].replace("\n", "\v"), text)
    needless: set[str] = set()
    count = breaks = 0
    for number, match in enumerate(re.finditer("(?m)^.*", text), start=1):
        if (raw := match[0]) in needless:
            continue
        line = raw if raw.isprintable() else _INVISIBLE.sub(" ", raw)
        if not line[:1].isalnum() or "#" in line or "//" in line or line.startswith("sep="):
            line = _NO_DATA.sub(r"\g<kept>", line)
        if has_item := line[:1].isalnum() or any(items(line)):
            count += 1
            yield number + breaks, line.replace("\v", " ")
        if "\v" in raw:
            breaks += raw.count("\v")
        elif len(needless) < _REMEMBERED and (not has_item or (count > SAMPLE and not repeats)):
            needless.add(raw)


def items(line: str) -> Iterator[str]:
    """Yield what lies between white space, commas, semicolons, bars and square brackets.

    >>> list(items('["Fight", "might";NIGHT'))
    ['fight', 'might', 'night']
    """
    return filter(None, (bare(item[0]) for item in _ITEM.finditer(_unquoted(line))))


def first_items(line: str) -> list[str]:
    """Return enough of a line's items to tell what it is, however long it may be."""
    return list(islice(items(line), SAMPLE))


def bare(item: str) -> str:
    """Return an item normalized, without spaces and quotes around it. An apostrophe stays.

    >>> bare(" 'Fight' "), bare("'twere")
    ('fight', "'twere")
    """
    item = _unquoted(item.strip().strip('"“”„«»`')).strip()
    if item.startswith("**"):  # Markdown's bold.
        item = item.strip("*")
    return normalize(usual_width(item))


def unescaped(text: str) -> str:
    r"""Undo JSON's escapes of letters, such as \u00f1."""
    return re.sub(r"\\u(?!00[0-7])([0-9a-fA-F]{4})", lambda code: chr(int(code[1], 16)), text)


def _unquoted(text: str) -> str:
    is_quoted = text.startswith(("'", "‘")) and text.endswith(("'", "’"))
    return text[1:-1] if is_quoted and not re.search(r"['’][\s,;|]+['‘]", text) else text


def is_text(item: str) -> bool:
    """Is this a word that could not be taken for a number?"""
    return item.isalpha() or (is_word(item) and not is_numeric(item))


def is_numeric(item: str) -> bool:
    """Has this the shape of a number or a date, in any spelling?"""
    return bool(_NUMERIC.fullmatch(item)) or is_date(item)


def is_date(item: str) -> bool:
    """Has this the shape of a date? It need not be a real one.

    >>> is_date("19.06.2021"), is_date("june 19, 2021"), is_date("1.234.567"), is_date("march")
    (True, True, False, False)
    """
    return len(item) < 80 and bool(_DATE.fullmatch(item))


def fits(item: str, length: int) -> bool:
    """Is this a word of this length?"""
    return is_word(item) and count_letters(item) == length


def as_name(item: str) -> str:
    """Return a heading or a key, whose capital I is an i even in a Turkish list."""
    return item.replace("ı", "i")


def is_heading(item: str) -> bool:
    """Is this what people call a column of words?

    >>> is_heading("guess1"), is_heading("word_list"), is_heading("sword")
    (True, True, False)
    """
    return bool(_HEADING.search(as_name(item[:80])))


def is_title(row: Sequence[str], length: int) -> bool:
    """Is this row, above words of this length, prose or headings rather than words with a typo?

    >>> is_title(["my", "best", "words"], 5), is_title(["fight", "mihgtt"], 5)
    (True, False)
    """
    words = [item for item in row if fits(item, length)]
    if len(words) == len(row):
        return False
    if len(row) == 1:
        return is_heading(row[0]) or bool(re.fullmatch(r".*:|(column|sheet)\d+", row[0]))
    return 2 * sum(not is_heading(word) for word in words) < len(row)


def below_titles(rows: Sequence[T]) -> Sequence[T]:
    """Return the rows that are surely clear of any title."""
    return rows[min((len(rows) - 1) // 2, MAX_HEADINGS) :]


def most(tests: Iterable[object]) -> bool:
    """Are more than half of these true?"""
    return sum(1 if test else -1 for test in tests) > 0


def skipped_lines(skipped: Sequence[Line]) -> str:
    """Say which lines were taken for a title or header, if any were."""
    shown = ", ".join(f"line {number} ({quoted(line)})" for number, line in skipped)
    return shown and f"skipped the heading on {shown}"
