"""The cheat sheet for a terminal. Text is built as `Text`, never read as markup."""

from collections.abc import Iterable, Sequence

from rich.cells import cell_len
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from treebuilder.game.patterns import GREEN, GREY, YELLOW, starred
from treebuilder.game.words import display
from treebuilder.render import terminal
from treebuilder.render.phrases import CAN_WIN
from treebuilder.render.sheets.sheet import NO_ROW, Column, Sheet
from treebuilder.render.sheets.table import Row

# From the 256 colours that all terminals have, and with a grey that suits a dark one.
_STANDARD = {
    GREY: "grey85 on grey35",
    YELLOW: "bold grey0 on gold1",
    GREEN: "bold grey100 on green4",
}
_HIGH_CONTRAST = _STANDARD | {
    YELLOW: "bold grey0 on sky_blue1",
    GREEN: "bold grey100 on dark_orange3",
}
_ASCII = str.maketrans({CAN_WIN: "+", "“": '"', "”": '"', "…": "..."})
_GUTTER = 4


class TerminalSheet:
    """A sheet in as many columns as fit. Without colour, tiles are spelt *YG."""

    def __init__(self, sheet: Sheet, width: int, *, colour: bool, unicode: bool = True) -> None:
        self._sheet, self._width, self._colour = sheet, width, colour
        self._symbols = {} if unicode else _ASCII
        self._styles = _HIGH_CONTRAST if sheet.options.high_contrast else _STANDARD

    def __rich__(self) -> RenderableType:
        sheet = self._sheet
        parts: list[RenderableType] = [self._text(sheet.title, "bold")]
        parts += map(self._text, sheet.legend)
        if sheet.card:
            return Group(*parts, Text(), self._card(), Text(), self.facts())
        if not self._colour:
            parts.append(Text("* is {B}, Y {Y}, G {G}.".format_map(sheet.options.colour_names)))
        parts += [Text(), *self._table(sheet.rows), Text(), self.facts()]
        for row in sheet.sections:
            then = f", then {display(row.plays[0].g2)}"
            parts += [Text(), self._moves(row, named=True).append(then, "bold")]
            parts += self._table(row.later)
        return Group(*parts)

    def facts(self, *, advice: bool = True) -> RenderableType:
        """Return the footer alone."""
        facts = [fact for fact in self._sheet.facts if advice or fact[0] != NO_ROW]
        return terminal.labelled((label, fact.translate(self._symbols)) for label, fact in facts)

    def _card(self) -> Table:
        table = Table.grid(padding=(0, 2))
        for justify in "right", "left", "left", "right":
            table.add_column(justify=justify, no_wrap=len(table.columns) != 1)
        for number, line in enumerate(self._sheet.card, start=1):
            table.add_row(f"{number}.", Text(line.when), Text(line.word, "bold"), line.share)
        return table

    def _table(self, rows: Sequence[Row]) -> list[Text]:
        headings, lines = self._lines(rows, pad=" ")
        if lines[0].cell_len > self._width:
            headings, lines = self._lines(rows, pad="")
        count = max(1, (self._width + _GUTTER) // (lines[0].cell_len + _GUTTER))
        if any(row.level > 1 for row in rows):
            count = 1  # An indented row must stay under the one that it continues.
        height = -(-len(rows) // count)
        across = [[heading] * len(lines[::height]) for heading in headings]
        across += [lines[start::height] for start in range(height)]
        return [Text(" " * _GUTTER).join(cells) for cells in across]

    def _lines(self, rows: Sequence[Row], pad: str) -> tuple[list[Text], list[Text]]:
        """Return the headings and the rows, all of one width."""
        sheet = self._sheet
        grid = [
            [self._moves(row, named=row.level > 0, pad=pad)]
            + [self._cell(column, row) for column in sheet.columns]
            for row in rows
        ]
        headings = []
        if sheet.has_headings:
            labels = [self._label(column) for column in sheet.columns]
            for line in range(max(map(len, labels))):
                names = ["", *(label[line] if label else "" for label in labels)]
                headings.append([Text(name, "bold") for name in names])
            headings.append([Text(), *(Text(column.heading, "dim") for column in sheet.columns)])
        lefts = [True, *(column.is_word for column in sheet.columns)]
        widths = [
            max(cell.cell_len for cell in cells) for cells in zip(*headings, *grid, strict=True)
        ]
        lines = [_aligned(cells, widths, lefts) for cells in headings + grid]
        return lines[: len(headings)], lines[len(headings) :]

    def _label(self, column: Column) -> list[str]:
        if column.choice is None or not column.is_word or not self._sheet.labels:
            return []
        return self._sheet.labels[column.choice].split(", ")

    def _cell(self, column: Column, row: Row) -> Text:
        if not column.is_word:
            return Text.assemble((column.text(row), "dim"))
        return Text.assemble((column.text(row), "bold"), self._text(column.mark(row) or " "))

    def _moves(self, row: Row, *, named: bool, pad: str = " ") -> Text:
        moves = []
        for word, pattern in row.shown:
            if self._colour:
                tiles = zip(display(word), pattern, strict=True)
                parts = ((pad + letter + pad, self._styles[colour]) for letter, colour in tiles)
                moves.append(Text.assemble(*parts))
            else:
                moves.append(Text(f"{display(word)} " * named + starred(pattern)))
        return Text("  " * row.level) + Text(" ").join(moves)

    def _text(self, text: str, style: str = "") -> Text:
        return Text(text.translate(self._symbols), style)


def _aligned(cells: Iterable[Text], widths: Iterable[int], lefts: Iterable[bool]) -> Text:
    padded = []
    for cell, width, is_left in zip(cells, widths, lefts, strict=True):
        space = " " * (width - cell_len(cell.plain))
        padded.append(Text.assemble(cell, space) if is_left else Text.assemble(space, cell))
    return Text(" ").join(padded)
