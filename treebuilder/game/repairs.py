"""Finding the slip when no word fits the moves that a player reports."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from treebuilder.game.feedback import Feedback
from treebuilder.game.lists import WordLists
from treebuilder.game.patterns import feedback, is_win, starred
from treebuilder.game.words import display, letters_of


class Repair(NamedTuple):
    """Other colours for one row, and how many listed answers and words in all would then fit."""

    row: int  # From 0.
    pattern: str
    answers: int
    words: int


def nearest_repairs(lists: WordLists, moves: Sequence[Feedback]) -> list[Repair]:
    """Return the least changes to one row that let a word fit: at most one a row, likeliest first.

    Moving colours between copies of a letter is nearest; after that, the fewest tiles changed.
    """
    listed = set(lists.answers)
    answers, words = Counter[tuple[int, str]](), Counter[tuple[int, str]]()
    for word in lists.guesses:
        misfits = _misfits(moves, word)
        change = next(misfits)
        wins_early = is_win(change[1]) and change[0] < len(moves) - 1
        if next(misfits, None) is None and not wins_early:
            words[change] += 1
            answers[change] += word in listed

    def distance(repair: Repair) -> tuple[bool, int]:
        word, pattern = moves[repair.row]
        letters, colourings = letters_of(word), (pattern, repair.pattern)
        old, new = (sorted(zip(letters, tiles, strict=True)) for tiles in colourings)
        return old != new, sum(a != b for a, b in zip(pattern, repair.pattern, strict=True))

    repairs = [Repair(*change, answers[change], count) for change, count in words.items()]
    # A player who had won would not be asking.
    repairs.sort(key=lambda r: (distance(r), is_win(r.pattern), -r.answers, -r.words, -r.row))
    by_row: dict[int, Repair] = {}
    for repair in repairs:
        if distance(repair) == distance(repairs[0]):
            by_row.setdefault(repair.row, repair)
    return list(by_row.values())


def _misfits(moves: Sequence[Feedback], answer: str) -> Iterator[tuple[int, str]]:
    """Yield each row that this answer would have coloured otherwise, with those colours."""
    for row, move in enumerate(moves):
        if (pattern := feedback(move.word, answer)) != move.pattern:
            yield row, pattern


def likeliest_slip(lists: WordLists, moves: Sequence[Feedback]) -> str:
    """Say that no word fits these moves, and which colours to check."""
    # If no one row can mend them all, mend as many of the first rows as one can. That ends at the
    # latest with the first row that leaves nothing.
    rows = len(moves)
    while not (repairs := nearest_repairs(lists, moves[:rows])):
        rows -= 1
    best, *others = repairs
    message = (
        f"no word in the {lists.name} lists fits: check row {best.row + 1}, {moves[best.row]}. "
        f"The nearest colouring that works is {_spell(moves, best)}"
    )
    for other in others:
        message += f", or in row {other.row + 1}, {_spell(moves, other)}"
    return message + ("; a later row needs a change too" if rows < len(moves) else "")


def _spell(moves: Sequence[Feedback], repair: Repair) -> str:
    count, noun = (repair.answers, "answer") if repair.answers else (repair.words, "unlisted word")
    left = "a win" if is_win(repair.pattern) else f"{count:,} {noun}{'s' * (count != 1)}"
    return f"{display(moves[repair.row].word)} {starred(repair.pattern)} ({left})"
