"""A guess with its colours, and the candidates that it leaves."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from treebuilder.game.patterns import GREY, feedback, starred
from treebuilder.game.words import display, letters_of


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


def describe(moves: Iterable[Feedback]) -> str:
    """Name a position by its moves."""
    return ", ".join(map(str, moves))


def candidates(answers: Iterable[str], moves: Sequence[Feedback]) -> list[str]:
    """Return the answers that fit every move."""
    left = list(answers)
    for move in moves:
        # Which letters occur at all is far quicker to test than the colours.
        spelt = [(answer, letters_of(answer)) for answer in left]
        tiles = list(zip(letters_of(move.word), move.pattern, strict=True))
        present = {letter for letter, tile in tiles if tile != GREY}
        for letter in dict(tiles):
            occurs = letter in present
            spelt = [pair for pair in spelt if (letter in pair[1]) is occurs]
        left = [answer for answer, _ in spelt if move.fits(answer)]
    return left


def split(guess: str, answers: Iterable[str]) -> dict[str, list[str]]:
    """Group the answers into buckets by the pattern that they give this guess."""
    buckets: dict[str, list[str]] = {}
    for answer in answers:
        buckets.setdefault(feedback(guess, answer), []).append(answer)
    return buckets
