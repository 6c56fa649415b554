"""Summaries and cheat sheets for a terminal. Text is built as `Text`, never read as markup."""

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from treebuilder.game.patterns import GREEN, GREY, YELLOW, starred
from treebuilder.game.words import display
from treebuilder.render import phrases, sheet
from treebuilder.strategy.tree import Tree

_TILES = {
    GREY: "grey85 on grey35",
    YELLOW: "bold grey0 on gold1",
    GREEN: "bold grey100 on green4",
}
_BAR_WIDTH = 30
_GUTTER = 4


def summary(tree: Tree) -> RenderableType:
    """Return the facts about a tree and a histogram of its wins."""
    distribution = tree.summary.distribution
    bars = Table.grid(padding=(0, 1))
    for justify in "left", "right", "right", "left":
        bars.add_column(justify=justify)
    for guesses, games in enumerate(distribution, start=1):
        bar = "#" * -(-_BAR_WIDTH * games // max(distribution))
        label = Text("Won on " if guesses == 1 else "", "bold")
        bars.add_row(label, f"{guesses}:", f"{games:,}", Text(bar, "green"))
    return Group(Text(phrases.name(tree), "bold"), _facts(tree), bars)


def cheat_sheet(tree: Tree, width: int, *, colour: bool) -> RenderableType:
    """Return the sheet in as many columns as fit. Without colour, tiles are spelt *YG."""
    rows = sheet.rows(tree)
    tiles = [_tiles(row, colour) for row in rows]
    tiles_width = max(cell.cell_len for cell in tiles)
    digits = max(len(str(row.candidates)) for row in rows)
    for cell, row in zip(tiles, rows, strict=True):
        cell.pad_right(tiles_width - cell.cell_len + 1)
        cell.append(display(row.guess), "bold")
        cell.append(sheet.CAN_WIN if row.can_win else " ")
        cell.append(f" {row.candidates:>{digits}}", "dim")

    columns = max(1, (width + _GUTTER) // (max(cell.cell_len for cell in tiles) + _GUTTER))
    height = -(-len(rows) // columns)
    lines = [Text(" " * _GUTTER).join(tiles[i::height]) for i in range(height)]
    heading = Text(sheet.title(tree), "bold"), Text(sheet.legend())
    return Group(*heading, Text(), *lines, Text(), _facts(tree))


def _tiles(row: sheet.Row, colour: bool) -> Text:
    if not colour:
        return Text(" ".join(starred(move.pattern) for move in row.moves))
    words = []
    for word, pattern in row.moves:
        letters = zip(display(word), pattern, strict=True)
        words.append(Text.assemble(*((f" {letter} ", _TILES[tile]) for letter, tile in letters)))
    return Text(" ").join(words)


def _facts(tree: Tree) -> Table:
    table = Table.grid(padding=(0, 1))
    table.add_column(min_width=7)
    table.add_column(overflow="fold")
    for label, fact in sheet.facts(tree, lost_words=60):
        table.add_row(Text(label, "bold"), Text(fact))
    return table
