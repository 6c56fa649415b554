"""What the other solvers' formats all come down to: a list of games."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from treebuilder.errors import InputError
from treebuilder.game.rules import MAX_DEPTH
from treebuilder.game.words import is_word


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


def check_words(records: Sequence[Record]) -> None:
    """Refuse records that are not games of one word length."""
    if not records:
        raise InputError("it holds no games")
    length = len(records[0].words[0])
    for record in records:
        if len(record.words) > MAX_DEPTH:
            raise InputError(f"line {record.line}: over the limit of {MAX_DEPTH} guesses in a game")
        for word in record.words:
            if not is_word(word):
                raise InputError(f"line {record.line}: {word[:40]!r} is not a word")
            if len(word) != length:
                raise InputError(
                    f"line {record.line}: {word[:40]!r} has {len(word)} letters, "
                    f"but the first word, on line {records[0].line}, has {length}"
                )
        if any(len(pattern) != length for pattern in record.patterns):
            raise InputError(f"line {record.line}: a pattern does not have {length} colours")
