"""The two text formats, which give each answer a line.

A leaderboard line joins the guesses with commas. In Alex Selby's text each is `guess PATTERNn`,
n being the guess number; its hollow form leaves blank what a line shares with the one above.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, takewhile

from treebuilder.errors import InputError, VerificationError, quoted
from treebuilder.files import StrPath, remark
from treebuilder.game.rules import MAX_DEPTH
from treebuilder.game.words import count_letters, is_word
from treebuilder.reading.code import Member
from treebuilder.reading.text import (
    MAX_HEADINGS,
    Line,
    bare,
    first_items,
    is_text,
    is_title,
    skipped_lines,
)
from treebuilder.tree.formats import Record, shared_start
from treebuilder.tree.tree import Tree

_CELL = re.compile(r"([byg]{2,})([1-9][0-9]?)")
_JOINT = re.compile(r"[-=]*>(?<!\w>)|[-=]+>|→|:|\s-\s")
_NUMBER_OR_SQUARES = re.compile(r"\(?\d+[.)]?|[⬛⬜🟨🟦🟩🟧\ufe0f]+")
_WIDEST = 2**16  # Characters of a line that are looked at: far more than the longest game has.


def dump_lines(tree: Tree) -> bytes:
    """Return the leaderboard lines in the order of the answers."""
    games = tree.moves.values()
    return "".join(",".join(move.word for move in moves) + "\n" for moves in games).encode()


def dump_selby(tree: Tree, *, hollow: bool = True) -> bytes:
    """Return Selby's lines in the order of their patterns."""
    rows: list[str] = []
    above: list[str] = []
    for moves in sorted(tree.moves.values()):
        cells = [(word, f"{pattern}{turn}") for turn, (word, pattern) in enumerate(moves, start=1)]
        tokens = [token for cell in cells for token in cell]
        shared = shared_start(above, tokens) if hollow else 0
        rows.append(" ".join([" " * len(token) for token in tokens[:shared]] + tokens[shared:]))
        above = tokens
    return "".join(f"{row}\n" for row in rows).encode()


def records(path: StrPath, source: Iterator[Line]) -> Iterator[Record]:
    """Read either format, from below any title or header."""
    top = list(islice(source, MAX_HEADINGS + 1))
    skipped = _titles(top)
    top = top[len(skipped) :]
    if any(_has_colours(line) for _, line in top):
        remark(path, skipped_lines(skipped))
        return _selby_records(chain(top, source))
    rows = [_items(line) for _, line in top]
    games = list(filter(None, (_guesses(row, rows[-1]) for row in rows)))
    # Some files give the answer before its guesses too.
    start = int(len(games) > 1 and all(len(game) > 1 and game[0] == game[-1] for game in games))
    has_more = sum(map(len, rows)) > sum(map(len, games))
    remark(path, skipped_lines(skipped), "passed over the numbers and colours" * has_more)
    found = ((number, _guesses(_items(line), rows[-1])) for number, line in chain(top, source))
    return (_game(number, words, start) for number, words in found if words)


def lines_in_code(member: Member) -> Iterator[Line]:
    """Yield the games in a program's arrays, where each is a string or an array of words."""
    if isinstance(member.value, str):
        yield member.line, member.value
        return
    words = [inner.value for inner in member.value if isinstance(inner.value, str)]
    if len(words) == len(member.value) and all(is_word(bare(word)) for word in words):
        yield member.line, ",".join(words)
    else:
        yield from chain.from_iterable(map(lines_in_code, member.value))


def _items(line: str) -> list[str]:
    return first_items(_JOINT.sub(",", line[:_WIDEST]))


def _guesses(row: list[str], game: list[str]) -> list[str]:
    """Drop any numbers and colours from a row of a file that also holds this game."""
    if any(map(is_text, game)):
        row = [item for item in row if not _NUMBER_OR_SQUARES.fullmatch(item)]
    if any(len(item) > 3 and not item.strip("g") for item in game):
        row = [item for item in row if item.strip("byg")]
    return row


def _game(line: int, words: list[str], start: int) -> Record:
    if start and (len(words) < 2 or words[0] != words[-1]):
        raise VerificationError(f"line {line}: its guesses do not end in {quoted(words[0])}")
    return Record(line, words[start:])


def _has_colours(line: str) -> bool:
    return any(map(_CELL.fullmatch, first_items(line)))


def _titles(top: Sequence[Line]) -> list[Line]:
    """Return the lines above the first game, judging by the last of these, which is a game."""
    last = _items(top[-1][1]) if top else []
    if not (game := _guesses(last, last)):
        return []
    length = len(cell[1]) if (cell := _CELL.fullmatch(game[-1])) else count_letters(game[-1])

    def is_above(line: Line) -> bool:
        row = _guesses(_items(line[1]), last)
        return not row or (
            row[0] != game[0] and not _has_colours(line[1]) and is_title(row, length)
        )

    return list(takewhile(is_above, top[:-1]))


def _selby_records(body: Iterable[Line]) -> Iterator[Record]:
    """Read either form. The guess numbers, not the indentation, say where a line belongs."""
    above: Record | None = None
    for line, text in body:
        tokens = first_items(text)
        if len(tokens) > 2 * MAX_DEPTH:
            raise InputError(f"line {line}: over the limit of {MAX_DEPTH} guesses in a game")
        if len(tokens) % 2:
            tokens = ["", *tokens]  # The guess is the one above.
        cells = [_CELL.fullmatch(token) for token in tokens[1::2]]
        turns = [int(cell[2]) for cell in cells if cell]
        if len(turns) != len(cells) or turns != list(range(turns[0], turns[0] + len(turns))):
            raise InputError(
                f"line {line}: expected words and numbered colours, as in salet BBYBG1"
            )

        first_turn = above.first_turn if above else turns[0]
        shared = turns[0] - first_turn
        words, patterns = (above.words, above.patterns) if above else ((), ())
        if not 0 <= shared <= len(words) - (not tokens[0]):
            raise VerificationError(
                f"line {line}: guess {turns[0]} does not follow on from the line above"
            )
        words = [*words[:shared], tokens[0] or words[shared], *tokens[2::2]]
        patterns = [*patterns[:shared], *(cell[1].upper() for cell in cells if cell)]
        above = Record(line, words, patterns, first_turn)
        yield above
