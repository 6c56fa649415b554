"""How a word is spelt inside the program, what it puts on each tile, and how it is shown.

A *tile* holds a grapheme: what a reader takes for one letter. Tiles colour each other if they are
the same *letter*, as ς and σ always are, and as others are in a game that folds them.
"""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import cache, cached_property, lru_cache
from typing import Protocol

MIN_LENGTH = 2
MAX_LENGTH = 10
MAX_WORDS = 65_535

_FAR_TOO_LONG = 20 * MAX_LENGTH  # Composing a long run of accents takes quadratic time.
_FIRST_MARK = "\u0300"  # Below it, every character is a grapheme.
_JAMO = "\u1100-\u11ff\ua960-\ua97f\ud7b0-\ud7ff"  # A Korean game in these gives each a tile.
_COMPOSABLE = rf"[^{_JAMO}]?[^\0-\x7f{_JAMO}]{{1,{_FAR_TOO_LONG}}}"
# Full-width ASCII, half-width katakana, ligatures such as fi, and the bold letters of chats.
_OTHER_WIDTH = "[\uff01-\uff9f\ufb00-\ufb06\U0001d400-\U0001d7ff]{1,200}"
_INNER_SIGNS = "·\u200d"  # As in the Catalan col·le, and the joiner that Sinhala is spelt with.
_UNSEEN = "[\u200c\ufe0e\ufe0f]|(?<![\u0900-\u0dff])\u200d"  # Each would make another letter.
_EQUATION = r"(?=[^=]*[-+*/^×÷−²³!])[-−(\d][-+*/^×÷−²³!().\d]*=[-−]?\d+"
# Mathler's have no equals sign. A date is none.
_EXPRESSION = r"(?!\d{4}\D\d\d\D|\d\d\D\d\d\D\d{4}$)(?=.+[-+*/×÷−].)[-−(\d][-+*/×÷−()\d]+[\d)]"
_CYRILLIC_APOSTROPHE = "(?<=[а-яёєіїґў])['’](?=[а-яёєії])"  # Ukrainian's is the letter ʼ.


class _Alphabet(Protocol):
    """What a word asks of its alphabet."""

    @property
    def by_code_point(self) -> bool: ...

    @property
    def is_turkish(self) -> bool: ...

    def letter(self, tile: str) -> str: ...

    def marked(self, word: str) -> str: ...


class Word(str):
    """A word that carries its alphabet, where that is not the usual one.

    It equals its spelling, so only what takes a word apart or shows it has to know.
    """

    alphabet: _Alphabet

    @cached_property
    def tiles(self) -> Sequence[str]:
        return tuple(self) if self.alphabet.by_code_point else _graphemes(str(self))

    @cached_property
    def letters(self) -> Sequence[str]:
        return tuple(map(self.alphabet.letter, self.tiles))


def normalize(word: str) -> str:
    """Return the one spelling used inside the program: composed and lower case.

    Case is changed letter by letter, so it never changes the length.

    >>> normalize("KU\\u0308RZT"), normalize("GRÖẞE"), normalize("İZMİR"), normalize("ΣΟΦΟΣ")
    ('kürzt', 'größe', 'izmir', 'σοφος')
    """
    if word.isascii() or len(word) > _FAR_TOO_LONG:
        return word.lower()
    word = re.sub(_UNSEEN, "", word)
    lower = composed(composed(word).lower().replace("i\u0307", "i")).replace("ς", "σ")
    lower = re.sub(_CYRILLIC_APOSTROPHE, "ʼ", lower)
    return lower[:-1] + "ς" if lower[1:].endswith("σ") else lower


def usual_width(text: str) -> str:
    """Undo the widths that an East Asian keyboard may give to what is typed.

    This is no part of `normalize`, since a saved tree may hold such words beside the usual ones.
    """
    if text.isascii():
        return text
    return re.sub(_OTHER_WIDTH, lambda run: unicodedata.normalize("NFKC", run[0]), text)


def composed(text: str, *, jamo: bool = False) -> str:
    """Compose accents, a piece at a time, and a word's Korean jamo only if asked."""
    if text.isascii():
        return text
    if len(text) <= _FAR_TOO_LONG and (jamo or unicodedata.is_normalized("NFC", text)):
        return unicodedata.normalize("NFC", text)
    return re.sub(_COMPOSABLE, lambda piece: unicodedata.normalize("NFC", piece[0]), text)


