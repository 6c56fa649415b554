"""What is known of English words: how common each is, and which give offence.

It covers only the words of the built-in lists. data/README.md says how it was made.
"""

from collections.abc import Iterator, Mapping
from functools import cache

from treebuilder.game.lists import WordLists, shipped_lines

FAMILIAR_SIZE = 50
_UNGRADED = 100  # Above any size.


@cache
def sizes() -> Mapping[str, int]:
    """Return the smallest SCOWL size that holds each word: 10 for the commonest, up to 60.

    >>> sizes()["house"], sizes()["douse"], "mpret" in sizes()
    (10, 35, False)
    """
    return {fields[0]: int(fields[1]) for fields in _graded()}


@cache
def familiar() -> frozenset[str]:
    """Return the everyday words that give no offence. An answer need not be among them."""
    return _presentable() - {word for word, size in sizes().items() if size > FAMILIAR_SIZE}


@cache
def plausible_answers() -> frozenset[str]:
    """Return the words that an editor might choose, whether or not a list of answers has them."""
    return _presentable() - inflected()


@cache
def offensive() -> frozenset[str]:
    """Return the slurs and obscenities."""
    return frozenset(shipped_lines("offensive"))


def has_built_in_guesses(lists: WordLists) -> bool:
    """Are the guesses those of a built-in list, with at most the answers added?"""
    others = set(lists.guesses).difference(lists.answers, lists.excluded)
    return others <= _guesses("nyt") and _guesses("original").issubset(lists.guesses)


def is_foreign(lists: WordLists) -> bool:
    """Are these lists of another language or length, where an English word is there by chance?"""
    words = [word for word in lists.answers if word.isalpha()]
    known = len(_guesses("nyt").intersection(words))
    return bool(words) and 2 * known <= len(words) and not has_built_in_guesses(lists)


def by_preference(lists: WordLists) -> list[str]:
    """Return the guesses in the order that settles ties.

    Answers and everyday words come first, the commonest leading, and offensive words last. Among
    words that are alike in that: answers, excluded answers, the rest; then the alphabet.
    """
    listed, size = lists.answers + lists.excluded, sizes()
    known = familiar().union(listed)
    ranks = dict.fromkeys(listed + lists.guesses, 2 * _UNGRADED)
    ranks.update(dict.fromkeys(listed, _UNGRADED))
    for word, grade in size.items():
        if word in ranks:
            ranks[word] = grade if word in known else grade + _UNGRADED
    ranks.update(dict.fromkeys(offensive() & ranks.keys(), 3 * _UNGRADED))
    return sorted(ranks, key=ranks.__getitem__)


@cache
def inflected() -> frozenset[str]:
    """Return the words with a size that are another word with -s or -ed, as CAKES and BAKED are."""
    return frozenset(word for word, _, *marks in _graded() if "inflected" in marks)


@cache
def _guesses(name: str) -> frozenset[str]:
    return frozenset(shipped_lines(f"{name}-guesses"))


def _presentable() -> frozenset[str]:
    return frozenset(sizes()).difference(shipped_lines("obscure"), offensive())


def _graded() -> Iterator[list[str]]:
    return map(str.split, shipped_lines("scowl"))
