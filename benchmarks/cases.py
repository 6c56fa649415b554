"""The suite."""

from typing import NamedTuple

from treebuilder.game.rules import MODES, Mode


class Case(NamedTuple):
    words: str
    opener: str
    mode: Mode = "normal"
    objective: str = "average"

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

# Long enough for threads to matter.
LONG = (
    Case("original", "audio"),
    Case("nyt", "adieu"),
    Case("nyt", "audio"),
    Case("nyt", "tarse", "hard"),
    Case("nyt", "slate", "hard"),
)

# The peer has no such objectives.
OTHER_OBJECTIVES = tuple(
    Case(words, "slate", mode, objective)
    for objective in ("entropy", "win3")
    for words in ("original", "nyt2022", "nyt")
    for mode in MODES[:2]
)
