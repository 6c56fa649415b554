"""Lines and items of text as people save it: what all our readers of plain files share."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from treebuilder.game.words import count_letters, is_word, normalize, usual_width

Line = tuple[int, str]  # Its number, and its text without any comment.

SAMPLE = 200  # The lines, and the items of a line, that a file's layout is judged by.
MAX_HEADINGS = 10  # Lines above the first word.
MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
WEEKDAY = r"(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?)"

_PIECE = 2**16  # Characters that are split at once, which bounds the memory that takes.
_REMEMBERED = 2**17  # Distinct lines whose repeats are skipped unread.
_LINES_IN_A_CELL = 20

_LINE_END = re.compile(r"\n")
_SEPARATOR = re.compile(r"[\s,;|•\[\]،؛，、]")  # With Arabic's and Chinese commas.
_ITEM = re.compile(r"[^\s,;|•\[\]،؛，、]+")
_OPENS_CELL = re.compile(r'(?:^|[,;] ?)"[^"]*$')
_CLOSES_CELL = re.compile(r'(?:[^"]|"")*+"(?:[,;]|\s*$)')
# A line of comment, a Markdown code fence, a rule, or the line that tells Excel the separator.
_NO_DATA = re.compile(r'\s*"(?:#\s|#[^\W\d]|//)|```\w*\s*$|[-=]{3,}\s*$|"?sep=.?"?[,;\s]*$')
# A quoted cell, a heading such as No #, a spreadsheet's error and a web address are not comments.
_COMMENT = re.compile(r'("[^"]*"|(?<=.)#[\t,;|]|#N/A|#[A-Z/0]+[!?]|://)|#.*|//.*')
_INVISIBLE = re.compile(
    "[\ufeff\u200b\u200e\u200f\u061c\u202a-\u202e\u2066-\u2069\x1a]|\x1b\\[[\\d;]*m"
)
_BULLET = re.compile(r"\s*[-*•] +(?=[^\W\d]|[\"'])")
_JSON_ESCAPE = re.compile(r"\\u([0-9a-fA-F]{4})")
_QUOTES = '"“”„«»`'
_APOSTROPHES = "'‘’"
_IN_APOSTROPHES = re.compile(r"\s*['‘]([^'‘’]*+)['’]\s*")
_LETTERS = re.compile(r"[^\W\d_]+")
_HEADING = re.compile(
    r"word(s|le|list)?|answers?|guess(es)?|solutions?|lemmas?|tokens?"
    r"|vocabulary|equations?|expressions?|wort|wörter|mots?|pala[bv]ras?|parol[ae]|woord(en)?"
    r"|слов[оа]|słow[oa]|kelime(ler)?"
)
_TITLE = re.compile(r".*:|(column|sheet)\d+")
_NUMERIC = re.compile(r"['#]?[-+−]?[.,]?\d[\d\s.,:/'’%)e+-]*")  # "1)" too.
_DATE = re.compile(
    r"(?:\d{4}[-/.] ?\d\d?[-/.] ?\d\d?|\d\d?[-/.] ?\d\d?[-/.] ?(?:\d\d){1,2})(?:[t ,.].*)?"
    r"|\d{4}\D{1,2}\d\d?\D{1,2}\d\d?\D"
    rf"|(?:{WEEKDAY}\W+)?(?:{MONTH}\W+\d|\d+\w*\W+{MONTH}\b).*|\d\d?{MONTH}\d{{2,4}}"
    r"|\d\d?\W+[^\W\d]\D+\d{4}"  # With a month in another language.
)


def lines(text: str, *, repeats: bool = True) -> Iterator[Line]:
    """Yield the lines that hold an item.

    repeats: if false, a line below the sample may be left out when it has been seen before.
    """
    split = chain.from_iterable(piece.split("\n") for piece in _pieces(text, _LINE_END))
    numbered: Iterable[Line] = enumerate(split, start=1)
    needless: set[str] = set()
    count = 0
    for number, raw in _whole_rows(numbered) if '"' in text else numbered:
        if raw in needless:
            continue
        line = _uncommented(raw)
        has_item = line[:1].isalnum() or any(items(line))
        if has_item:
            count += 1
            yield number, line
        if len(needless) < _REMEMBERED and (not has_item or (count > SAMPLE and not repeats)):
            needless.add(raw)


def _pieces(text: str, separator: re.Pattern[str]) -> Iterator[str]:
    """Cut a long text at some of its separators."""
    start = 0
    while cut := separator.search(text, start + _PIECE):
        yield text[start : cut.start()]
        start = cut.end()
    yield text[start:]


def _whole_rows(numbered: Iterable[Line]) -> Iterator[Line]:
    """Join the lines of a row that has line breaks in a quoted cell. A stray quote joins none."""
    held: list[Line] = []
    for line in numbered:
        is_odd = line[1].count('"') % 2
        if not held and not (is_odd and _OPENS_CELL.search(line[1])):
            yield line
        elif held and is_odd and _CLOSES_CELL.match(line[1]):
            yield held[0][0], " ".join(text for _, text in [*held, line])
            held = []
        elif held and (is_odd or len(held) == _LINES_IN_A_CELL):
            yield from [*held, line]
            held = []
        else:
            held.append(line)
    yield from held


def _uncommented(line: str) -> str:
    if line.isalpha():
        return line
    if not line.isprintable():
        line = _INVISIBLE.sub(" ", line)
    if _NO_DATA.match(line):
        return ""
    if "#" in line or "//" in line:
        line = _COMMENT.sub(r"\1", line)
    return line[bullet.end() :] if (bullet := _BULLET.match(line)) else line


def items(line: str, *, repeats: bool = True) -> Iterator[str]:
    """Yield what lies between white space, commas, semicolons, bars and square brackets.

    >>> list(items('["Fight", "might";NIGHT'))
    ['fight', 'might', 'night']
    """
    if enclosed := _IN_APOSTROPHES.fullmatch(line):
        line = enclosed[1]
    for piece in _pieces(line, _SEPARATOR):
        found = _ITEM.findall(piece)
        yield from filter(None, map(bare, found if repeats else dict.fromkeys(found)))


def first_items(line: str) -> list[str]:
    """Return enough of a line's items to tell what it is, however long it may be."""
    return list(islice(items(line), SAMPLE))


