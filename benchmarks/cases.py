"""The suite."""

from typing import NamedTuple

from treebuilder.game.rules import Mode


class Case(NamedTuple):
    words: str
    opener: str
    mode: Mode = "normal"

    def __str__(self) -> str:
        return f"`{self.words}` {self.opener.upper()}{', hard' if self.mode == 'hard' else ''}"


SUITE = (
    Case("original", "salet"),
    Case("original", "slate"),
    Case("original", "raise"),
    Case("original", "adieu"),
    Case("original", "audio"),
    Case("nyt", "tarse"),
    Case("nyt", "slate"),
    Case("original", "salet", "hard"),
    Case("original", "crane", "hard"),
)
