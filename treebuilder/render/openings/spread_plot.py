"""A histogram of the scores of all openings, with the ranked ones marked on it."""

from collections.abc import Sequence
from math import ceil
from statistics import fmean, median
from typing import TYPE_CHECKING

from treebuilder.game.patterns import GREEN
from treebuilder.game.words import display
from treebuilder.render import figure
from treebuilder.render.openings.shared import decimals, meaning, source
from treebuilder.render.palette import STANDARD
from treebuilder.render.phrases import counted
from treebuilder.results.opening import Openings, Spread

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_BINS = 60
_BAR = "#b4b9bf"
_MARKS = ("solid", "dashed", "dashdot", "dotted", (0, (8, 2, 1, 2, 1, 2)))


def dumps(result: Openings, spreads: Sequence[Spread], format: figure.Format) -> bytes:
    """Return the picture: a panel for each size of opening."""

    def draw(page: "Figure") -> None:
        panels = page.subplots(len(spreads), squeeze=False)[:, 0]
        for axes, spread in zip(panels, spreads, strict=True):
            _draw_scores(axes, result, spread)
            _mark_openings(axes, result, spread.size)
        page.supxlabel(f"Over the {source(result.words, result.over)}", size=9, wrap=True)

    return figure.dumps(draw, format, (10, 0.4 + 4 * len(spreads)))


def _draw_scores(axes: "Axes", result: Openings, spread: Spread) -> None:
    from matplotlib.ticker import MaxNLocator

    scores, places = spread.scores, decimals(result)
    if spread.size == len(spread.lead) + 1:
        what = counted(len(scores), "word")
    else:
        what = f"{counted(len(scores), 'set')} of {spread.size - len(spread.lead)} words"
    after = f" after {display('+'.join(spread.lead))}" if spread.lead else ""
    axes.set_title(f"{'A random sample of' if spread.is_sample else 'All'} {what}{after}")
    axes.set(xlabel=meaning(result), ylabel="Openings")
    axes.yaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_formatter("{x:,.0f}")
    axes.grid(axis="y")
    if not scores:
        return
    bins: int | list[float] = _BINS
    if all(score.is_integer() for score in scores):  # Give each bar as many whole numbers.
        low, high = int(min(scores)), int(max(scores))
        step = ceil((high - low + 1) / _BINS)
        bins = [edge - 0.5 for edge in range(low, high + step + 1, step)]
    form = f",.{places or 1}f"
    label = f"mean {fmean(scores):{form}}, median {median(scores):{form}}"
    axes.hist(scores, bins, color=_BAR, edgecolor="white", linewidth=0.5, label=label)


def _mark_openings(axes: "Axes", result: Openings, size: int) -> None:
    rows = [row for row in result if len(row.words) == size]
    for row, style in zip(rows, _MARKS, strict=False):
        label = f"{display(str(row))}  {row.score:,.{decimals(result)}f}"
        axes.axvline(row.score, color=STANDARD[GREEN].fill, linestyle=style, lw=1.2, label=label)
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1), handlelength=3, fontsize=9)