def bare(item: str) -> str:
    """Return an item normalized, without spaces and quotes around it. An apostrophe stays.

    >>> bare(" 'Fight' "), bare("'twere")
    ('fight', "'twere")
    """
    item = item.strip().strip(_QUOTES).strip()
    if item and item[0] in _APOSTROPHES and item[-1] in _APOSTROPHES:
        item = item[1:-1].strip()
    if item.startswith("**"):  # Markdown's bold.
        item = item.strip("*")
    if "\\" in item:
        item = _JSON_ESCAPE.sub(lambda code: chr(int(code[1], 16)), item)
    return normalize(usual_width(item))


def as_name(item: str) -> str:
    """Return a heading or a key, whose capital I is an i even in a Turkish list."""
    return item.replace("ı", "i")


def is_text(item: str) -> bool:
    """Is this a word that could not be taken for a number?"""
    return is_word(item) and not is_numeric(item)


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


def is_heading(item: str) -> bool:
    """Is this what people call a column of words?

    >>> is_heading("guess1"), is_heading("word_list"), is_heading("sword")
    (True, True, False)
    """
    return any(_HEADING.fullmatch(part) for part in _LETTERS.findall(as_name(item[:80])))


def is_title(row: Sequence[str], length: int) -> bool:
    """Is this row, above words of this length, prose or headings rather than words with a typo?

    >>> is_title(["my", "best", "words"], 5), is_title(["fight", "mihgtt"], 5)
    (True, False)
    """
    words = [item for item in row if fits(item, length)]
    if len(words) == len(row):
        return False
    if len(row) == 1:
        return is_heading(row[0]) or bool(_TITLE.fullmatch(row[0]))
    return 2 * sum(not is_heading(word) for word in words) < len(row)


def most(tests: Iterable[object]) -> bool:
    """Are more than half of these true?"""
    return sum(1 if test else -1 for test in tests) > 0


def quoted(text: str) -> str:
    """Show the user's text in a message: short, and on one line."""
    text = text.strip()
    return repr(text[:40] + "..." * (len(text) > 40))


def skipped_lines(skipped: Sequence[Line]) -> str:
    """Say which lines were taken for a title or header, if any were."""
    shown = ", ".join(f"line {number} ({quoted(line)})" for number, line in skipped)
    return shown and f"skipped the heading on {shown}"
