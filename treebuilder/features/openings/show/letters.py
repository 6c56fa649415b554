"""Letter counts as a table, as JSON values, and as a chart."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from rich.console import Group, RenderableType
from rich.text import Text

from treebuilder.errors import InputError
from treebuilder.features.openings.result import (
    COUNTS,
    Letter,
    Letters,
    Openings,
    targets_of,
)
from treebuilder.game.patterns import GREEN
from treebuilder.game.words import display
from treebuilder.output import figure
from treebuilder.output.phrases import counted, share
from treebuilder.output.style import STANDARD
from treebuilder.output.table import Column, Table
from treebuilder.output.terminal import paragraphs

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


_ORDERS = {
    "words": "Words",
    "occurrences": "Occurrences",
    "first": "First",
    "last": "Last",
    "doubles": "Doubles",
}
LEGEND = "Doubles: words with the letter twice in a row. Repeats: twice anywhere."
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


def terminal(letters: Letters, width: int) -> RenderableType:
    """Return a row for each letter, then the letters in the order of each count."""
    orders = [
        Text.assemble((f"{label:<12}", "bold"), _in_order(letters, name))
        for name, label in _ORDERS.items()
    ]
    rows = table(letters).terminal(width)
    return paragraphs([Text(title(letters), "bold"), rows, Text(LEGEND), Group(*orders)])


def title(letters: Letters) -> str:
    return f"Letters in the {words_counted(letters)}"


def words_counted(result: Letters | Openings) -> str:
    """Name the words that were counted: "2,315 answers of the original lists"."""
    lists, over = result.words, result.over
    words = counted(len(targets_of(lists, over)), "answer" if over == "answers" else "guess", over)
    by_weight = ", by weight" if lists.weights and over == "answers" else ""
    return f"{words} of the {lists.name} lists{by_weight}"


def table(letters: Letters) -> Table:
    """Return a row for each letter."""
    total = _weight(letters)
    rows, is_weighted = [row.weighted or row for row in letters], bool(letters[0].weighted)

    def column(heading: str, counts: Sequence[int], spare: int | None = None) -> Column:
        cells = [f"{each / total:.1%}" if is_weighted else f"{each:,}" for each in counts]
        return Column(heading, cells, is_number=True, spare=spare)

    shares = [share(row.words, total) for row in rows]
    places = ["First", *map(str, range(2, letters.words.length)), "Last"]
    columns = [
        Column("Letter", [display(row.letter) for row in rows]),
        *([] if is_weighted else [column("Words", [row.words for row in rows])]),
        Column("Share", shares, is_number=True, spare=None if is_weighted else 1),
        column("Occurrences", [row.occurrences for row in rows]),
        *map(column, places, zip(*(row.positions for row in rows), strict=True)),
        column("Doubles", [row.doubles for row in rows]),
        column("Repeats", [row.repeats for row in rows], spare=2),
    ]
    return Table(columns, "bold")


def document(letters: Letters) -> dict[str, Any]:
    """Return the JSON document."""
    return {
        "words": letters.words.name,
        "over": letters.over,
        "count": len(targets_of(letters.words, letters.over)),
        "letters": [
            {"letter": row.letter}
            | _counts(row)
            | ({"weighted": _counts(row.weighted)} if row.weighted else {})
            for row in letters
        ],
    } | ({"weight": _weight(letters)} if letters[0].weighted else {})


def _weight(letters: Letters) -> int:
    return sum(targets_of(letters.words, letters.over).values())


def _counts(row: Letter) -> dict[str, Any]:
    return {name: getattr(row, name) for name in COUNTS}


def _in_order(letters: Sequence[Letter], name: str) -> str:
    counts = sorted((-getattr(row.weighted or row, name), row.letter) for row in letters)
    return "".join(display(letter) for count, letter in counts if count) or "none"


def plot(letters: Letters, sort: str, format: figure.Format) -> bytes:
    """Return bars of the count that the letters are sorted by, over a heat map of positions."""
    if len(letters) > MAX_LETTERS:
        raise InputError(f"{len(letters):,} letters are over the limit of {MAX_LETTERS} in a plot")
    heights = [_BARS_INCHES, _CELL_INCHES * letters.words.length]
    rows, total = [row.weighted or row for row in letters], _weight(letters)

    def label(count: int) -> str:
        return f"{100 * count / total:.1f}" if letters[0].weighted else f"{count:,}"

    def draw(page: "Figure") -> None:
        bars, heat = page.subplots(2, sharex=True, height_ratios=heights)
        bars.set_title(title(letters), wrap=True)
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
