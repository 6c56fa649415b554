"""The coloured squares that players share, as pasted from the game or from a chat."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, pairwise
from operator import eq

from treebuilder.errors import InputError
from treebuilder.game.feedback import Feedback
from treebuilder.game.patterns import is_win, starred
from treebuilder.game.words import (
    count_letters,
    is_right_to_left,
    is_word,
    kind_of,
    normalize,
    usual_width,
)
from treebuilder.reading.moves import SHORTCODE, is_pattern, parse_pattern

_SQUARE = re.compile(f"[⬛⬜🟨🟦🟩🟧]|:{SHORTCODE}", re.IGNORECASE | re.ASCII)
_OTHER_SQUARE = re.compile("[🟥🟪🟫]")
_HEADER = re.compile(
    r"(?:(?:(?<![\w,.٬،])(?<!\w[-/])|(?<=dle))"  # A puzzle's number is no part of a code or date.
    r"(?P<puzzle>\d{1,3}(?:[,.'’٬،\s]\d{3}){1,2}|\d{1,9})[^\w/]{1,8})?"
    r"(?<![\w/])(?P<score>\d{1,2}|X)/\d{1,2}(?![\d/])(?P<star>\\?\*)?",
    re.IGNORECASE,
)
_SPOILER = re.compile(r"\\?>!|!<|\[/?spoiler\]|</?[\w-]+>|[\ufe0e\ufe0f\u200b:>_]", re.IGNORECASE)
_MAX_LINE = 4000  # Longer lines are not part of any grid.


@dataclass(frozen=True)
class Grid:
    """The rows' patterns, and what the header says if there is one.

    score: the guesses taken, or None for a lost game or no header.
    words: those beside the rows, if each has one.
    """

    patterns: tuple[str, ...]
    puzzle: int | None = None
    score: int | None = None
    is_lost: bool = False
    is_hard: bool = False
    words: tuple[str, ...] = ()


def parse_grid(text: str, length: int, spell: Callable[[str], str] = normalize) -> Grid:
    """Read the grid of a game whose words have this length. Other text around it is ignored.

    >>> grid = parse_grid("Wordle 1,234 2/6*\\n\\n⬛🟨⬛ ||CAT||\\n🟩🟩🟩 ||ASH||", 3)
    >>> grid.patterns, grid.words, grid.puzzle, grid.score, grid.is_hard
    (('BYB', 'GGG'), ('cat', 'ash'), 1234, 2, True)
    """
    lines = usual_width(text).replace("\\_", "_").splitlines()  # Markdown escapes a square's name.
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
    words = _words_beside([(number, lines[number - 1]) for number, _ in rows], length, spell)

    headers = [found for line in lines[: rows[0][0]] for found in _HEADER.finditer(line)]
    if not headers:
        return Grid(patterns, words=words)
    # Chat may hold other fractions. The game's own follows a puzzle's number, just above the rows.
    header = max(reversed(headers), key=lambda found: found["puzzle"] is not None)
    return Grid(
        patterns,
        puzzle=int(re.sub(r"\D", "", header["puzzle"])) if header["puzzle"] else None,
        score=int(header["score"]) if header["score"].isdecimal() else None,
        is_lost=not header["score"].isdecimal(),
        is_hard=header["star"] is not None,
        words=words,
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
        tiles = parse_pattern("".join(square[0] for square in _SQUARE.finditer(line)))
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
        parts = line.replace(":", " ").split()
        colours = [part for part in parts if is_pattern(part) and len(part) == length]
        if is_pattern(line) and not (len(parts) == 2 and colours):
            rows.append((number, parse_pattern(line)))
        elif len(parts) == 2 and colours:  # Its word stands beside it.
            rows.append((number, parse_pattern(colours[-1])))
    for number, pattern in rows:
        if len(pattern) != length:
            raise InputError(
                f"line {number} of the grid has {len(pattern)} colours, but a row has {length}"
            )
    return rows


def _words_beside(
    rows: Sequence[tuple[int, str]], length: int, spell: Callable[[str], str]
) -> tuple[str, ...]:
    """Return the word beside each row, given the rows' lines, or none unless each has one."""
    found = []
    for line in dict(rows).values():
        rest = _SPOILER.sub(" ", _SQUARE.sub(" ", _HEADER.split(line)[-1]))
        parts = [spell(part.strip("()*~`.!\"'")) for part in re.split(r"[\s,;|\[\]]+", rest)]
        words = [word for word in parts if is_word(word) and count_letters(word) == length]
        words = [word for word in words if not (word.isalpha() and is_pattern(word))]
        found.append([word for word in words if kind_of(word) == "letters"] or words)
    # A word on every line is a label, as in "12 words left".
    labels = set.intersection(*map(set, found)) if len(found) > 1 else set()
    found = [[word for word in words if word not in labels] for words in found]
    rows_a_line = Counter(number for number, _ in rows).values()
    return tuple(chain(*found)) if list(map(len, found)) == list(rows_a_line) else ()
