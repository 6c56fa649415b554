"""The cheat sheet for a terminal. Text is built as `Text`, never read as markup."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, zip_longest

from rich.console import Console, Group, RenderableType
from rich.text import Text

from treebuilder.features.sheets.result import Row
from treebuilder.features.sheets.show import markdown
from treebuilder.features.sheets.show.card import rules_table
from treebuilder.features.sheets.show.worded import Field, WordedSheet
from treebuilder.game.feedback import Feedback, Moves
from treebuilder.game.patterns import starred
from treebuilder.game.words import display
from treebuilder.output import terminal
from treebuilder.output.phrases import CAN_WIN
from treebuilder.output.style import from_left
from treebuilder.output.table import Column, Table

_GUIDE = "│"
_ASCII = str.maketrans({CAN_WIN: "+", _GUIDE: "|", "“": '"', "”": '"', "…": "..."})
_GUTTER = 4


class TerminalSheet:
    """A sheet in as many columns as fit. Without colour, tiles are spelt *YG."""

    def __init__(self, sheet: WordedSheet, console: Console) -> None:
        self._sheet, self._width = sheet, console.width
        self._symbols = _ASCII if console.options.ascii_only else {}
        self._styles = terminal.tile_styles(console, sheet.look.palette)
        # In a pipe they are spelt even if colour is forced, since the reader may drop it.
        self._is_spelt = not (self._styles and console.file.isatty())

    def drawn(self, *, facts_only: bool = False) -> RenderableType:
        """Return the whole sheet, or only what its footer says of the strategy."""
        sheet = self._sheet
        if facts_only:
            return self._facts()
        parts: list[RenderableType] = [self._text(sheet.title, "bold")]
        parts += map(self._text, sheet.preamble)
        if sheet.rules:
            return Group(*parts, Text(), self._card(), Text(), self._facts())
        if self._is_spelt:
            parts.append(Text("* is {B}, Y {Y}, G {G}.".format_map(sheet.look.colour_names)))
        parts += [Text(), *self._first_table(), Text(), self._facts()]
        for row in sheet.sections:
            then = f", then {display(row.plays[0].g2)}"
            parts += [Text(), self._moves(row.shown, named=True).append(then, "bold")]
            parts += self._section(row.later)
        return Group(*parts)

    def _facts(self) -> RenderableType:
        facts = self._sheet.facts
        return terminal.labelled((label, fact.translate(self._symbols)) for label, fact in facts)

    def _card(self) -> RenderableType:
        numbers = [f"{number}." for number in range(1, len(self._sheet.rules) + 1)]
        columns = [replace(column, heading="") for column in rules_table(self._sheet.rules).columns]
        return Table([Column("", numbers, is_number=True), *columns]).wrapped()

    def _first_table(self) -> list[Text]:
        """Keep each row with its further lines, and each group's heading with its first row."""
        sheet = self._sheet
        headings, lines = self._fitted([each for row in sheet.rows for each in sheet.block(row)])
        blocks, remaining = [], iter(lines)
        for group in sheet.groups:
            heading = [Text(group.heading, "bold underline")] if group.heading else []
            for row in group.rows:
                blocks.append((*heading, *islice(remaining, len(sheet.block(row)))))
                heading = []
        return self._side_by_side(headings, blocks)

    def _section(self, rows: Sequence[Row]) -> list[Text]:
        headings, lines = self._fitted(rows)
        if any(row.level > 1 for row in rows):  # It must stay under the row that it continues.
            return headings + lines
        return self._side_by_side(headings, [*zip(lines)])

    def _fitted(self, rows: Sequence[Row]) -> tuple[list[Text], list[Text]]:
        headings, lines = self._lines(rows, pad=" ")
        return (headings, lines) if lines[0].cell_len <= self._width else self._lines(rows, pad="")

    def _side_by_side(self, headings: list[Text], blocks: list[tuple[Text, ...]]) -> list[Text]:
        """Deal blocks of lines into columns, keeping each block whole."""
        lines = [line for block in blocks for line in block]
        width = max(line.cell_len for line in lines) + _GUTTER
        height = -(-len(lines) // max(1, (self._width + _GUTTER) // width))
        columns: list[list[Text]] = []
        for block in blocks:
            if not columns or len(columns[-1]) >= len(headings) + height:
                columns.append([*headings])
            columns[-1] += block
        across = []
        for cells in zip_longest(*columns, fillvalue=Text()):
            padded = (cell + " " * (width - cell.cell_len) for cell in cells[:-1])
            across.append(Text().join([*padded, cells[-1]]))
        return across

    def _lines(self, rows: Sequence[Row], pad: str) -> tuple[list[Text], list[Text]]:
        """Return the headings and the rows, all of one width."""
        sheet, guide = self._sheet, (_GUIDE + pad).translate(self._symbols)
        # A line's word is the one above it, unless that is far off or one of several.
        is_named = bool(sheet.sections or sheet.labels)
        tiles = [
            Text.assemble(
                "  " * bool(sheet.sections and row.level),
                (guide * sheet.indent(row), "dim"),
                self._moves(row.shown, named=is_named and row.level > 0, pad=pad),
            )
            for row in rows
        ]
        columns = [Column("", tiles)]
        for field, column in zip(
            self._sheet.fields, markdown.columns(self._sheet, rows), strict=True
        ):
            marks = [mark.translate(self._symbols) for mark in column.marks]
            columns.append(replace(column, heading=self._heading(field), marks=marks))
        return Table(columns).lines(gutter=1)

    def _heading(self, field: Field) -> str:
        sheet = self._sheet
        if field.choice is None or not field.is_word or not sheet.labels:
            return field.heading if sheet.has_headings else ""
        return "\n".join([*sheet.labels[field.choice].split(", "), field.heading])

    def _moves(self, moves: Moves, *, named: bool, pad: str = " ") -> Text:
        return Text(" ").join(self._move(move, named, pad) for move in moves)

    def _move(self, move: Feedback, named: bool, pad: str) -> Text:
        if self._styles and not self._is_spelt:
            return terminal.painted(move, self._styles, pad)
        colours = "".join(from_left(*move))
        spelt = Feedback(starred(colours), colours)
        pattern = terminal.painted(spelt, self._styles, "") if self._styles else spelt.word
        return Text.assemble(f"{display(move.word)} " * named, pattern)

    def _text(self, line: str, style: str = "") -> Text:
        return Text(line.translate(self._symbols), style)
