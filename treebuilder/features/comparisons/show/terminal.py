"""A comparison for a terminal of any width. Text is built as `Text`, never read as markup."""

from collections.abc import Sequence
from math import ceil

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from treebuilder.features.comparisons.result import Comparison, head_to_head
from treebuilder.features.comparisons.show import content
from treebuilder.output.overview import Bar
from treebuilder.output.style import Style
from treebuilder.output.table import GUTTER
from treebuilder.output.terminal import labelled, paragraphs, titled

_BAR_WIDTH = 16
_WORDS = 10


def report(comparison: Comparison, style: Style, width: int) -> RenderableType:
    """Return the tables, the histograms, and for two strategies where they differ."""
    blocks = [
        scores(comparison, style, width),
        titled(content.HISTOGRAMS_TITLE, _histograms(comparison, width)),
    ]
    if pair := head_to_head(comparison.ranked):
        if pair.gaps:
            blocks.append(titled(content.GAPS_TITLE, content.gaps(comparison, pair).wrapped()))
        if pair.forks:
            blocks.append(titled(content.FORKS_TITLE, content.forks(comparison, pair).wrapped()))
    for entry in comparison.ranked:
        if facts := content.remarks(comparison, entry, _WORDS):
            blocks.append(titled(entry.label, labelled(facts)))
    return paragraphs(blocks)


def scores(comparison: Comparison, style: Style, width: int) -> RenderableType:
    """Return only the verdict and the tables behind it."""
    blocks = [
        titled(content.title(comparison, style), labelled(content.setting(comparison))),
        Text(content.verdict(comparison), "bold"),
        content.scores(comparison).terminal(width),
        Text(content.legend(comparison), "dim"),
    ]
    if differences := content.differences(comparison):
        blocks.append(titled(content.differences_title(comparison), differences.terminal(width)))
        blocks.append(Text(content.DIFFERENCES_NOTE, "dim"))
    return paragraphs(blocks)


def _histograms(comparison: Comparison, width: int) -> RenderableType:
    """Set as many histograms side by side as fit."""
    histograms = content.histograms(comparison)
    digits = max(len(bar.text) for bars in histograms for bar in bars)
    names = max(len(bar.name) for bar in histograms[0])
    each = names + len(": ") + digits + len(" ") + _BAR_WIDTH
    across = max(1, (width + GUTTER) // (each + GUTTER))
    rows = []
    for start in range(0, len(histograms), across):
        row = Table.grid(padding=(0, GUTTER))
        entries = comparison.ranked[start : start + across]
        for _ in entries:
            row.add_column(width=each, overflow="fold")
        row.add_row(*(Text(entry.label) for entry in entries))
        row.add_row(*(_bars(bars, names, digits) for bars in histograms[start : start + across]))
        rows.append(row)
    return paragraphs(rows)


def _bars(bars: Sequence[Bar], names: int, digits: int) -> Text:
    lines = []
    for bar in bars:
        mark, colour = ("#", "green") if bar.is_won else ("x", "red")
        drawn = mark * ceil(_BAR_WIDTH * bar.size)
        lines.append(Text.assemble(f"{bar.name:>{names}}: {bar.text:>{digits}} ", (drawn, colour)))
    return Text("\n").join(lines)
