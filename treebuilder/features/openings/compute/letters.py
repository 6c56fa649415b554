"""How often each letter occurs in a word list, and where."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise

from treebuilder.features.openings.result import Letter
from treebuilder.game.words import letters_of, like


def count(weights: Mapping[str, int], order: str = "words") -> list[Letter]:
    """Count the letters of these words. The highest by weight comes first, then the alphabet.

    >>> [(row.letter, row.words, row.doubles, row.repeats) for row in count({"eel": 1, "ewe": 1})]
    [('e', 2, 1, 2), ('l', 1, 0, 0), ('w', 1, 0, 0)]
    """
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
