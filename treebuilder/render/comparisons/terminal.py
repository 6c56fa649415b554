"""A comparison for a terminal of any width. Text is built as `Text`, never read as markup."""

from collections.abc import Iterable, Sequence
from math import ceil

from rich.cells import cell_len
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from treebuilder.render.comparisons import content
from treebuilder.render.comparisons.content import Bar, Column
from treebuilder.render.look import Look
from treebuilder.render.terminal import labelled
from treebuilder.results.comparison import Comparison
from treebuilder.results.duel import duel

_BAR_WIDTH = 16
_GUTTER = 2
_WORDS = 10


def report(comparison: Comparison, look: Look, width: int) -> RenderableType:
    """Return the table, the histograms, and for two strategies where they differ."""
    blocks = [
        scores(comparison, look, width),
        _titled("Games by number of guesses", _histograms(comparison, width)),
    ]
    if pair := duel(comparison):
        blocks.append(_titled("Head to head", Text(content.verdict(comparison, pair))))
        if pair.gaps:
            blocks.append(_titled(content.GAPS_TITLE, _grid(content.gaps(comparison, pair))))
        if pair.forks:
            blocks.append(_titled(content.FORKS_TITLE, _grid(content.forks(comparison, pair))))
    for entry in comparison.entries:
        if facts := content.remarks(comparison, entry, _WORDS):
            blocks.append(_titled(entry.label, labelled(facts)))
    return _spaced(blocks)


def scores(comparison: Comparison, look: Look, width: int) -> RenderableType:
    """Return only the main table, under its heading."""
    heading = _titled(content.title(comparison, look), labelled(content.setting(comparison)))
    legend = Text(content.legend(comparison), "dim")
    return _spaced([heading, _table(content.scores(comparison), width), legend])


def _titled(title: str, body: RenderableType) -> RenderableType:
    return Group(Text(title, "bold"), body)


def _spaced(blocks: Iterable[RenderableType]) -> RenderableType:
    return Group(*[part for block in blocks for part in (Text(), block)][1:])


def _table(columns: Sequence[Column], width: int) -> RenderableType:
    """Lay out a table. If it is too wide, close it up, or cut it into several."""
    if sum(map(_width, columns)) + len(columns) - 1 <= width < _span(columns):
        return _grid(columns, gutter=1)
    first, *rest = columns
    parts: list[list[Column]] = [[first]]
    for column in rest:
        if _span([*parts[-1], column]) > width and len(parts[-1]) > 1:
            parts.append([first])
        parts[-1].append(column)
    return _spaced(map(_grid, parts))


def _span(columns: Sequence[Column]) -> int:
    return sum(map(_width, columns)) + _GUTTER * (len(columns) - 1)


def _width(column: Column) -> int:
    return max(map(cell_len, (column.heading, *column.cells)))


def _grid(columns: Sequence[Column], gutter: int = _GUTTER) -> Table:
    table = Table(box=None, padding=(0, 0, 0, gutter), pad_edge=False, header_style="dim")
    for column in columns:
        table.add_column(
            Text(column.heading),
            justify="right" if column.is_number else "left",
            overflow="fold",
            no_wrap=column.is_number,
        )
    for row in range(len(columns[0].cells)):
        table.add_row(*(Text(c.cells[row], "bold green" if row in c.best else "") for c in columns))
    return table


def _histograms(comparison: Comparison, width: int) -> RenderableType:
    """Set as many histograms side by side as fit."""
    histograms = content.histograms(comparison)
    digits = max(len(f"{bar.games:,}") for bars in histograms for bar in bars)
    names = max(len(bar.name) for bar in histograms[0])
    each = names + len(": ") + digits + len(" ") + _BAR_WIDTH
    across = max(1, (width + _GUTTER) // (each + _GUTTER))
    rows = []
    for start in range(0, len(histograms), across):
        row = Table.grid(padding=(0, _GUTTER))
        entries = comparison.entries[start : start + across]
        for _ in entries:
            row.add_column(width=each, overflow="fold")
        row.add_row(*(Text(entry.label) for entry in entries))
        row.add_row(*(_bars(bars, names, digits) for bars in histograms[start : start + across]))
        rows.append(row)
    return _spaced(rows)


def _bars(bars: Sequence[Bar], names: int, digits: int) -> Text:
    lines = []
    for bar in bars:
        mark, colour = ("#", "green") if bar.is_won else ("x", "red")
        drawn = mark * ceil(_BAR_WIDTH * bar.size)
        lines.append(
            Text.assemble(f"{bar.name:>{names}}: {bar.games:>{digits},} ", (drawn, colour))
        )
    return Text("\n").join(lines)
