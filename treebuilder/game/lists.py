"""The answers and guesses of a game: built in, or the user's own."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cache, cached_property
from operator import eq
from pathlib import Path

from treebuilder.checking import checked
from treebuilder.errors import InputError
from treebuilder.game.alphabet import USUAL, Alphabet
from treebuilder.game.weights import (
    MAX_TOTAL_WEIGHT,
    Rounded,
    checked_weights,
    in_proportion,
    rounded,
    whole_numbers,
)
from treebuilder.game.words import (
    MAX_LENGTH,
    MAX_WORDS,
    MIN_LENGTH,
    count_letters,
    display,
    is_word,
    kind_of,
    letters_of,
    normalize,
    tiles_of,
    usual_width,
)

BUILT_IN = ("nyt", "original", "nyt2022")
LIST_NAMES = (*BUILT_IN, "all")  # The last is made from the first, so no file needs to name it.
DEFAULT_LISTS = "nyt"
OWN_LISTS = "the file's own"  # The name of those that a tree file implies, if no others fit it.
BUILT_IN_LENGTH = 5

_DROPPED_IN_2022 = frozenset({"agora", "fibre", "lynch", "pupal", "slave", "wench"})


@dataclass(frozen=True, init=False)
class WordLists:
    """Sorted, normalized words of one length.

    answers: the words that can be the secret.
    guesses: the words that may be played, always including the answers.
    excluded: former answers. They stay playable, also when the pool is "answers".
    weights: how likely each answer is, as whole numbers; None if all are equally likely. Every
        answer must be given one, and one that is given zero is excluded.
    fold: letters that count as the same, as in "ãáâ=a,ç=c" or "accents". Words that differ only
        in those become one, and their weights add up.
    """

    name: str
    answers: tuple[str, ...] = field(repr=False)
    guesses: tuple[str, ...] = field(repr=False)
    excluded: tuple[str, ...] = field(repr=False)
    weights: Mapping[str, int] | None = field(repr=False, hash=False)
    alphabet: Alphabet = field(init=False, repr=False)
    _spellings: Mapping[Sequence[str], str] = field(init=False, repr=False, compare=False)

    @checked
    def __init__(
        self,
        answers: Iterable[str],
        guesses: Iterable[str] = (),
        *,
        excluded: Iterable[str] = (),
        name: str = "custom",
        weights: Mapping[str, float] | None = None,
        fold: str | None = None,
    ) -> None:
        answers, guesses = list(answers), list(guesses)
        alphabet = Alphabet.of(answers + guesses).folding(fold).evening(answers + guesses)
        object.__setattr__(self, "alphabet", alphabet)
        spell = normalize if alphabet == USUAL else alphabet.word
        listed, playable = set(map(spell, answers)), list(map(spell, guesses))
        object.__setattr__(
            self, "_spellings", _spellings(listed, playable) if alphabet.fold else {}
        )
        if alphabet.fold:
            listed, playable = set(map(self._spelt, listed)), list(map(self._spelt, playable))
        given = None if weights is None else self._added_up(checked_weights(weights, spell))
        impossible = [word for word, weight in (given or {}).items() if not weight]
        dropped = listed.intersection(map(self._spelt, [*excluded, *impossible]))
        object.__setattr__(self, "name", name)
        object.__setattr__(self, "answers", tuple(sorted(listed - dropped)))
        playable += listed  # Quick to sort, if in order.
        object.__setattr__(self, "guesses", tuple(sorted(dict.fromkeys(playable))))
        object.__setattr__(self, "excluded", tuple(sorted(dropped)))
        self._check()
        whole = given and self._whole_weights(given)
        if isinstance(weights, Rounded):
            given = self._added_up(checked_weights(weights.exact, spell))
        object.__setattr__(self, "weights", whole and given and rounded(whole, given))

    def _added_up(self, given: dict[str, Decimal]) -> dict[str, Decimal]:
        sums: dict[str, Decimal] = {}
        for spelt, weight in given.items():
            word = self._spellings.get(letters_of(spelt), spelt)
            sums[word] = sums[word] + weight if word in sums else weight
        return sums

    def _whole_weights(self, given: Mapping[str, Decimal]) -> dict[str, int] | None:
        if missing := [word for word in self.answers if word not in given]:
            raise InputError(
                f"every answer needs a weight, but {len(missing):,} of them "
                f"{'has' if len(missing) == 1 else 'have'} none: "
                f"{', '.join(map(display, missing[:5]))}{', ...' * (len(missing) > 5)}"
            )
        whole = whole_numbers([given[word] for word in self.answers])
        return dict(zip(self.answers, whole, strict=True)) if len(set(whole)) > 1 else None

    def _check(self) -> None:
        if not self.answers:
            raise InputError(
                "every answer is excluded" if self.excluded else "there are no answers"
            )
        if len(self.guesses) > MAX_WORDS:
            raise InputError(f"{len(self.guesses):,} words are over the limit of {MAX_WORDS:,}")
        length = self.length
        check_length(length)
        text = "".join(self.guesses)
        if set(map(len, self.guesses)) == {length} and text.isascii() and text.isalpha():
            return
        for word in self.guesses:
            if count_letters(word) != length or not is_word(word):
                raise InputError(f"{word[:40]!r} is not a word of {length} letters")

    @property
    def length(self) -> int:
        """The letters in a word."""
        return count_letters(self.answers[0])

    @property
    def fold(self) -> str | None:
        """The letters that count as the same, if any do."""
        return self.alphabet.fold or None

    def word(self, typed: str) -> str:
        """Return a word as these lists spell it, whatever its case, width or folded letters."""
        if not isinstance(typed, str):
            raise InputError(f"a word must be text, not {typed!r:.40}")
        word = self._spelt(typed)
        return word if word.isascii() or word in self else self._spelt(usual_width(typed))

    def _spelt(self, typed: str) -> str:
        word = self.alphabet.word(typed.strip())
        return self._spellings.get(letters_of(word), word) if self._spellings else word

    def weight(self, word: str) -> int:
        """Return how many games an answer counts for. Any other word counts for one."""
        return self.weights.get(word, 1) if self.weights else 1

    def __contains__(self, word: object) -> bool:
        """May this word be played?"""
        return word in self._playable

    @cached_property
    def _playable(self) -> frozenset[str]:
        return frozenset(self.guesses)


def _spellings(answers: Iterable[str], guesses: Iterable[str]) -> dict[Sequence[str], str]:
    """Choose among the words with the same letters: an answer, and the one with most accents."""

    def plainness(word: str) -> tuple[int, str]:
        return sum(map(eq, tiles_of(word), letters_of(word))), word

    best_first = sorted(answers, key=plainness) + sorted(guesses, key=plainness)
    return {letters_of(word): word for word in reversed(best_first)}


def weighed_for(lists: WordLists, candidates: Iterable[str]) -> WordLists:
    """Return the lists with weights made whole for these candidates alone, if that is more exact.

    Rounding for the whole list can make all the unlikely answers of a position weigh the same.
    The answers that are ruled out then weigh one each, so that a file can hold the weights.
    """
    if not isinstance(weights := lists.weights, Rounded):
        return lists
    left = {word: weights[word] for word in candidates if word in weights}
    if len(left) == len(weights) or in_proportion(left, weights.exact):
        return lists
    limit = MAX_TOTAL_WEIGHT - len(weights) + len(left)
    whole = whole_numbers([weights.exact[word] for word in left], limit)
    afresh = dict.fromkeys(weights, 1) | dict(zip(left, whole, strict=True))
    weighed = copy(lists)
    object.__setattr__(weighed, "weights", rounded(afresh, weights.exact))
    return weighed


def with_answer(lists: WordLists, answer: str) -> WordLists:
    """Add an answer, as likely as the least likely."""
    excluded = set(lists.excluded) - {answer}
    answers = [*lists.answers, *excluded, answer]
    exact = getattr(lists.weights, "exact", lists.weights)
    weights = exact and {**exact, answer: min(exact[word] for word in lists.answers)}
    return WordLists(answers, lists.guesses, excluded=excluded, name=lists.name, weights=weights)


def respelt(lists: WordLists, alphabet: Alphabet) -> WordLists:
    """Return the same lists in another alphabet."""
    if alphabet == lists.alphabet:
        return lists
    answers = [alphabet.marked(str(word)) for word in lists.answers + lists.excluded]
    return WordLists(
        answers, lists.guesses, excluded=lists.excluded, name=lists.name, weights=lists.weights
    )


def by_code_point(lists: WordLists) -> WordLists:
    """Return the same lists with a tile for each code point, as format version 1 has them."""
    return respelt(lists, replace(lists.alphabet, by_code_point=True))


def folded(lists: WordLists, fold: str | None) -> WordLists:
    """Return the same lists with another fold, if one is given."""
    return respelt(lists, lists.alphabet.folding(fold))


def has_long_tiles(lists: WordLists) -> bool:
    """Would a reader that composes a word, and gives each code point a tile, find other tiles?"""
    text = " ".join(lists.guesses)
    return len(unicodedata.normalize("NFC", text)) + 1 != len(lists.guesses) * (lists.length + 1)


@cache
def built_in(name: str) -> WordLists:
    """Return one of the lists that ship with the program."""
    if name not in LIST_NAMES:
        raise InputError(f"the built-in lists are {', '.join(LIST_NAMES)}, not {name!r}")
    if name == "all":
        return WordLists(shipped_lines("nyt-guesses"), name=name)
    if name == "nyt2022":
        answers = set(shipped_lines("original-answers")) - _DROPPED_IN_2022
        return WordLists(answers, shipped_lines("nyt-guesses"), name=name)
    return WordLists(shipped_lines(f"{name}-answers"), shipped_lines(f"{name}-guesses"), name=name)


def checksum(words: Iterable[str]) -> str:
    """Return the SHA-256 of the words, sorted, one a line, in UTF-8, with σ for ς."""
    text = "".join(f"{word}\n" for word in sorted(words))
    return hashlib.sha256(text.replace("ς", "σ").encode()).hexdigest()


def check_length(length: int, *, with_built_in: bool = False) -> None:
    if type(length) is not int or not MIN_LENGTH <= length <= MAX_LENGTH:
        raise InputError(f"words must have {MIN_LENGTH} to {MAX_LENGTH} letters, not {length!r}")
    if with_built_in and length != BUILT_IN_LENGTH:
        raise InputError(
            f"the built-in lists have only words of {BUILT_IN_LENGTH} letters; "
            f"for {length}, give a dictionary with --answers, and no --words"
        )


def shipped_lines(stem: str) -> list[str]:
    """Return the lines of a file in data/."""
    package = Path(__file__).parents[1]
    # A wheel holds data/ inside the package; a checkout holds it alongside.
    folder = package / "data" if (package / "data").is_dir() else package.parent / "data"
    return (folder / f"{stem}.txt").read_text(encoding="utf-8").splitlines()


def split_opening(opening: str | Iterable[str], lists: WordLists | None = None) -> tuple[str, ...]:
    """Return the words of an opener, or of fixed words, as the lists spell them.

    Only their length tells the + in an expression from the + between two.

    >>> split_opening("Arise + touch"), split_opening(["arise", "touch"])
    (('arise', 'touch'), ('arise', 'touch'))
    >>> split_opening("9+8=17+4*7=28")
    ('9+8=17', '4*7=28')
    >>> split_opening("2*30+8")
    ('2*30+8',)
    """
    items = [opening] if isinstance(opening, str) else opening
    parts = list(items) if isinstance(items, Iterable) else []
    if not parts or not all(isinstance(part, str) for part in parts):
        raise InputError(f"an opening is a word or a list of words, not {opening!r:.40}")
    words: list[str] = []
    for part in parts:
        if "=" in part:
            words += re.findall(r"([^=]+=[^+]*|.+)\+?", part)
        elif part.strip() and kind_of(lists.answers[0] if lists else part) == "equation":
            length = lists.length if lists else MAX_LENGTH
            words += re.findall(rf"(.{{{length}}}(?=\+)|.+)\+?", "".join(part.split()))
        else:
            words += re.split("[+＋]", part)
    return tuple((lists.word if lists else normalize)(word.strip()) for word in words)
