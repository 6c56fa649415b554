"""The one table, which draws itself for a terminal and in Markdown, and records as CSV.

`overview.html` and `overview.typ` draw it on a page. Cells are text, never markup.
"""

import csv
import io
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import rich.table
from rich.cells import cell_len
from rich.console import Group, RenderableType
from rich.segment import Segment, Segments
from rich.text import Text

from treebuilder.output import markdown
from treebuilder.output.phrases import printable
from treebuilder.output.terminal import paragraphs

GUTTER = 2
NOTHING = "-"


@dataclass(frozen=True)
class Column:
    """A heading and its cells, as people read them.

    values: the figures behind the cells, for a plot.
    best: the rows that beat another and are beaten by none.
    style: "bold", which Markdown keeps too, or "dim".
    marks: a sign after each cell, outside its style.
    spare: if a terminal is too narrow, columns are left out in the order of this number.
    """

    heading: str
    cells: Sequence[str | Text]
    is_number: bool = False
    values: Sequence[Any] = ()
    best: frozenset[int] = frozenset()
    style: str = ""
    marks: Sequence[str] = ()
    spare: int | None = None

    @classmethod
    def numbers(
        cls, heading: str, values: Iterable[float | None], form: str = ",", **more: Any
    ) -> Self:
        """Return a column of figures, each written by this format."""
        values = list(values)
        cells = [NOTHING if value is None else format(value, form) for value in values]
        return cls(heading, cells, is_number=True, values=values, **more)

    @classmethod
    def contest(
        cls,
        heading: str,
        values: Sequence[float],
        write: Callable[[float], str],
        choose: Callable[[Sequence[float]], float] = min,
    ) -> Self:
        """Return a column of figures with the best ones marked, unless all are equal."""
        rows = range(len(values)) if len(set(values)) > 1 else ()
        best = frozenset(row for row in rows if values[row] == choose(values))
        return cls(heading, list(map(write, values)), True, values, best)

    @property
    def width(self) -> int:
        """The room that it needs in a terminal."""
        mark = max(map(cell_len, self.marks), default=0)
        cells = max((cell_len(str(cell)) for cell in self.cells), default=0)
        return max(cells + mark, *map(cell_len, self.heading.split("\n")))

    def styled(self) -> list[Text]:
        """Return the cells for a terminal."""
        styles = ("bold green" if row in self.best else self.style for row in self._rows)
        return [
            Text.assemble(cell if isinstance(cell, Text) else (cell, style), mark)
            for cell, style, mark in zip(self.cells, styles, self._marks, strict=True)
        ]

    def marked(self) -> list[str]:
        """Return the cells as plain text, each with its mark."""
        return [f"{cell}{mark}" for cell, mark in zip(self.cells, self._marks, strict=True)]

    def markdown(self) -> list[str]:
        """Return the heading, the rule under it and the cells, all of one width."""
        cells = []
        for row, cell, mark in zip(self._rows, self.cells, self._marks, strict=True):
            text = markdown.escaped(str(cell))
            is_bold = text and (self.style == "bold" or row in self.best)
            cells.append(f"{f'**{text}**' if is_bold else text} {mark}".rstrip())
        heading = markdown.escaped(self.heading)
        width = max(3, *map(cell_len, [heading, *cells]))
        rule = "-" * (width - 1) + (":" if self.is_number else "-")
        return [self.padded(cell, width) for cell in (heading, rule, *cells)]

    def padded(self, cell: str, width: int) -> str:
        """Set a number to the right, and anything else to the left."""
        gap = " " * (width - cell_len(cell))
        return gap + cell if self.is_number else cell + gap

    @property
    def _rows(self) -> range:
        return range(len(self.cells))

    @property
    def _marks(self) -> Sequence[str]:
        return self.marks or [""] * len(self.cells)


