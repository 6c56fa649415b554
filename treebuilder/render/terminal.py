"""What every output for a terminal is made of. Text is built as `Text`, never read as markup."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.table import Table
from rich.text import Text

from treebuilder.game.feedback import Feedback
from treebuilder.game.game import Game
from treebuilder.game.patterns import starred
from treebuilder.game.words import display
from treebuilder.render import phrases
from treebuilder.render.style import Palette
from treebuilder.tree.tree import Tree

_BAR_WIDTH = 30


@dataclass(frozen=True)
class Moves:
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


def summary(tree: Tree, width: int) -> RenderableType:
    """Return the facts about a tree and a histogram of its wins."""
    distribution = tree.summary.distribution
    beside = len(f"Won on  {len(distribution)}: {max(distribution):,} ")
    longest = max(1, min(_BAR_WIDTH, width - beside))
    bars = Table.grid(padding=(0, 1))
    for justify in "left", "right", "right", "left":
        bars.add_column(justify=justify)
    for guesses, games in enumerate(distribution, start=1):
        bar = "#" * -(-longest * games // max(distribution))
        label = Text("Won on " if guesses == 1 else "", "bold")
        bars.add_row(label, f"{guesses}:", f"{games:,}", Text(bar, "green"))
    return titled(phrases.name(tree), labelled(phrases.facts(tree, 60)), bars)


def solution(game: Game, moves: Sequence[Feedback], palette: Palette) -> RenderableType:
    """Return the moves of a game that was played to its end, and the outcome."""
    limit = game.rules.max_guesses
    late = f", over the limit of {limit}" if len(moves) > limit else ""
    outcome = f"Solved in {phrases.counted(len(moves), 'guess', 'guesses')}{late}."
    return Group(Moves(moves, palette), Text(outcome, "bold"))


def labelled(facts: Iterable[tuple[str, str]]) -> Table:
    """Return lines of text, each behind its label."""
    table = Table.grid(padding=(0, 1))
    table.add_column(min_width=7)
    table.add_column(overflow="fold")
    for label, fact in facts:
        table.add_row(Text(label, "bold"), Text(fact))
    return table


def titled(title: str, *body: RenderableType) -> RenderableType:
    """Put a heading over the body."""
    return Group(Text(title, "bold"), *body)


def paragraphs(blocks: Iterable[RenderableType]) -> RenderableType:
    """Put an empty line between the blocks."""
    first, *rest = blocks
    return Group(first, *(Group(Text(), block) for block in rest))
