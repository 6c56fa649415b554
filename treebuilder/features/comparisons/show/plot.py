"""A comparison as a figure: a row for each strategy, and for two, their margins."""

import textwrap
from collections.abc import Sequence
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING, Any

from treebuilder.features.comparisons.result import Comparison, HeadToHead, head_to_head
from treebuilder.features.comparisons.show import content
from treebuilder.output import figure, phrases
from treebuilder.output.figure import FAINT_INK, INK, RULE
from treebuilder.output.overview import Bar
from treebuilder.output.style import Style
from treebuilder.output.table import Column
from treebuilder.tree.tree import game_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# A bar's fill and ink, by guess.
_WON = (
    ("#08301a", "white"),
    ("#14532a", "white"),
    ("#2f8547", "white"),
    ("#8cc88a", INK),
    ("#f8e08e", INK),
    ("#de8a2c", INK),
)
_LATE, _LOST, _MISSING = ("#8a5a2b", "white"), ("#b3261e", "white"), ("#f4f4f4", INK)
_HATCHES: dict[str, dict[str, Any]] = {"missing": {"hatch": "///", "edgecolor": RULE, "lw": 0}}
_SIDES = "#1f66a8", "#b85c00"

_WIDTH, _ROW, _LINE, _MARGINS = 11.5, 0.46, 0.19, 2.0  # Inches.
_TITLE_LETTERS, _VERDICT_LETTERS, _LABEL_LETTERS, _LINE_LETTERS = 75, 115, 26, 150
_ROOM_FOR_A_SHARE = 0.06


def dumps(comparison: Comparison, style: Style, format: figure.Format) -> bytes:
    """Return the figure as SVG or PNG."""
    pair = head_to_head(comparison.ranked)
    labels = [textwrap.fill(entry.label, _LABEL_LETTERS) for entry in comparison.ranked]
    lines = textwrap.wrap(_footnote(comparison), _LINE_LETTERS)
    row = max(_ROW, _LINE * (max(label.count("\n") for label in labels) + 1.5))
    heights = [
        row * len(labels),
        *([_MARGINS] if pair and pair.margins else []),
        _LINE * len(lines),
    ]
    title = textwrap.wrap(content.title(comparison, style), _TITLE_LETTERS)
    verdict = textwrap.wrap(content.verdict(comparison), _VERDICT_LETTERS)
    draw = partial(_draw, comparison, pair, (title, verdict), labels, lines, heights)
    height = figure.head_inches(title, verdict) + sum(heights) + 0.65 * len(heights)
    return figure.dumps(draw, format, (_WIDTH, height))


def _footnote(comparison: Comparison) -> str:
    facts = dict(content.setting(comparison))
    names = (game_of(entry.tree).lists.name for entry in comparison.ranked)
    facts.setdefault("Lists", ", ".join(dict.fromkeys(names)))
    return " ".join(
        [f"{name}: {fact}." for name, fact in facts.items()] + content.caveats(comparison)
    )


def _draw(
    comparison: Comparison,
    pair: HeadToHead | None,
    heading: tuple[Sequence[str], Sequence[str]],
    labels: Sequence[str],
    notes: Sequence[str],
    heights: Sequence[float],
    canvas: "Figure",
) -> None:
    figure.head(canvas, *heading)
    canvas.supxlabel("\n".join(notes), x=0.01, ha="left", size=9, color=FAINT_INK)
    columns = {column.heading: column for column in content.scores(comparison).columns}
    behind = ["", *(f"{entry.standing.behind:+.4f}" for entry in comparison.ranked[1:])]
    table = [Column("Behind", behind, is_number=True)] if len(behind) > 1 else []
    table += [columns[name] for name in ("Worst", "Lost", "Missing", "Proof") if name in columns]
    grid = canvas.add_gridspec(
        len(heights) - 1,
        3,
        height_ratios=heights[:-1],
        width_ratios=(5.6, 1.7, 0.95 * len(table)),
        hspace=0.08,
    )
    shares, means, rest = (canvas.add_subplot(grid[0, column]) for column in range(3))
    for axes in shares, means, rest:
        axes.set_ylim(len(labels) - 0.5, -0.5)
        axes.set_yticks([])
        axes.spines["left"].set_visible(False)
    shares.set_yticks(range(len(labels)), labels)
    shares.tick_params(axis="y", length=0)
    _shares(shares, comparison)
    _means(means, comparison, columns["Mean"])
    _table(rest, table)
    if pair and pair.margins:
        _margins(canvas.add_subplot(grid[1, :]), comparison, pair)


