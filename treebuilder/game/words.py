"""How a word is spelt inside the program, and how it is shown."""

import unicodedata
from collections.abc import Iterable

from treebuilder.errors import InputError

MIN_LENGTH = 2
MAX_LENGTH = 10
MAX_WORDS = 65_535

_FAR_TOO_LONG = 20 * MAX_LENGTH  # Composing a long run of accents takes quadratic time.


def normalize(word: str) -> str:
    """Return the one spelling used inside the program: composed and lower case.

    Letters are folded one by one, so case never changes the length.

    >>> normalize("KU\\u0308RZT"), normalize("GRÖẞE"), normalize("İZMİR"), normalize("λόγος")
    ('kürzt', 'größe', 'izmir', 'λόγοσ')
    """
    if word.isascii() or len(word) > _FAR_TOO_LONG:
        return word.lower()
    lower = "".join(letter.lower()[0] for letter in unicodedata.normalize("NFC", word))
    return unicodedata.normalize("NFC", lower.replace("ς", "σ"))


def split_opening(opening: str | Iterable[str]) -> tuple[str, ...]:
    """Return the words of an opener, or of fixed words.

    >>> split_opening("Arise + touch"), split_opening(["arise", "touch"])
    (('arise', 'touch'), ('arise', 'touch'))
    """
    parts = [opening] if isinstance(opening, str) else list(opening)
    if not parts or not all(isinstance(part, str) for part in parts):
        raise InputError(f"an opening is a word or a list of words, not {opening!r:.40}")
    return tuple(normalize(word.strip()) for part in parts for word in part.split("+"))


def is_word(text: str) -> bool:
    """Is this all letters (with the marks that some alphabets write apart), or all digits?"""
    if text.isalpha() or text.isdecimal():
        return True
    return text[:1].isalpha() and all(unicodedata.category(char)[0] in "LM" for char in text)


def count_letters(word: str) -> int:
    """Return the number of tiles that a normalized word fills."""
    return len(word)


def display(word: str) -> str:
    """Return the word in capitals, sparing a letter whose capital would read as another.

    >>> display("slate"), display("größe")
    ('SLATE', 'GRÖßE')
    """
    if word.isascii():
        return word.upper()
    return "".join(char.upper() if normalize(char.upper()) == char else char for char in word)
