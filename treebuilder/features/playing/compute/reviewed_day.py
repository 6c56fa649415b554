"""Finding a finished game's day in a history, so that its review knows only what came before."""

import datetime
from collections.abc import Sequence
from typing import NamedTuple

from treebuilder.errors import InputError
from treebuilder.features.history import FIRST_DAY
from treebuilder.game.history import RECENT_PUZZLES, Puzzle, is_ordered
from treebuilder.game.words import display


class Before(NamedTuple):
    """The puzzles before a game, the game's date if it is known, and how many were left out."""

    past: list[Puzzle]
    date: datetime.date | None
    left_out: int


def before(
    puzzles: Sequence[Puzzle], answer: str, date: datetime.date | None, number: int | None
) -> Before:
    """Cut a history at a game's date; else at its number; else at its answer, if that is recent."""
    is_dated = bool(puzzles and puzzles[0].date)
    if date and (other := _other_answer(puzzles, date, answer)):
        raise InputError(f"the history has {display(other)} on {date}, not {display(answer)}")
    if not date and is_dated and number is not None:
        date = _date_of_number(puzzles, number, answer)
    if date and is_dated:
        past = [puzzle for puzzle in puzzles if puzzle.date and puzzle.date < date]
        return Before(past, date, len(puzzles) - len(past))

    places = [place for place, puzzle in enumerate(puzzles) if puzzle.word == answer]
    if places and not is_ordered(puzzles):
        return Before([*puzzles[: places[0]], *puzzles[places[0] + 1 :]], date, 1)
    if date:
        number = (date - FIRST_DAY).days
    recent = [place for place in places if place >= len(puzzles) - RECENT_PUZZLES]
    if not (found := [place for place in places if place == number and not is_dated] or recent):
        return Before(list(puzzles), date, 0)
    date = date or puzzles[found[-1]].date
    if is_dated:
        return before(puzzles, answer, date, None)
    return Before(list(puzzles[: found[-1]]), date, len(puzzles) - found[-1])


def _date_of_number(puzzles: Sequence[Puzzle], number: int, answer: str) -> datetime.date | None:
    """Return the date of Wordle's puzzle, unless the history shows that it counts another way."""
    if number > (datetime.date.max - FIRST_DAY).days:
        return None
    date = FIRST_DAY + datetime.timedelta(days=number)
    if Puzzle(answer, date) in puzzles:
        return date
    is_elsewhere = any(puzzle.word == answer for puzzle in puzzles[-RECENT_PUZZLES:])
    is_too_early = all(puzzle.date and puzzle.date > date for puzzle in puzzles)
    return None if is_elsewhere or is_too_early or _other_answer(puzzles, date, answer) else date


def _other_answer(puzzles: Sequence[Puzzle], date: datetime.date, answer: str) -> str | None:
    words = [puzzle.word for puzzle in puzzles if puzzle.date == date]
    return words[0] if words and answer not in words else None
