"""A plot with a row for each strategy: its games by their length, its mean, and more figures."""

import textwrap
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from treebuilder.output import phrases
from treebuilder.output.figure import INK, RULE
from treebuilder.output.overview import Bar, Plot, Section
from treebuilder.output.table import Column

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# A bar's fill and ink, from the first guess shown.
_WON = (
    ("#08301a", "white"),
    ("#14532a", "white"),
    ("#2f8547", "white"),
    ("#8cc88a", INK),
    ("#f8e08e", INK),
    ("#de8a2c", INK),
)
_LATE, _LOST = ("#8a5a2b", "white"), ("#b3261e", "white")

_WIDTH, _ROW, _LINE, _FRAME, _BELOW = 11.5, 0.46, 0.19, 0.9, 2.0  # Inches.
_LABEL_LETTERS = 26
_ROOM_FOR_A_SHARE = 0.06


def plot(
    distributions: Section,
    means: Column,
    more: Sequence[Column],
    note: str = "",
    below: Callable[["Axes"], None] | None = None,
) -> Plot:
    """Return the plot. `below` draws a further panel across its foot."""
    labels = [textwrap.fill(name, _LABEL_LETTERS) for name in distributions.names]
    row = max(_ROW, _LINE * (max(label.count("\n") for label in labels) + 1.5))
    heights = [row * len(labels), *([_BELOW] if below else [])]

    def draw(page: "Figure") -> None:
        widths = 5.6, 1.7, 0.1 * sum(map(_room, more)) or 0.01
        grid = page.add_gridspec(
            len(heights), 3, height_ratios=heights, width_ratios=widths, hspace=0.08, wspace=0.05
        )
        shares, dots, rest = (page.add_subplot(grid[0, column]) for column in range(3))
        for axes in shares, dots, rest:
            axes.set_ylim(len(labels) - 0.5, -0.5)
            axes.set_yticks([])
            axes.spines["left"].set_visible(False)
        shares.set_yticks(range(len(labels)), labels)
        shares.tick_params(axis="y", length=0)
        _shares(shares, distributions.bars)
        _means(dots, means)
        _table(rest, more)
        if below:
            below(page.add_subplot(grid[1, :]))

    return Plot(draw, (_WIDTH, sum(heights) + _FRAME * len(heights)), note)


def _shares(axes: "Axes", histograms: Sequence[Sequence[Bar]]) -> None:
    """Stack each strategy's games by their length, so that an edge reads as "won by then"."""
    keys, first = {}, int(histograms[0][0].name)

    def key(bar: Bar) -> tuple[str, tuple[str, str]]:
        if not bar.is_won:
            return "lost", _LOST
        place = int(bar.name) - first
        return (bar.name, _WON[place]) if place < len(_WON) else (f"{first + len(_WON)}+", _LATE)

    for row, bars in enumerate(histograms):
        left, whole = 0.0, sum(bar.weight for bar in bars)
        for (name, (fill, ink)), alike in groupby((bar for bar in bars if bar.weight), key):
            games = sum(bar.weight for bar in alike)
            share, text = games / whole, phrases.share(games, whole)
            keys[name] = axes.barh(row, share, 0.72, left, color=fill)
            if share >= _ROOM_FOR_A_SHARE:
                axes.text(left + share / 2, row, text, ha="center", va="center", color=ink, size=8)
            left += share
    axes.set_xlim(0, 1)
    axes.set_xticks([0, 0.25, 0.5, 0.75, 1], ["0", "25%", "50%", "75%", "100%"], size=9)
    names = sorted(keys, key=lambda name: (name == "lost", len(name), name))
    axes.legend(
        [keys[name] for name in names],
        names,
        loc="lower right",
        bbox_to_anchor=(1, 1),
        ncols=len(names),
        fontsize=9,
        handlelength=0.9,
        handletextpad=0.3,
        columnspacing=0.7,
        borderpad=0,
        borderaxespad=0.4,
    )
    axes.set_title("Won on guess", size=10)


def _means(axes: "Axes", column: Column) -> None:
    """Plot dots, not bars: means differ too little for an axis that starts at zero."""
    means = column.values
    for row, mean in enumerate(means):
        axes.axhline(row, color=RULE, linewidth=0.6, zorder=0)
        axes.plot(mean, row, "o", color=INK)
        axes.annotate(
            str(column.cells[row]),
            (mean, row),
            xytext=(7, 0),
            textcoords="offset points",
            va="center",
            weight="bold" if row in column.best else "normal",
            bbox={"facecolor": "white", "edgecolor": "none", "pad": 1.5},
        )
    low, high = min(means), max(means)
    spread = max(high - low, 0.05)
    axes.set_xlim(low - 0.2 * spread, low + 1.9 * spread)
    axes.locator_params(axis="x", nbins=3)
    axes.tick_params(labelsize=9)
    axes.set_title("Mean guesses", size=10)


def _room(column: Column) -> int:
    return max(column.width, 6) + 2


def _table(axes: "Axes", columns: Sequence[Column]) -> None:
    axes.set_axis_off()
    left, whole = 0, sum(map(_room, columns))
    for column in columns:
        x = (left + (_room(column) - 1 if column.is_number else 1)) / whole
        left += _room(column)
        side = "right" if column.is_number else "left"
        axes.annotate(
            column.heading,
            (x, 1),
            xycoords="axes fraction",
            xytext=(0, 6),
            textcoords="offset points",
            ha=side,
            weight="bold",
        )
        for row, cell in enumerate(column.cells):
            axes.text(x, row, str(cell), ha=side, va="center")
