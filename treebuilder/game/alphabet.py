"""How one game's writing differs from the usual: letters that count as the same, and Turkish I."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from treebuilder.errors import InputError
from treebuilder.game.words import (
    Word,
    composed,
    count_letters,
    has_marks,
    is_word,
    normalize,
    tiles_of,
)

ACCENTS = "accents"

# Those of Latin, Greek and Cyrillic, Hebrew's points and Arabic's. India's vowel signs are none.
_ACCENT = "[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0670]"
_TURKISH_SHARE = 0.1  # Of all kinds of I. An English dictionary may have an İstanbul.


@dataclass(frozen=True, kw_only=True)
class Alphabet:
    """What the words of one game's lists have in common.

    fold: the letters that count as the same, as `parse_fold` returns them.
    is_turkish: I is the capital of ı, and İ that of i.
    by_code_point: a mark has a tile of its own, and jamo are composed, as in format version 1.
    """

    fold: str = ""
    is_turkish: bool = False
    by_code_point: bool = False

    @classmethod
    def of(cls, words: Sequence[str]) -> "Alphabet":
        """Return the alphabet that these words carry, or else the one that they look to have."""
        carried = getattr(words[0], "alphabet", USUAL) if words else USUAL
        return replace(carried, is_turkish=carried.is_turkish or looks_turkish("".join(words)))

    def folding(self, fold: str | None) -> Self:
        """Return this alphabet with another fold, if one is given."""
        return self if fold is None else replace(self, fold=parse_fold(fold))

    def evening(self, words: Sequence[str]) -> Self:
        """Return this alphabet, but by code point if only that gives these words one length."""
        if not has_marks("".join(words)) or _are_even(words, self):
            return self
        other = replace(self, by_code_point=True)
        return other if _are_even(words, other) else self

    def word(self, text: str) -> str:
        """Return the normal spelling of what was typed.

        >>> Alphabet(is_turkish=True).word("KIRIK"), USUAL.word("KIRIK")
        ('kırık', 'kirik')
        """
        word = normalize(dotless(text) if self.is_turkish else text)
        return self.marked(composed(word, jamo=True) if self.by_code_point else word)

    def marked(self, text: str) -> str:
        """Return normalized text that carries this alphabet."""
        if self._is_usual:
            return text
        word = Word(text)
        word.alphabet = self
        return word

    def letter(self, tile: str) -> str:
        """Return the letter that a tile counts as.

        >>> [Alphabet(fold="accents,ñ=ñ").letter(tile) for tile in "ãçñς"]
        ['a', 'c', 'ñ', 'σ']
        """
        tile = tile.replace("ς", "σ")
        if tile not in self._same and self.fold.startswith(ACCENTS):
            tile = _unaccented(tile)
        return self._same.get(tile, tile)

    @cached_property
    def _is_usual(self) -> bool:
        return self == USUAL

    @cached_property
    def _same(self) -> dict[str, str]:
        return dict(rule.split("=") for rule in self.fold.split(",") if "=" in rule)


USUAL = Alphabet()


def _are_even(words: Sequence[str], alphabet: Alphabet) -> bool:
    length = count_letters(alphabet.word(words[0]))
    return all(count_letters(alphabet.word(word)) == length for word in words)


def looks_turkish(text: str) -> bool:
    """Has this the letters İ or ı, and not just in a stray name?"""
    if text.isascii():
        return False
    telling = sum(map(text.count, ("İ", "I\u0307", "i\u0307", "ı")))
    return telling > _TURKISH_SHARE * (text.count("I") + text.count("i"))


def dotless(text: str) -> str:
    """Put Turkish text's capital I in lower case, which `normalize` would give a dot."""
    if re.search(_ACCENT, text):  # It may be the dot of İ.
        return re.sub(f"I(?!{_ACCENT})", "ı", text)
    return text.replace("I", "ı")


def parse_fold(fold: str) -> str:
    """Return a fold in its one spelling: any `accents` first, then a rule for each letter.

    >>> parse_fold("ÃÁ=A, ç=c"), parse_fold("k=c,q=k,Accents")
    ('á=a,ã=a,ç=c', 'accents,k=c,q=c')
    """
    if not isinstance(fold, str):
        raise InputError(f"a fold is text, such as 'ãá=a,ç=c' or {ACCENTS!r}, not {fold!r:.40}")
    text = "=".join(map(str.strip, (dotless(fold) if looks_turkish(fold) else fold).split("=")))
    rules = [normalize(rule) for rule in re.findall(r"[^\s,;]+", text)]
    same: dict[str, str] = {}
    for rule in rules:
        if rule != ACCENTS:
            tiles, letter = _sides(rule)
            letter = same.get(letter, letter)
            merged = {same.get(tile, tile) for tile in tiles}
            same = {tile: letter if old in merged else old for tile, old in same.items()}
            same |= dict.fromkeys([*tiles, *merged], letter)
    if ACCENTS in rules:  # A letter keeps its accent only by a rule of its own, such as ñ=ñ.
        plain = {new: _unaccented(new) for new in same.values() if new not in same}
        plain = {new: same.get(bare, bare) for new, bare in plain.items()}
        same = {tile: plain.get(new, new) for tile, new in same.items()}
    return ",".join([ACCENTS] * (ACCENTS in rules) + [f"{a}={b}" for a, b in sorted(same.items())])


def _sides(rule: str) -> tuple[Sequence[str], str]:
    left, _, right = rule.replace("ς", "σ").partition("=")
    tiles, letter = tiles_of(left), tiles_of(right)
    if not tiles or len(letter) != 1 or not all(is_word(t.rstrip("·")) for t in [*tiles, right]):
        raise InputError(
            f"cannot fold {rule[:40]!r}: give letters, = and the one letter that they count as, "
            f"as in ãáâ=a,ç=c, or give {ACCENTS}"
        )
    return tiles, right


def _unaccented(tile: str) -> str:
    bare = re.sub(_ACCENT, "", unicodedata.normalize("NFD", tile))
    return unicodedata.normalize("NFC", bare) or tile