def kind_of(text: str) -> str | None:
    """Say what this is made of, if a game could play it.

    >>> kind_of("col·le"), kind_of("10007"), kind_of("4*7=28"), kind_of("9*9-3"), kind_of("r2d2")
    ('letters', 'digits', 'equation', 'equation', None)
    """
    if text.isalpha():
        return "letters"
    if text.isdecimal():
        return "digits"
    if not text[:1].isalpha():
        return "equation" if re.fullmatch(_EQUATION if "=" in text else _EXPRESSION, text) else None
    signs = (char for char in text if unicodedata.category(char)[0] not in "LM")
    return "letters" if text[-1] != "·" and all(sign in _INNER_SIGNS for sign in signs) else None


def is_word(text: str) -> bool:
    """Is this all letters, with any marks that go with them, or a number or an equation?"""
    return text.isalpha() or kind_of(text) is not None


def has_marks(text: str) -> bool:
    """Has this a mark or a jamo, which a tile for each code point would treat otherwise?"""
    chars = "" if text.isascii() else "".join(set(text))
    return bool(re.search(f"[{_JAMO}]", chars)) or any(
        unicodedata.category(char)[0] == "M" for char in chars
    )


def is_plain(text: str) -> bool:
    """Is each character a tile, and a letter of its own? That allows quicker ways."""
    return type(text) is str and text.isascii()


def tiles_of(word: str) -> Sequence[str]:
    """Return what a normalized word puts on each tile.

    >>> tiles_of("வணக்கம்"), tiles_of("col·le")
    (('வ', 'ண', 'க்', 'க', 'ம்'), ('c', 'o', 'l·', 'l', 'e'))
    """
    return word.tiles if isinstance(word, Word) else _graphemes(word)


def letters_of(word: str) -> Sequence[str]:
    """Return the letter that each tile counts as."""
    if type(word) is str and word.isascii():  # `is_plain`, without the cost of a call.
        return word
    return word.letters if isinstance(word, Word) else _graphemes(word.replace("ς", "σ"))


def count_letters(word: str) -> int:
    """Return the number of tiles that a normalized word fills."""
    return len(tiles_of(word))


def _graphemes(word: str) -> Sequence[str]:
    if word.isascii() or len(word) > _FAR_TOO_LONG or (max(word) < _FIRST_MARK and "·" not in word):
        return word
    return _splitter()(word)


@cache
def _splitter() -> Callable[[str], Sequence[str]]:
    import regex  # Only now, so that plain lists start sooner.

    tile = regex.compile(rf"[{_JAMO}]|\X·?")

    @lru_cache(MAX_WORDS)
    def split(word: str) -> Sequence[str]:
        return tuple(tile.findall(word))

    return split


def like(word: str, text: str) -> str:
    """Return a part of a word, or text made from it, in that word's alphabet."""
    return word.alphabet.marked(text) if isinstance(word, Word) else text


def joined(words: Sequence[str], joint: str = "+") -> str:
    """Join words, keeping their alphabet."""
    return like(words[0], joint.join(words)) if words else ""


def is_right_to_left(word: str) -> bool:
    """Does this word's first tile stand on the right, as in Hebrew and Arabic?"""
    return bool(word) and unicodedata.bidirectional(word[0]) in ("R", "AL")


def display(word: str) -> str:
    """Return the word in capitals, sparing a letter whose capital would read as another.

    >>> display("slate"), display("größe"), display("σοφος")
    ('SLATE', 'GRÖßE', 'ΣΟΦΟΣ')
    """
    if isinstance(word, Word) and word.alphabet.is_turkish:
        word = word.replace("i", "İ").replace("ı", "I")
    if word.isascii():
        return word.upper()
    capitals = ((char, char.upper()) for char in word.replace("ς", "σ"))
    return "".join(capital if normalize(capital) == char else char for char, capital in capitals)


def capitals_of(word: str) -> list[str]:
    """Return each tile as it is shown."""
    return [display(like(word, tile)) for tile in tiles_of(word)]
