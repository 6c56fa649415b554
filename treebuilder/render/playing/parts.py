"""What advice and reviews share in a terminal. Text is built as `Text`, never read as markup."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.table import Table
from rich.text import Text

from treebuilder.game.feedback import Feedback
from treebuilder.game.game import Game
from treebuilder.game.patterns import starred
from treebuilder.game.words import display
from treebuilder.render.palette import Palette
from treebuilder.render.phrases import counted, named_lists, stated_rules

UNPROVEN = "~"
_GUTTER = 2


@dataclass(frozen=True)
class Board:
    """The moves, a row each: as tiles where there is colour, and always with the pattern spelt."""

    moves: Sequence[Feedback]
    palette: Palette

    def __rich_console__(self, console: Console, _: ConsoleOptions) -> RenderResult:
        for row, move in enumerate(self.moves, start=1):
            if console.color_system is None or console.no_color:
                yield Text(f"{row}  {move}")
                continue
            line = Text(f"{row}  ")
            for letter, tile in zip(display(move.word), move.pattern, strict=True):
                fill, ink = self.palette[tile]
                line.append(f" {letter} ", f"bold {ink} on {fill}")
            yield line.append(f"  {starred(move.pattern)}", "dim")


def solution(game: Game, moves: Sequence[Feedback], palette: Palette) -> RenderableType:
    """Return the board of a game that was played to its end, and the outcome."""
    limit = game.rules.max_guesses
    late = f", over the limit of {limit}" if len(moves) > limit else ""
    outcome = f"Solved in {counted(len(moves), 'guess', 'guesses')}{late}."
    return Group(Board(moves, palette), Text(outcome, "bold"))


def marked(figure: str, is_proven: bool) -> str:
    return figure if is_proven else UNPROVEN + figure


def setting(game: Game) -> list[tuple[str, str]]:
    """Name the lists and the rules."""
    return [("Lists", named_lists(game.lists)), ("Rules", stated_rules(game.rules))]


def table(headings: Sequence[str], rows: Sequence[Sequence[str]], width: int) -> RenderableType:
    """Lay out rows that are named in their first cell. What does not fit goes in a table below."""
    columns = list(zip(headings, *rows, strict=True))
    widths = [max(map(cell_len, column)) + _GUTTER for column in columns]
    if sum(widths) - len(widths) * (_GUTTER - 1) - 1 <= width < sum(widths) - _GUTTER:
        return _grid(columns, gutter=1)
    parts = [[0]]
    for column in range(1, len(columns)):
        if len(parts[-1]) > 1 and sum(widths[i] for i in (*parts[-1], column)) - _GUTTER > width:
            parts.append([0])
        parts[-1].append(column)
    return paragraphs(_grid([columns[i] for i in part]) for part in parts)


def paragraphs(blocks: Iterable[RenderableType]) -> RenderableType:
    """Put an empty line between the blocks."""
    first, *rest = blocks
    return Group(first, *(Group(Text(), block) for block in rest))


def _grid(columns: Sequence[Sequence[str]], gutter: int = _GUTTER) -> Table:
    grid = Table.grid(padding=(0, gutter))
    for place in range(len(columns)):
        grid.add_column(justify="right" if place else "left", overflow="fold")
    for place, row in enumerate(zip(*columns, strict=True)):
        grid.add_row(*map(Text, row), style="" if place else "dim")
    return grid
