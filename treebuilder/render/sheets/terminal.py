"""The cheat sheet for a terminal. Text is built as `Text`, never read as markup."""

from collections.abc import Sequence
from dataclasses import replace

from rich.console import Group, RenderableType
from rich.text import Text

from treebuilder.game.patterns import GREEN, GREY, YELLOW, starred
from treebuilder.game.words import display
from treebuilder.render import terminal
from treebuilder.render.phrases import CAN_WIN
from treebuilder.render.sheets import text
from treebuilder.render.sheets.rows import Row
from treebuilder.render.sheets.sheet import NO_ROW, Field, Sheet
from treebuilder.render.table import Column, Table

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

    def _card(self) -> RenderableType:
        numbers = [f"{number}." for number in range(1, len(self._sheet.card) + 1)]
        columns = [replace(column, heading="") for column in text.card_table(self._sheet).columns]
        return Table([Column("", numbers, is_number=True), *columns]).wrapped()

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
        tiles = [self._moves(row, named=row.level > 0, pad=pad) for row in rows]
        columns = [Column("", tiles)]
        for field, column in zip(self._sheet.fields, text.columns(self._sheet, rows), strict=True):
            marks = [mark.translate(self._symbols) for mark in column.marks]
            columns.append(replace(column, heading=self._heading(field), marks=marks))
        return Table(columns).lines(gutter=1)

    def _heading(self, field: Field) -> str:
        sheet = self._sheet
        if field.choice is None or not field.is_word or not sheet.labels:
            return field.heading if sheet.has_headings else ""
        return "\n".join([*sheet.labels[field.choice].split(", "), field.heading])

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

    def _text(self, line: str, style: str = "") -> Text:
        return Text(line.translate(self._symbols), style)