def _shares(axes: "Axes", comparison: Comparison) -> None:
    """Stack each strategy's games by their length, so that an edge reads as "won by then"."""
    keys, answers = {}, content.weight_of(comparison)
    for row, bars in enumerate(content.histograms(comparison)):
        left = 0.0
        for (name, (fill, ink)), alike in groupby((bar for bar in bars if bar.weight), _key):
            games = sum(bar.weight for bar in alike)
            share, text = games / answers, phrases.share(games, answers)
            keys[name] = axes.barh(row, share, 0.72, left, color=fill, **_HATCHES.get(name, {}))
            if share >= _ROOM_FOR_A_SHARE:
                axes.text(left + share / 2, row, text, ha="center", va="center", color=ink, size=8)
            left += share
    axes.set_xlim(0, 1)
    axes.set_xticks([0, 0.25, 0.5, 0.75, 1], ["0", "25%", "50%", "75%", "100%"], size=9)
    names = sorted(keys)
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


def _key(bar: Bar) -> tuple[str, tuple[str, str]]:
    """Return a bar's name in the key, and its colours."""
    if not bar.is_won:
        return ("lost", _LOST) if bar.name.isdecimal() else (bar.name, _MISSING)
    guess = int(bar.name)
    return (bar.name, _WON[guess - 1]) if guess <= len(_WON) else (f"{len(_WON) + 1}+", _LATE)


def _means(axes: "Axes", comparison: Comparison, column: Column) -> None:
    """Plot dots, not bars: means differ too little for an axis that starts at zero."""
    means = {row: entry.standing.mean for row, entry in enumerate(comparison)}
    for row, mean in means.items():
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
    low, high = min(means.values()), max(means.values())
    spread = max(high - low, 0.05)
    axes.set_xlim(low - 0.2 * spread, low + 1.9 * spread)
    axes.locator_params(axis="x", nbins=3)
    axes.tick_params(labelsize=9)
    axes.set_title("Mean guesses", size=10)


def _table(axes: "Axes", columns: Sequence[Column]) -> None:
    axes.set_axis_off()
    for place, column in enumerate(columns):
        x = (place + (0.8 if column.is_number else 0)) / len(columns)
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
            axes.text(x, row, str(cell).replace(", ", ",\n"), ha=side, va="center")


def _margins(axes: "Axes", comparison: Comparison, pair: HeadToHead) -> None:
    """Count the answers by how many guesses sooner each strategy finds them."""
    widest = max(1, *map(abs, pair.margins))
    steps = [f"by {size}" for size in range(1, widest + 1)] + ["it alone\nfinds"] * any(pair.only)
    tallest = max(*pair.margins.values(), *pair.only)
    for side, entry in enumerate(comparison):
        sign, colour = (1, -1)[side], _SIDES[side]
        counts = [pair.margins[sign * size] for size in range(1, widest + 1)]
        counts += [pair.only[side]] * any(pair.only)
        places = [-sign * place for place in range(1, len(steps) + 1)]
        axes.bar_label(axes.bar(places, counts, color=colour), fmt="{:,.0f}")
        label = textwrap.fill(f"{entry.label} is faster on {sum(counts):,}", 40)
        edge = ("left", "right")[side]
        axes.text(side, 0.97, label, transform=axes.transAxes, ha=edge, va="top", color=colour)
    axes.bar_label(axes.bar(0, pair.level, color=RULE), fmt="{:,.0f}")
    axes.set_xticks(range(-len(steps), len(steps) + 1), [*reversed(steps), "tie", *steps])
    axes.set_yticks([])
    axes.set_ylim(0, 1.4 * tallest)  # The names go above every bar.
    axes.spines["left"].set_visible(False)
    axes.set_title("Answers, by the guesses saved", size=10)
