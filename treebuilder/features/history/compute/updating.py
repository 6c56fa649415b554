"""Keeping a file of past answers up to date."""

import datetime
import os
from bisect import insort
from collections.abc import Callable, Sequence
from itertools import count
from pathlib import Path

from treebuilder.errors import InputError
from treebuilder.features.history.compute.feed import fetch
from treebuilder.files import StrPath, check_writable, read_text, remark, write_bytes
from treebuilder.game.history import FIRST_DAY, Day, Puzzle
from treebuilder.game.lists import BUILT_IN_LENGTH
from treebuilder.reading.histories import date_of, read_history

_ONE_DAY = datetime.timedelta(days=1)
_LONGEST_GAP = datetime.timedelta(days=30)
_DAYS_NAMED = 10
_LAST_TIME_ZONE = datetime.timezone(datetime.timedelta(hours=-12))


def update(
    path: StrPath,
    source: str,
    until: Day | None,
    pause: float,
    progress: Callable[[Puzzle], None] | None,
) -> list[Puzzle]:
    """Fetch the days that the file lacks, saving each as it arrives.

    A file that begins within 30 days of the game's first is filled from that day. After the file's
    last day, 30 in a row with no puzzle are an error.
    """
    _check_source(source)
    if not 0 <= pause <= 3600:
        raise InputError(f"the pause must be from 0 to 3,600 seconds, not {pause}")
    asked = None if until is None else date_of(until)
    last = last_day(asked, datetime.datetime.now().astimezone())
    if (ending := Path(path).suffix.lower()) in (".json", ".xlsx"):
        raise InputError(f"cannot write {path}: a history is saved as CSV, so not as {ending}")
    check_writable(path)
    puzzles = read_history(path, BUILT_IN_LENGTH) if os.path.exists(path) else []
    if asked is not None and last < asked:
        remark(path, f"stopping at {last}, so that no puzzle still in play is spoiled")

    held = {puzzle.date for puzzle in puzzles if puzzle.date}
    if puzzles and not held:
        raise InputError(f"{path} has no dates, so there is no telling where to resume")

    latest, missing = max(held, default=FIRST_DAY - _ONE_DAY), []
    at_first = len(puzzles)
    for day, puzzle in fetch(source, _days_lacking(held, last), pause):
        if puzzle is None:
            if day - latest >= _LONGEST_GAP:
                raise InputError(f"{source} has no puzzle from {latest + _ONE_DAY} to {day}")
            missing.append(day)
            continue
        if len(puzzles) == at_first:
            _keep_own_layout(path, puzzles)
        latest = max(latest, day)
        insort(puzzles, puzzle, key=lambda each: str(each.date))
        write_bytes(path, _csv(puzzles).encode())
        if progress is not None:
            progress(puzzle)
    if not puzzles:
        raise InputError(f"{source} has no puzzle up to {last}; the first was on {FIRST_DAY}")
    if missing:
        named, more = ", ".join(map(str, missing[:_DAYS_NAMED])), len(missing[_DAYS_NAMED:])
        named += f" and {more:,} more" * bool(more)
        remark(path, f"the source has no puzzle for {named}; the next run will ask again")
    return puzzles


def last_day(asked: datetime.date | None, now: datetime.datetime) -> datetime.date:
    """Return the last day that may be fetched.

    A puzzle changes at each player's own midnight, and a computer's clock may be set to a zone
    ahead of its user's. So the clock is trusted only to allow a day that the user names.
    """
    if asked is not None and asked < now.date():
        return asked
    return now.astimezone(_LAST_TIME_ZONE).date() - _ONE_DAY


def _check_source(source: str) -> None:
    if not source.lower().startswith(("http://", "https://")):
        raise InputError(f"the source must be an http:// or https:// address, not {source!r}")


def _days_lacking(held: set[datetime.date], last: datetime.date) -> list[datetime.date]:
    """Return the days that a file lacks from its first on, or from the game's first on."""
    first = min(held, default=FIRST_DAY)
    if first < FIRST_DAY + _LONGEST_GAP:  # An earlier run may have missed the very first days.
        first = FIRST_DAY
    days = (first + number * _ONE_DAY for number in range((last - first).days + 1))
    return [day for day in days if day not in held]


def _keep_own_layout(path: StrPath, puzzles: Sequence[Puzzle]) -> None:
    """Copy a file that holds more than would be written back, such as a column of notes."""
    if not os.path.exists(path) or read_text(path).strip() in ("", _csv(puzzles).strip()):
        return
    names = (f"{os.fspath(path)}.{number}.bak" for number in count(1))
    copy = next(name for name in names if not os.path.lexists(name))
    write_bytes(copy, Path(path).read_bytes())
    remark(path, f"it is rewritten as date,word; the file as it was is now {copy}")


def _csv(puzzles: Sequence[Puzzle]) -> str:
    return "date,word\n" + "".join(f"{date},{word}\n" for word, date in puzzles)
