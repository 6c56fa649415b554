"""A bar for each letter, over a heat map of its positions."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from treebuilder.errors import InputError
from treebuilder.game.letters import Letter, Over
from treebuilder.game.lists import WordLists
from treebuilder.game.patterns import GREEN
from treebuilder.game.words import display
from treebuilder.render import figure
from treebuilder.render.openings.shared import source
from treebuilder.render.palette import STANDARD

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


def dumps(
    letters: Sequence[Letter], lists: WordLists, over: Over, sort: str, format: figure.Format
) -> bytes:
    """Return the picture. The bars show the count that the letters are sorted by."""
    if len(letters) > MAX_LETTERS:
        raise InputError(f"{len(letters):,} letters are over the limit of {MAX_LETTERS} in a plot")
    heights = [_BARS_INCHES, _CELL_INCHES * lists.length]

    def draw(page: "Figure") -> None:
        bars, heat = page.subplots(2, sharex=True, height_ratios=heights)
        bars.set_title(f"Letters in the {source(lists, over)}", wrap=True)
        _draw_bars(bars, letters, sort if sort in _BARS else "words")
        _draw_heat(heat, letters)

    inches = max(7, 1 + _CELL_INCHES * len(letters)), sum(heights) + 1
    return figure.dumps(draw, format, inches)


def _draw_bars(axes: "Axes", letters: Sequence[Letter], name: str) -> None:
    counts = [getattr(row, name) for row in letters]
    bars = axes.bar(range(len(letters)), counts, color=STANDARD[GREEN].fill)
    axes.bar_label(bars, [f"{count:,}" for count in counts], fontsize=8, padding=2)
    axes.set(ylabel=_BARS[name], yticks=[], ylim=(0, 1.1 * max(1, *counts)))
    axes.spines["left"].set_visible(False)
    axes.tick_params(labelbottom=True, length=0)


def _draw_heat(axes: "Axes", letters: Sequence[Letter]) -> None:
    from matplotlib.colors import LinearSegmentedColormap

    places = list(zip(*(row.positions for row in letters), strict=True))
    most = max(map(max, places))
    shades = LinearSegmentedColormap.from_list("", ["#f7faf7", STANDARD[GREEN].fill])
    across, down = range(len(letters)), range(1, len(places) + 1)
    axes.pcolormesh(across, down, places, cmap=shades, vmin=0, edgecolors="white", linewidth=1)
    for place, counts in zip(down, places, strict=True):
        for column, count in enumerate(counts):
            ink = "white" if count > 0.75 * most else figure.INK
            axes.text(column, place, f"{count:,}", ha="center", va="center", size=8, color=ink)
    axes.set_xticks(across, [display(row.letter) for row in letters])
    axes.set(ylabel="Position", yticks=down, ylim=(len(places) + 0.5, 0.5))
    axes.set_xlim(-0.5, len(letters) - 0.5)
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0)
