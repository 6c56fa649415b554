"""Tree files: our own, and three that other solvers use. docs/trees.md describes them.

The other solvers' formats all come down to a list of games, each a Record.
"""

from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import Literal, NamedTuple

from treebuilder.errors import InputError, quoted
from treebuilder.game.rules import MAX_DEPTH
from treebuilder.game.words import MAX_LENGTH, MAX_WORDS, MIN_LENGTH, count_letters, is_word

TreeFormat = Literal["json", "lines", "selby", "selby-full"]
TREE_FORMATS: dict[str, TreeFormat] = {
    ".json": "json",
    ".txt": "lines",
    ".csv": "lines",
    ".tree": "selby",
}


class Record(NamedTuple):
    """One game as a file gives it."""

    line: int
    words: Sequence[str]  # The last is the answer.
    patterns: Sequence[str] = ()  # If the format states them.
    first_turn: int = 1


def shared_start(*sequences: Sequence[object]) -> int:
    """Return how many leading items are the same in all the sequences."""
    columns = zip(*sequences, strict=False)
    return sum(1 for _ in takewhile(lambda items: len(set(items)) == 1, columns))


def distinct_games(records: Iterable[Record]) -> list[Record]:
    """Return the distinct records. Stop at the first that is past a limit, or is not a game."""
    distinct: dict[object, Record] = {}
    first = None
    for count, record in enumerate(records, start=1):
        first = first or record
        key = tuple(record.words), tuple(record.patterns)
        if key not in distinct:
            _check(record, first)
            distinct[key] = record
        if len(distinct) > MAX_WORDS:
            raise InputError(f"line {record.line}: over the limit of {MAX_WORDS:,} words")
        if count > 2 * MAX_WORDS:
            raise InputError(f"line {record.line}: over the limit of {2 * MAX_WORDS:,} games")
    if not distinct:
        raise InputError("it holds no games")
    return list(distinct.values())


def _check(record: Record, first: Record) -> None:
    length = count_letters(first.words[0])
    if len(record.words) > MAX_DEPTH:
        raise InputError(f"line {record.line}: over the limit of {MAX_DEPTH} guesses in a game")
    for word in record.words:
        if not is_word(word):
            fault = "is not a word"
        elif count_letters(word) != length:
            fault = (
                f"has {count_letters(word)} letters, "
                f"but the first word, on line {first.line}, has {length}"
            )
        elif not MIN_LENGTH <= length <= MAX_LENGTH:
            fault = f"is outside the limit of {MIN_LENGTH} to {MAX_LENGTH} letters"
        else:
            continue
        raise InputError(f"line {record.line}: {quoted(word)} {fault}")
    if any(len(pattern) != length for pattern in record.patterns):
        raise InputError(f"line {record.line}: a pattern does not have {length} colours")