@dataclass(frozen=True)
class Table:
    """Columns of equal length. The first names the rows."""

    columns: Sequence[Column]
    heading_style: str = "dim"  # For a terminal.

    def markdown(self) -> str:
        """Return a table as GitHub reads them, which lines up unrendered too."""
        rows = zip(*(column.markdown() for column in self.columns), strict=True)
        return "\n".join(f"| {' | '.join(row)} |" for row in rows)

    def span(self, gutter: int = GUTTER) -> int:
        """Return its width in letters."""
        return sum(column.width for column in self.columns) + gutter * (len(self.columns) - 1)

    def terminal(self, width: int) -> RenderableType:
        """Fit the width: leave out spare columns, then close the rest up, or go on below."""
        table = self._without_spare(width)
        if table.span() <= width:
            return table._unwrapped(GUTTER)
        if table.span(1) <= width:
            return table._unwrapped(1)
        return paragraphs(part.wrapped() for part in table._split(width))

    def wrapped(self) -> RenderableType:
        """Fit any terminal by folding the long cells."""
        has_headings = any(column.heading for column in self.columns)
        grid = rich.table.Table(
            box=None,
            padding=(0, 0, 0, GUTTER),
            pad_edge=False,
            show_header=has_headings,
            header_style=self.heading_style,
        )
        for column in self.columns:
            grid.add_column(
                Text(column.heading),
                justify="right" if column.is_number else "left",
                overflow="fold",
                no_wrap=column.is_number or column.style == "bold",
            )
        for row in zip(*(column.styled() for column in self.columns), strict=True):
            grid.add_row(*row)
        return grid

    def lines(self, gutter: int) -> tuple[list[Text], list[Text]]:
        """Return the headings and the rows, all of one width. A heading's upper lines are bold."""
        tallest = max(len(column.heading.splitlines()) for column in self.columns)
        columns = []
        for column in self.columns:
            *upper, last = column.heading.split("\n")
            headings = [Text(line, "bold") for line in upper] + [Text(last, self.heading_style)]
            headings = [Text()] * (tallest - len(headings)) + headings if tallest else []
            width = column.width
            columns.append([_padded(column, cell, width) for cell in headings + column.styled()])
        lines = [Text(" " * gutter).join(cells) for cells in zip(*columns, strict=True)]
        return lines[:tallest], lines[tallest:]

    def _unwrapped(self, gutter: int) -> RenderableType:
        if any(column.best or column.style or column.marks for column in self.columns):
            headings, rows = self.lines(gutter)
            return Group(*headings, *rows)
        # Styling and wrapping thousands of lines would take longer than ranking them.
        columns = []
        for column in self.columns:
            width = column.width
            columns.append([column.padded(str(c), width) for c in (column.heading, *column.cells)])
        heading, *lines = map((" " * gutter).join, zip(*columns, strict=True))
        body = Segments(map(Segment, lines), new_lines=True)
        return Group(Text(heading.rstrip(), self.heading_style), body)

    def _without_spare(self, width: int) -> "Table":
        excess, kept = self.span() - width, list(self.columns)
        spare = [column for column in self.columns if column.spare is not None]
        for column in sorted(spare, key=lambda column: column.spare or 0):
            if excess > 0:
                kept.remove(column)
                excess -= column.width + GUTTER
        return replace(self, columns=kept)

    def _split(self, width: int) -> list["Table"]:
        """Deal the columns into tables that fit, each beginning with the first."""
        first, second, *rest = self.columns
        parts = [[first, second]]
        for column in rest:
            if Table([*parts[-1], column]).span() > width:
                parts.append([first])
            parts[-1].append(column)
        return [replace(self, columns=part) for part in parts]


def _padded(column: Column, cell: Text, width: int) -> Text:
    gap = " " * (width - cell.cell_len)
    return Text.assemble(gap, cell) if column.is_number else Text.assemble(cell, gap)


def as_csv(records: Sequence[Mapping[str, object]]) -> bytes:
    """Return a file for scripts and spreadsheets, with the first record's keys. Truth is 1 or 0."""
    file, keys = io.StringIO(), list(records[0])
    rows: list[Sequence[object]] = [keys, *([record[key] for key in keys] for record in records)]
    csv.writer(file, lineterminator="\n").writerows(map(_csv_cell, row) for row in rows)
    text = file.getvalue()
    # Spreadsheets read UTF-8 only behind a byte-order mark, which scripts are better without.
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")


def _csv_cell(value: object) -> object:
    if isinstance(value, str):
        line = printable(value)
        return f"'{line}" if line.startswith(tuple("=+-@")) else line  # Not a formula.
    return int(value) if isinstance(value, bool) else value
