"""Lines and items of text as people save it: what all our readers of plain files share."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import islice

from treebuilder.game.words import is_word, normalize

Line = tuple[int, str]  # Its number, and its text without any comment.

SAMPLE = 200  # The lines, and the items of a line, that a file's layout is judged by.
MAX_HEADINGS = 10  # Lines above the first word.

_LINE = re.compile(r"[^\n\r]*(?:\r\n?|\n|\Z)")
# Comments, a Markdown code fence, and the line that tells Excel the separator.
_COMMENT = re.compile(r'#.*|//.*|^```\w*\s*$|^"?sep=.?"?\s*$')
_INVISIBLE = re.compile("[\ufeff\u200b\x1a]")
_BEYOND_ASCII = re.compile(r".?[^\0-\x7f]{1,200}")
_ITEM = re.compile(r"[^\s,;|\[\]]+")
_JSON_ESCAPE = re.compile(r"\\u([0-9a-fA-F]{4})")
_QUOTES = "\"'“”‘’„«»"
_LETTERS = re.compile(r"[^\W\d_]+")
_HEADING = re.compile(
    r"word(s|le|list)?|answers?|guess(es)?|solutions?|lemmas?|tokens?"
    r"|wort|wörter|mots?|pala[bv]ras?|parol[ae]|woord(en)?|слов[оа]"
)


def lines(text: str) -> Iterator[Line]:
    """Yield the lines that hold an item."""
    for number, match in enumerate(_LINE.finditer(text), start=1):
        line = _COMMENT.sub("", _INVISIBLE.sub(" ", match[0])).strip("\r\n")
        if next(items(line), None):
            yield number, line


def items(line: str) -> Iterator[str]:
    """Yield what lies between white space, commas, semicolons, bars and square brackets.

    >>> list(items('["Fight", "might";NIGHT'))
    ['fight', 'might', 'night']
    """
    return filter(None, (bare(match[0]) for match in _ITEM.finditer(line)))


def first_items(line: str) -> list[str]:
    """Return enough of a line's items to tell what it is, however long it may be."""
    return list(islice(items(line), SAMPLE))


def bare(item: str) -> str:
    """Return an item normalized, without spaces and quotes around it."""
    item = item.strip().strip(_QUOTES).strip()
    if "\\" in item:
        item = _JSON_ESCAPE.sub(lambda code: chr(int(code[1], 16)), item)
    return normalize(item)


def composed(text: str) -> str:
    """Compose accents, in pieces: doing a long run of them at once takes quadratic time."""
    if text.isascii():
        return text
    return _BEYOND_ASCII.sub(lambda piece: unicodedata.normalize("NFC", piece[0]), text)


def is_heading(item: str) -> bool:
    """Is this what people call a column of words?

    >>> is_heading("guess1"), is_heading("word_list"), is_heading("sword")
    (True, True, False)
    """
    return any(_HEADING.fullmatch(part) for part in _LETTERS.findall(item[:80]))


def is_title(row: Sequence[str], length: int) -> bool:
    """Is this row, above words of this length, prose or headings rather than words with a typo?

    >>> is_title(["my", "best", "words"], 5), is_title(["fight", "mihgtt"], 5)
    (True, False)
    """
    words = [item for item in row if len(item) == length and is_word(item)]
    if len(words) == len(row):
        return False
    if len(row) == 1:
        return is_heading(row[0]) or row[0].endswith(":")
    return 2 * sum(not is_heading(word) for word in words) < len(row)


def quoted(text: str) -> str:
    """Show the user's text in a message: short, and on one line."""
    text = text.strip()
    return repr(text[:40] + "..." * (len(text) > 40))


def skipped_lines(skipped: Sequence[Line]) -> str:
    """Say which lines were taken for a title or header, if any were."""
    shown = ", ".join(f"line {number} ({quoted(line)})" for number, line in skipped)
    return shown and f"skipped the heading on {shown}"
