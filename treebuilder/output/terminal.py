"""What every output for a terminal is made of. Text is built as `Text`, never read as markup."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.table import Table
from rich.text import Text

from treebuilder.game.feedback import Feedback
from treebuilder.game.game import Game
from treebuilder.game.patterns import GREEN, GREY, YELLOW, starred
from treebuilder.output import phrases
from treebuilder.output.style import HIGH_CONTRAST, Palette, drawn

# A terminal's own colours. Left to choose the nearest, rich would make green and grey the same.
_BASIC = {GREY: "white on bright_black", YELLOW: "black on yellow", GREEN: "bright_white on green"}
_BASIC_HIGH_CONTRAST = _BASIC | {YELLOW: "black on bright_cyan", GREEN: "bright_white on red"}
# From the 256 colours that most terminals have, and with a grey that suits a dark one.
_STANDARD = {
    GREY: "grey85 on grey35",
    YELLOW: "bold grey0 on gold1",
    GREEN: "bold grey100 on green4",
}
_HIGH_CONTRAST = _STANDARD | {
    YELLOW: "bold grey0 on sky_blue1",
    GREEN: "bold grey100 on dark_orange3",
}


def tile_styles(console: Console, palette: Palette) -> Mapping[str, str] | None:
    """Return how this console paints each colour of tile, or None if it has no colours."""
    if console.color_system is None or console.no_color:
        return None
    if console.color_system in ("standard", "windows"):
        return _BASIC_HIGH_CONTRAST if palette is HIGH_CONTRAST else _BASIC
    return _HIGH_CONTRAST if palette is HIGH_CONTRAST else _STANDARD


def painted(move: Feedback, styles: Mapping[str, str], pad: str = " ") -> Text:
    """Return a move as a row of tiles."""
    return Text.assemble(*((pad + letter + pad, styles[colour]) for letter, colour in drawn(*move)))


@dataclass(frozen=True)
class MoveRows:
    """The moves, a row each: as tiles where there is colour, and always with the pattern spelt."""

    moves: Sequence[Feedback]
    palette: Palette

    def __rich_console__(self, console: Console, _: ConsoleOptions) -> RenderResult:
        styles = tile_styles(console, self.palette)
        for row, move in enumerate(self.moves, start=1):
            if styles:
                spelt = f"  {starred(move.pattern)}", "dim"
                yield Text.assemble(f"{row}  ", painted(move, styles), spelt)
            else:
                yield Text(f"{row}  {move}")


def solution(game: Game, moves: Sequence[Feedback], palette: Palette) -> RenderableType:
    """Return the moves of a game that was played to its end, and the outcome."""
    limit = game.rules.max_guesses
    late = f", over the limit of {limit}" if len(moves) > limit else ""
    outcome = f"Solved in {phrases.counted(len(moves), 'guess', 'guesses')}{late}."
    return Group(MoveRows(moves, palette), Text(outcome, "bold"))


def labelled(facts: Iterable[tuple[str, str | Text]]) -> Table:
    """Return lines of text, each behind its label."""
    table = Table.grid(padding=(0, 1))
    table.add_column(min_width=7)
    table.add_column(overflow="fold")
    for label, fact in facts:
        table.add_row(Text(label, "bold"), Text.assemble(fact))
    return table


def titled(title: str, *body: RenderableType) -> RenderableType:
    """Put a heading over the body."""
    return Group(Text(title, "bold"), *body)


def paragraphs(blocks: Iterable[RenderableType]) -> RenderableType:
    """Put an empty line between the blocks."""
    first, *rest = blocks
    return Group(first, *(Group(Text(), block) for block in rest))
