"""How often each letter occurs in a word list, and where."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from treebuilder.errors import InputError
from treebuilder.game.lists import WordLists
from treebuilder.game.words import letters_of, like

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
    weighted: if the words have weights, the same counts by weight.
    """

    letter: str
    words: int
    positions: tuple[int, ...]
    doubles: int
    repeats: int
    weighted: "Letter | None" = None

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


def weights_of(lists: WordLists, over: str) -> dict[str, int]:
    """Return the answers with their weights, or the guesses, which each count once."""
    return {word: lists.weight(word) if over == "answers" else 1 for word in words_of(lists, over)}


def count(weights: Mapping[str, int], order: str = "words") -> list[Letter]:
    """Count the letters of these words. The highest by weight comes first, then the alphabet.

    >>> [(row.letter, row.words, row.doubles, row.repeats) for row in count({"eel": 1, "ewe": 1})]
    [('e', 2, 1, 2), ('l', 1, 0, 0), ('w', 1, 0, 0)]
    """
    if order not in ORDERS:
        raise InputError(f"letters are sorted by one of {', '.join(ORDERS)}, not {order!r}")
    letters = _tallied(dict.fromkeys(weights, 1))
    if max(weights.values()) > 1:
        pairs = zip(letters, _tallied(weights), strict=True)
        letters = [replace(row, weighted=weighted) for row, weighted in pairs]
    if order == "letter":
        return letters
    return sorted(letters, key=lambda row: -getattr(row.weighted or row, order))


def _tallied(weights: Mapping[str, int]) -> list[Letter]:
    places: Counter[tuple[str, int]] = Counter()
    holders, doubles, repeats = (Counter[str]() for _ in range(3))
    for word, weight in weights.items():
        letters = letters_of(word)
        for place, letter in enumerate(letters):
            places[letter, place] += weight
        for letter in set(letters):
            holders[letter] += weight
            repeats[letter] += weight * (letters.count(letter) > 1)
        for letter in {one for one, other in pairwise(letters) if one == other}:
            doubles[letter] += weight
    return [
        Letter(
            letter=like(word, letter),
            words=holders[letter],
            positions=tuple(places[letter, place] for place in range(len(letters))),
            doubles=doubles[letter],
            repeats=repeats[letter],
        )
        for letter in sorted(holders)
    ]
