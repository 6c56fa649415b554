"""Moves, and the positions that they lead to."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from treebuilder.errors import InputError
from treebuilder.game.patterns import feedback, parse_pattern, starred
from treebuilder.game.words import display, normalize


class Move(NamedTuple):
    """A guess and the pattern it earned."""

    word: str
    pattern: str

    def __str__(self) -> str:
        return f"{display(self.word)} {starred(self.pattern)}"

    @property
    def spelt(self) -> str:
        """The move as `parse_move` reads it."""
        return f"{self.word}:{self.pattern}"

    def fits(self, word: str) -> bool:
        """Would this move have earned its pattern, had `word` been the answer?"""
        return feedback(self.word, word) == self.pattern


def parse_move(text: str) -> Move:
    """Read `word:pattern`.

    >>> parse_move("Trace:.y..y")
    Move(word='trace', pattern='BYBBY')
    """
    word, colon, colours = text.partition(":")
    if not colon:
        raise InputError(f"the move {text!r} needs its colours, as in slate:..y.g")
    move = Move(normalize(word.strip()), parse_pattern(colours))
    if len(move.word) != len(move.pattern):
        raise InputError(
            f"the move {text!r} has {len(move.word)} letters but {len(move.pattern)} colours"
        )
    return move


def describe(moves: Iterable[Move]) -> str:
    """Name a position by its moves."""
    return ", ".join(map(str, moves))


def candidates(answers: Iterable[str], moves: Sequence[Move]) -> list[str]:
    """Return the answers that fit every move."""
    return [answer for answer in answers if all(move.fits(answer) for move in moves)]


def split(guess: str, answers: Iterable[str]) -> dict[str, list[str]]:
    """Group the answers into buckets by the pattern that they give this guess."""
    buckets: dict[str, list[str]] = {}
    for answer in answers:
        buckets.setdefault(feedback(guess, answer), []).append(answer)
    return buckets
