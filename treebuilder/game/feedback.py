"""A guess with its colours, and the candidates that it leaves."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from treebuilder.game.patterns import GREY, feedback, starred
from treebuilder.game.words import display, is_plain, joined


class Feedback(NamedTuple):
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


Moves = tuple[Feedback, ...]


def describe(moves: Iterable[Feedback]) -> str:
    """Name a position by its moves."""
    return ", ".join(map(str, moves))


def candidates(answers: Iterable[str], moves: Sequence[Feedback]) -> list[str]:
    """Return the answers that fit every move."""
    left = list(answers)
    for move in moves:
        if is_plain(joined([move.word, *left], "")):
            # Which letters occur at all is far quicker to test than the colours.
            present = {letter for letter, tile in zip(*move, strict=True) if tile != GREY}
            for letter in set(move.word):
                occurs = letter in present
                left = [answer for answer in left if (letter in answer) is occurs]
        left = list(filter(move.fits, left))
    return left


def split(guess: str, answers: Iterable[str]) -> dict[str, list[str]]:
    """Group the answers into buckets by the pattern that they give this guess."""
    buckets: dict[str, list[str]] = {}
    for answer in answers:
        buckets.setdefault(feedback(guess, answer), []).append(answer)
    return buckets
