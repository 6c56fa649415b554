"""Plots of a list's letters, and of the scores of its openings."""

from collections.abc import Callable, Sequence
from math import ceil
from statistics import fmean, median
from typing import TYPE_CHECKING

from treebuilder.errors import InputError
from treebuilder.features.openings.result import Openings, Spread
from treebuilder.features.openings.show.ranking import decimals, meaning, shown
from treebuilder.game.letters import Letter, Over, weights_of
from treebuilder.game.lists import WordLists
from treebuilder.game.patterns import GREEN
from treebuilder.game.words import display, joined
from treebuilder.output import figure
from treebuilder.output.phrases import counted, words_counted
from treebuilder.output.style import STANDARD

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MAX_LETTERS = 200

_CELL_INCHES = 0.42
_BARS_INCHES = 2.8
_BARS = {
    "words": "Words with the letter",
    "occurrences": "Occurrences",
    "first": "Words that begin with it",
    "last": "Words that end with it",
    "doubles": "Words with it twice in a row",
    "repeats": "Words that repeat it",
}
_BINS = 60
_BAR = "#b4b9bf"
_MARKS = ("solid", "dashed", "dashdot", "dotted", (0, (8, 2, 1, 2, 1, 2)))


def dumps_letters(
    letters: Sequence[Letter], lists: WordLists, over: Over, sort: str, format: figure.Format
) -> bytes:
    """Return bars of the count that the letters are sorted by, over a heat map of positions."""
    if len(letters) > MAX_LETTERS:
        raise InputError(f"{len(letters):,} letters are over the limit of {MAX_LETTERS} in a plot")
    heights = [_BARS_INCHES, _CELL_INCHES * lists.length]
    rows, total = [row.weighted or row for row in letters], sum(weights_of(lists, over).values())

    def label(count: int) -> str:
        return f"{100 * count / total:.1f}" if letters[0].weighted else f"{count:,}"

    def draw(page: "Figure") -> None:
        bars, heat = page.subplots(2, sharex=True, height_ratios=heights)
        bars.set_title(f"Letters in the {words_counted(lists, over)}", wrap=True)
        _draw_bars(bars, rows, sort if sort in _BARS else "words", label)
        _draw_heat(heat, rows, label)
        if letters[0].weighted:
            page.supxlabel("Figures are for every 100 games.", size=9)

    inches = max(7, 1 + _CELL_INCHES * len(letters)), sum(heights) + 1
    return figure.dumps(draw, format, inches)


def _draw_bars(
    axes: "Axes", letters: Sequence[Letter], name: str, label: Callable[[int], str]
) -> None:
    counts = [getattr(row, name) for row in letters]
    bars = axes.bar(range(len(letters)), counts, color=STANDARD[GREEN].fill)
    axes.bar_label(bars, list(map(label, counts)), fontsize=8, padding=2)
    axes.set(ylabel=_BARS[name], yticks=[], ylim=(0, 1.1 * max(1, *counts)))
    axes.spines["left"].set_visible(False)
    axes.tick_params(labelbottom=True, length=0)


def _draw_heat(axes: "Axes", letters: Sequence[Letter], label: Callable[[int], str]) -> None:
    from matplotlib.colors import LinearSegmentedColormap

    places = list(zip(*(row.positions for row in letters), strict=True))
    most = max(map(max, places))
    shades = LinearSegmentedColormap.from_list("", ["#f7faf7", STANDARD[GREEN].fill])
    across, down = range(len(letters)), range(1, len(places) + 1)
    axes.pcolormesh(across, down, places, cmap=shades, vmin=0, edgecolors="white", linewidth=1)
    for place, counts in zip(down, places, strict=True):
        for column, count in enumerate(counts):
            ink = "white" if count > 0.75 * most else figure.INK
            axes.text(column, place, label(count), ha="center", va="center", size=8, color=ink)
    axes.set_xticks(across, [display(row.letter) for row in letters])
    axes.set(ylabel="Position", yticks=down, ylim=(len(places) + 0.5, 0.5))
    axes.set_xlim(-0.5, len(letters) - 0.5)
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0)


def dumps_spread(result: Openings, spreads: Sequence[Spread], format: figure.Format) -> bytes:
    """Return a histogram of all scores for each size of opening, with the ranked ones marked."""

    def draw(page: "Figure") -> None:
        panels = page.subplots(len(spreads), squeeze=False)[:, 0]
        for axes, spread in zip(panels, spreads, strict=True):
            _draw_scores(axes, result, spread)
            _mark_openings(axes, result, spread.size)
        page.supxlabel(f"Over the {words_counted(result.words, result.over)}", size=9, wrap=True)

    return figure.dumps(draw, format, (10, 0.4 + 4 * len(spreads)))


def _draw_scores(axes: "Axes", result: Openings, spread: Spread) -> None:
    from matplotlib.ticker import MaxNLocator

    scores, places = shown(result, spread.scores), decimals(result)
    if spread.size == len(spread.lead) + 1:
        what = counted(len(scores), "word")
    else:
        what = f"{counted(len(scores), 'set')} of {spread.size - len(spread.lead)} words"
    after = f" after {display(joined(spread.lead))}" if spread.lead else ""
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
    scores = shown(result, [(row.weighted or row).score for row in rows])
    for row, score, style in zip(rows, scores, _MARKS, strict=False):
        label = f"{display(joined(row.words))}  {score:,.{decimals(result)}f}"
        axes.axvline(score, color=STANDARD[GREEN].fill, linestyle=style, lw=1.2, label=label)
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1), handlelength=3, fontsize=9)
