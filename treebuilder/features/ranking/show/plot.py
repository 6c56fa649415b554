"""A ranking as a plot."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from treebuilder.features.ranking.result import RankedOpener, Ranking
from treebuilder.features.ranking.show.table import measured
from treebuilder.game.words import display
from treebuilder.output.figure import FAINT_INK, INK, RULE
from treebuilder.output.overview import Plot
from treebuilder.tree.figures import by_weight

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis
    from matplotlib.figure import Figure

_NAMED = 25  # Openers that a plot names. With more, it also has a curve of them all.
_WIDTH, _ROW, _FRAME = 9, 0.27, 0.9  # Inches.
_LABELS = {
    "entropy": "Bits of information",
    "entropy2": "Bits of information from two guesses",
    "patterns": "Buckets",
    "expected": "Candidates left, on average",
    "minimax": "Largest bucket",
}
_DOT, _LOSING = "#27753a", "#b3261e"


def plot(ranking: Ranking) -> Plot:
    """Return a dot for each of the best openers, and beside them a curve if there are more."""
    named = ranking.openers[:_NAMED]

    def draw(page: "Figure") -> None:
        meaning, values, form = _plotted(ranking)
        dots, *rest = page.subplots(1, 1 + (len(values) > _NAMED), squeeze=False)[0]
        _draw_dots(dots, named, values[:_NAMED], form)
        dots.set_xlabel(meaning)
        for curve in rest:
            _draw_curve(curve, ranking.openers, values, form)

    return Plot(draw, (_WIDTH, _FRAME + _ROW * len(named)))


def _plotted(ranking: Ranking) -> tuple[str, list[float], str]:
    """Return what the openers were chiefly ranked by: its name, its values and their format."""
    if ranking.by:
        return _LABELS[ranking.by], *measured(ranking, ranking.by)
    results = [by_weight(row.summary) for row in ranking if row.summary]
    by = ", by weight" if ranking.game.lists.weights else ""
    if guess := ranking.wins_by:
        return f"Games won by guess {guess}{by}", [each.win_by(guess) for each in results], ".2%"
    return f"Mean guesses{by}", [each.mean for each in results], ".4f"


def _draw_dots(
    axes: "Axes", openers: Sequence[RankedOpener], values: Sequence[float], form: str
) -> None:
    """Plot dots, not bars: the best openers differ too little for an axis that starts at zero."""
    for row, (opener, value) in enumerate(zip(openers, values, strict=True)):
        lost = opener.summary.lost if opener.summary else 0
        axes.axhline(row, color=RULE, linewidth=0.6, zorder=0)
        axes.plot(value, row, "X" if lost else "o", color=_LOSING if lost else _DOT, markersize=7)
        axes.annotate(
            f"{value:{form}}" + (f", loses {lost:,}" if lost else ""),
            (value, row),
            xytext=(8, 0),
            textcoords="offset points",
            va="center",
            size=9,
            bbox={"facecolor": "white", "edgecolor": "none", "pad": 1.5},
        )
    low, spread = min(values), max(values) - min(values) or 0.01 * max(values) or 1
    axes.set_xlim(low - 0.06 * spread, low + 1.55 * spread)
    axes.set_ylim(len(openers) - 0.4, -0.6)
    axes.set_yticks(range(len(openers)), [display(row.opener) for row in openers], weight="bold")
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
    _mark_scale(axes.xaxis, form)


def _draw_curve(
    axes: "Axes", openers: Sequence[RankedOpener], values: Sequence[float], form: str
) -> None:
    axes.plot(range(1, len(values) + 1), values, color=FAINT_INK, linewidth=1.4)
    for place, side in (0, 1), (len(values) // 2, 1), (len(values) - 1, -1):
        axes.plot(place + 1, values[place], "o", color=INK, markersize=4)
        axes.annotate(
            f"{display(openers[place].opener)} {values[place]:{form}}",
            (place + 1, values[place]),
            xytext=(8 * side, side * (-6 if values[0] < values[-1] else 6)),
            textcoords="offset points",
            ha="left" if side > 0 else "right",
            va="center",
            size=9,
        )
    axes.set_xlabel(f"Rank, of {len(values):,} listed")
    axes.grid(axis="y", linewidth=0.6)
    _mark_scale(axes.xaxis, ",.0f")
    _mark_scale(axes.yaxis, form)


def _mark_scale(axis: "Axis", form: str) -> None:
    from matplotlib.ticker import MaxNLocator, PercentFormatter

    axis.set_major_locator(
        MaxNLocator(5, steps=[1, 2, 5, 10], integer=form == ",.0f", min_n_ticks=1)
    )
    axis.set_major_formatter(PercentFormatter(1) if "%" in form else "{x:,g}")
    axis.set_tick_params(labelsize=9)
