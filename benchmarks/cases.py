"""The suite."""

from typing import NamedTuple

from treebuilder import word_lists
from treebuilder.game.rules import MODES, Mode


class Case(NamedTuple):
    words: str
    opener: str
    mode: Mode = "normal"
    objective: str = "average"
    is_weighted: bool = False

    def __str__(self) -> str:
        return f"`{self.words}` {self.opener.upper()}{', hard' if self.mode == 'hard' else ''}"


def favouring_original() -> dict[str, int]:
    """Return weights for the `nyt` answers: 8 for an `original` answer, and 1 for the others."""
    original = set(word_lists("original").answers)
    return {word: 8 if word in original else 1 for word in word_lists().answers}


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
    Case("nyt", "tarse", "hard"),
    Case("nyt", "least", "hard"),
)

# Long enough for threads to matter.
LONG = (
    Case("original", "audio"),
    Case("nyt", "adieu"),
    Case("nyt", "audio"),
    Case("nyt", "tarse", "hard"),
    Case("nyt", "slate", "hard"),
)

WEIGHTED_TOTALS = {"slate": 66_511, "tarse": 66_362}

# The peer has no such objectives.
OTHER_OBJECTIVES = tuple(
    Case(words, "slate", mode, objective)
    for objective in ("entropy", "win3")
    for words in ("original", "nyt2022", "nyt")
    for mode in MODES[:2]
)
