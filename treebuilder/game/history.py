"""Past puzzles."""

import datetime
from typing import NamedTuple


class Puzzle(NamedTuple):
    """One day's answer. A history lists these oldest first, and dates all of them or none."""

    word: str
    date: datetime.date | None = None
