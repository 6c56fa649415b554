"""Reading the words from a list as people save it."""

import re
from collections import Counter
from collections.abc import Iterator

from treebuilder.errors import InputError
from treebuilder.files import StrPath, read_text
from treebuilder.game.words import MAX_LENGTH, MIN_LENGTH, is_word, normalize

_COMMENT = re.compile(r"#.*|//.*")
_TOKEN = re.compile(r"[^\s,;|\[\]\ufeff\u200b\x1a]+")
_JSON_ESCAPE = re.compile(r"\\u([0-9a-fA-F]{4})")
_QUOTES = "\"'“”‘’„«»"


def read_words(path: StrPath, length: int | None = None) -> list[str]:
    """Return a file's distinct words, which must all have one length: `length`, if given.

    Words may be quoted, and separated by white space, commas, semicolons or bars, which covers
    a JSON array too. Comments start with # or //. Anything else is an error, never dropped.
    """
    lines: dict[str, int] = {}
    for number, tokens in tokenize(read_text(path)):
        for word in tokens:
            lines.setdefault(word, number)

    usual = length or next((size for size, _ in Counter(map(len, lines)).most_common(1)), 0)
    has_letters = not all(map(str.isdecimal, lines))
    for word, number in lines.items():
        if not is_word(word) or (has_letters and word.isdecimal()):
            fault = "is not a word; a list holds only words, and comments after #"
        elif len(word) != usual:
            fault = f"has {len(word)} letters, but the other words have {usual}"
        elif not MIN_LENGTH <= usual <= MAX_LENGTH:
            fault = f"is outside the limit of {MIN_LENGTH} to {MAX_LENGTH} letters"
        else:
            continue
        raise InputError(f"{path}, line {number}: {word[:40]!r} {fault}")
    return list(lines)


def tokenize(text: str) -> Iterator[tuple[int, list[str]]]:
    """Yield the number and the normalized items of each line that has any."""
    for number, line in enumerate(text.splitlines(), start=1):
        items = (normalize(_unquoted(token)) for token in _TOKEN.findall(_COMMENT.sub("", line)))
        if tokens := list(filter(None, items)):
            yield number, tokens


def _unquoted(token: str) -> str:
    return _JSON_ESCAPE.sub(lambda code: chr(int(code[1], 16)), token.strip(_QUOTES))
