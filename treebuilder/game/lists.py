"""The answers and guesses of a game: built in, or the user's own."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache, cached_property
from pathlib import Path

from treebuilder.errors import InputError
from treebuilder.game.weights import checked_weights, whole_numbers
from treebuilder.game.words import MAX_LENGTH, MAX_WORDS, MIN_LENGTH, display, is_word, normalize

BUILT_IN = ("nyt", "original", "nyt2022")
LIST_NAMES = (*BUILT_IN, "all")  # The last is made from the first, so no file needs to name it.
DEFAULT_LISTS = "nyt"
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
    """

    name: str
    answers: tuple[str, ...] = field(repr=False)
    guesses: tuple[str, ...] = field(repr=False)
    excluded: tuple[str, ...] = field(repr=False)
    weights: Mapping[str, int] | None = field(repr=False, hash=False)

    def __init__(
        self,
        answers: Iterable[str],
        guesses: Iterable[str] = (),
        *,
        excluded: Iterable[str] = (),
        name: str = "custom",
        weights: Mapping[str, float] | None = None,
    ) -> None:
        listed = set(map(normalize, answers))
        given = None if weights is None else checked_weights(weights)
        impossible = [word for word, weight in (given or {}).items() if not weight]
        dropped = listed.intersection([*map(normalize, excluded), *impossible])
        object.__setattr__(self, "name", name)
        object.__setattr__(self, "answers", tuple(sorted(listed - dropped)))
        playable = dict.fromkeys([*map(normalize, guesses), *listed])  # Quick to sort, if in order.
        object.__setattr__(self, "guesses", tuple(sorted(playable)))
        object.__setattr__(self, "excluded", tuple(sorted(dropped)))
        self._check()
        object.__setattr__(self, "weights", given and self._whole_weights(given))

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
        if set(map(len, self.guesses)) == {length} and "".join(self.guesses).isalpha():
            return
        for word in self.guesses:
            if len(word) != length or not is_word(word):
                raise InputError(f"{word[:40]!r} is not a word of {length} letters")

    @property
    def length(self) -> int:
        """The letters in a word."""
        return len(self.answers[0])

    def weight(self, word: str) -> int:
        """Return how many games an answer counts for. Any other word counts for one."""
        return self.weights.get(word, 1) if self.weights else 1

    def __contains__(self, word: object) -> bool:
        """May this word be played?"""
        return word in self._playable

    @cached_property
    def _playable(self) -> frozenset[str]:
        return frozenset(self.guesses)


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
    """Return the SHA-256 of the words, sorted, one a line, in UTF-8."""
    return hashlib.sha256("".join(f"{word}\n" for word in sorted(words)).encode()).hexdigest()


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
