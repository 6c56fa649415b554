"""The coloured squares that players share, as pasted from the game or from a chat."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise
from operator import eq

from treebuilder.errors import InputError
from treebuilder.game.feedback import Feedback
from treebuilder.game.patterns import is_win, starred
from treebuilder.game.words import is_right_to_left
from treebuilder.reading.moves import parse_pattern

_SQUARE = re.compile(
    r"[⬛⬜🟨🟦🟩🟧]"
    r"|:(?:large_)?(?:(?:black|white)_large|yellow|blue|green|orange)_square:",
    re.IGNORECASE | re.ASCII,
)
_OTHER_SQUARE = re.compile("[🟥🟪🟫]")
_HEADER = re.compile(
    r"(?:(?<![\d,.])(?P<puzzle>\d{1,3}(?:[,.'’\s]\d{3}){1,2}|\d{1,9})[^\w/]{1,8})?"
    r"(?<![\w/])(?P<score>\d{1,2}|X)/\d{1,2}(?![\d/])(?P<star>\\?\*)?",
    re.IGNORECASE,
)
_MAX_LINE = 4000  # Longer lines are not part of any grid.


@dataclass(frozen=True)
class Grid:
    """The rows' patterns, and what the header says if there is one.

    score: the guesses taken, or None for a lost game or no header.
    """

    patterns: tuple[str, ...]
    puzzle: int | None = None
    score: int | None = None
    is_lost: bool = False
    is_hard: bool = False


def parse_grid(text: str, length: int) -> Grid:
    """Read the grid of a game whose words have this length. Other text around it is ignored.

    >>> parse_grid("Wordle 1,234 2/6*\\n\\n⬛🟨⬛\\n🟩🟩🟩", 3)
    Grid(patterns=('BYB', 'GGG'), puzzle=1234, score=2, is_lost=False, is_hard=True)
    """
    lines = text.splitlines()
    for number, line in enumerate(lines, start=1):
        if len(line) > _MAX_LINE:
            raise InputError(f"line {number} is too long to be part of a share grid")
    rows = _rows_of_squares(lines, length) or _typed_rows(lines, length)
    if not rows:
        raise InputError(
            f"the grid has no rows: paste the shared squares, or type {length} colours a line "
            "with g for green, y for yellow and . for grey"
        )
    for (_, pattern), (number, _) in pairwise(rows):
        if is_win(pattern):
            raise InputError(f"the grid goes on after a win, at line {number}: give one game")
    patterns = tuple(pattern for _, pattern in rows)

    headers = [found for line in lines[: rows[0][0]] for found in _HEADER.finditer(line)]
    if not headers:
        return Grid(patterns)
    # Chat may hold other fractions. The game's own follows a puzzle's number, just above the rows.
    header = max(reversed(headers), key=lambda found: found["puzzle"] is not None)
    return Grid(
        patterns,
        puzzle=int(re.sub(r"\D", "", header["puzzle"])) if header["puzzle"] else None,
        score=int(header["score"]) if header["score"].isdecimal() else None,
        is_lost=not header["score"].isdecimal(),
        is_hard=header["star"] is not None,
    )


def disagreements(grid: Grid, moves: Sequence[Feedback]) -> Iterator[str]:
    """Yield each way in which the grid is not that of these moves."""
    rows = len(grid.patterns)
    if is_right_to_left(moves[0].word):  # Such games share their squares in either order.
        mirrored = replace(grid, patterns=tuple(pattern[::-1] for pattern in grid.patterns))
        earned = [move.pattern for move in moves]
        grid = max(grid, mirrored, key=lambda each: sum(map(eq, each.patterns, earned)))
    if rows != len(moves):
        yield f"the number of rows is {rows} in the grid, but {len(moves)} in the words"
    for row, (pattern, move) in enumerate(zip(grid.patterns, moves, strict=False), start=1):
        if pattern != move.pattern:
            yield f"row {row} of the grid is {starred(pattern)}, but the words give {move}"
    if grid.score is not None and (grid.score != rows or not is_win(grid.patterns[-1])):
        yield f"the grid's header says a win on guess {grid.score}, but its rows do not"
    if grid.is_lost and is_win(grid.patterns[-1]):
        yield "the grid's header says a loss, but its rows end in a win"


def _rows_of_squares(lines: Sequence[str], length: int) -> list[tuple[int, str]]:
    """Return each row with its line's number. A chat may have run several into one line."""
    rows = []
    for number, line in enumerate(lines, start=1):
        tiles = parse_pattern("".join(_SQUARE.findall(line)))
        if len(tiles) == 1:
            continue  # An ornament in a remark.
        if tiles and (stranger := _OTHER_SQUARE.search(line)):
            raise InputError(f"line {number} of the grid has {stranger[0]}, which is not a colour")
        if len(tiles) % length:
            raise InputError(
                f"line {number} of the grid has {len(tiles)} squares, but a row has {length}"
            )
        rows += [(number, tiles[i : i + length]) for i in range(0, len(tiles), length)]
    return rows


def _typed_rows(lines: Sequence[str], length: int) -> list[tuple[int, str]]:
    rows = []
    for number, line in enumerate(lines, start=1):
        with suppress(InputError):
            if pattern := parse_pattern(line):
                rows.append((number, pattern))
    for number, pattern in rows:
        if len(pattern) != length:
            raise InputError(
                f"line {number} of the grid has {len(pattern)} colours, but a row has {length}"
            )
    return rows
