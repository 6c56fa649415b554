"""How often each letter occurs in a word list, and where."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from treebuilder.errors import InputError
from treebuilder.game.lists import WordLists

Over = Literal["answers", "guesses"]
OVER = ("answers", "guesses")
ORDERS = ("words", "occurrences", "first", "last", "doubles", "repeats", "letter")


@dataclass(frozen=True, kw_only=True)
class Letter:
    """One letter's counts.

    words: the words that contain it.
    positions: the words that have it in each place.
    doubles: the words that have it twice in a row.
    repeats: the words that have it more than once, anywhere.
    """

    letter: str
    words: int
    positions: tuple[int, ...]
    doubles: int
    repeats: int

    @property
    def occurrences(self) -> int:
        """Its copies in all the words."""
        return sum(self.positions)

    @property
    def first(self) -> int:
        """The words that begin with it."""
        return self.positions[0]

    @property
    def last(self) -> int:
        """The words that end with it."""
        return self.positions[-1]


def words_of(lists: WordLists, over: str) -> tuple[str, ...]:
    """Return the answers or the guesses."""
    if over not in OVER:
        raise InputError(f"words are counted over {' or '.join(OVER)}, not {over!r}")
    return lists.answers if over == "answers" else lists.guesses


def count(words: tuple[str, ...], order: str = "words") -> list[Letter]:
    """Count the letters that occur. The highest count comes first; ties go by the alphabet.

    >>> [(row.letter, row.words, row.doubles, row.repeats) for row in count(("eel", "ewe"))]
    [('e', 2, 1, 2), ('l', 1, 0, 0), ('w', 1, 0, 0)]
    """
    if order not in ORDERS:
        raise InputError(f"letters are sorted by one of {', '.join(ORDERS)}, not {order!r}")
    places = [Counter(column) for column in zip(*words, strict=True)]
    holders = Counter(letter for word in words for letter in set(word))
    doubles = Counter(a for word in words for a in {a for a, b in pairwise(word) if a == b})
    repeats = Counter(a for word in words for a in set(word) if word.count(a) > 1)
    letters = [
        Letter(
            letter=letter,
            words=holders[letter],
            positions=tuple(place[letter] for place in places),
            doubles=doubles[letter],
            repeats=repeats[letter],
        )
        for letter in sorted(holders)
    ]
    return letters if order == "letter" else sorted(letters, key=lambda row: -getattr(row, order))
