"""What a strategy may play."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from treebuilder.errors import InputError
from treebuilder.game.feedback import Feedback, describe
from treebuilder.game.patterns import GREEN, GREY
from treebuilder.game.words import display, letters_of, like, normalize

Mode = Literal["normal", "hard", "strict"]
Pool = Literal["all", "answers", "candidates", "familiar", "inoffensive"]
MODES: tuple[Mode, ...] = get_args(Mode)
POOLS: tuple[Pool, ...] = get_args(Pool)
POLITE_POOLS: tuple[Pool, ...] = ("familiar", "inoffensive")  # They hold offensive words back.

MAX_DEPTH = 64


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The rules that a tree is built under.

    mode: in "hard", greens stay and each letter is reused as often as it was coloured;
        in "strict", a guess fits all the feedback so far.
    pool: where guesses after the fixed words come from.
    max_guesses: a game that needs more is lost, but is still played to its end.
    banned: words that are played only while they could be the answer.
    free_guess: the number of the one guess, if any, that the mode does not bind.
    """

    mode: Mode = "normal"
    pool: Pool = "all"
    max_guesses: int = 6
    banned: frozenset[str] = frozenset()
    free_guess: int | None = None

    def __post_init__(self) -> None:
        for name, value, choices in ("mode", self.mode, MODES), ("pool", self.pool, POOLS):
            if value not in choices:
                raise InputError(f"the {name} must be one of {', '.join(choices)}, not {value!r}")
        if type(self.max_guesses) is not int or not 1 <= self.max_guesses <= MAX_DEPTH:
            raise InputError(
                f"the guess limit must be from 1 to {MAX_DEPTH}, not {self.max_guesses!r}"
            )
        object.__setattr__(self, "banned", frozenset(map(normalize, self.banned)))
        if self.free_guess is not None:
            self._check_free_guess(self.free_guess)

    def _check_free_guess(self, number: int) -> None:
        if type(number) is not int or not 1 <= number <= MAX_DEPTH:
            raise InputError(f"the free guess must be from 1 to {MAX_DEPTH}, not {number!r}")
        if self.mode == "normal":
            raise InputError("a free guess needs hard or strict mode: in normal mode all are free")

    def breach(self, moves: Sequence[Feedback], guess: str) -> str | None:
        """Say why the mode forbids this as the next guess, or return None if it is legal."""
        return None if len(moves) + 1 == self.free_guess else breach(self.mode, moves, guess)

    def check(self, moves: Sequence[Feedback], guess: str) -> None:
        """Refuse a next guess that the mode forbids."""
        if reason := self.breach(moves, guess):
            raise InputError(
                f"{self.mode} mode forbids {display(guess)} after {describe(moves)}: {reason}"
            )


def breach(mode: Mode, moves: Iterable[Feedback], guess: str) -> str | None:
    """Say why the mode forbids this guess after these moves, or return None if it is legal.

    >>> breach("hard", [Feedback("llama", "YYBBB")], "hotel")
    'it must contain L 2 times'
    >>> breach("hard", [Feedback("llama", "YYBBB")], "spill")
    """
    for move in moves:
        if mode == "strict" and not move.fits(guess):
            return f"it does not fit {move}"
        if mode == "hard" and (reason := _unused_hint(move, guess)):
            return reason
    return None


def _unused_hint(move: Feedback, guess: str) -> str | None:
    tiles, letters = list(zip(letters_of(move.word), move.pattern, strict=True)), letters_of(guess)
    for place, (letter, tile) in enumerate(tiles):
        if tile == GREEN and letters[place] != letter:
            return f"letter {place + 1} must be {display(like(guess, letter))}"
    for letter, copies in Counter(letter for letter, tile in tiles if tile != GREY).items():
        if letters.count(letter) < copies:
            times = f" {copies} times" if copies > 1 else ""
            return f"it must contain {display(like(guess, letter))}{times}"
    return None
