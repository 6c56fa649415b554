"""The whole tree in one picture: a band for each guess, cut into a cell for each position.

A cell is as wide as its share of games, and hangs below the cell that leads to it. Lengths are
in points, measured from the top left corner.
"""

from collections.abc import Iterator, Sequence
from textwrap import wrap
from typing import TYPE_CHECKING, Any, NamedTuple

from treebuilder.features.pictures.result import Position, View, branches
from treebuilder.game.words import display
from treebuilder.output import figure
from treebuilder.output.phrases import share
from treebuilder.output.style import drawn, ems, squeeze, tiles

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_WIDTH, _MARGIN, _LEFT = 1080, 24, 108  # The cells start at _LEFT.
_SPAN = _WIDTH - _LEFT - _MARGIN
_LINE, _GAP, _PADDING = 14, 3, 6
_ROOT_HEIGHT = 34
_NARROW_TILE, _WIDE_TILE = 12, 15  # A letter is 0.7 of its tile, and none is under 8 pt.
_NARROWEST_WITH_WORD = _NARROW_TILE + 2
_LARGEST_TYPE = 18

# Dark letters read on all of these, and the ends of games are the darker in black and white too.
_SHADES = "#dde2de", "#ebeeeb"  # The root's branches take turns, so that each can be followed down.
_WON, _WON_HIGH_CONTRAST, _LOST = "#5fae76", "#e58a48", "#c96f9b"


class Cell(NamedTuple):
    """A position. `band` counts from 0, and `won` is the weight that its word wins."""

    position: Position
    band: int
    left: float
    width: float
    won: int
    shade: str


class Band(NamedTuple):
    """One guess of the game."""

    turn: int
    top: float
    height: float
    cells: Sequence[Cell]


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float
    fill: str


def dumps(view: View, format: figure.Format) -> bytes:
    """Return the picture."""
    caption = _caption(view)
    bands = _bands(view, top=_MARGIN + sum(1.5 * size for _, size, _ in caption) + _LINE)
    height = bands[-1].top + bands[-1].height + _MARGIN

    def draw(page: "Figure") -> None:
        page.set_layout_engine("none")
        axes = page.add_axes((0, 0, 1, 1), xlim=(0, _WIDTH), ylim=(height, 0))
        axes.set_axis_off()
        _write_caption(axes, caption)
        for band in bands:
            _draw_band(axes, view, band)

    return figure.dumps(draw, format, (_WIDTH / 72, height / 72))


def cells(view: View) -> Iterator[Cell]:
    """Yield each position down to the view's depth, with the likeliest branches on the left."""
    graph = view.graph

    def visit(position: Position, left: float, shade: str) -> Iterator[Cell]:
        band, children = len(position) - len(view.root), branches(graph, position)
        weight, weights = graph.nodes[position]["weight"], _weights(view, children)
        yield Cell(position, band, left, _width(view, weight), weight - sum(weights), shade)
        for place, child in enumerate(children if band + 1 < view.depth else []):
            yield from visit(child, left, shade if band else _SHADES[place % 2])
            left += _width(view, weights[place])

    return visit(view.root, _LEFT, _SHADES[0])


def _weights(view: View, positions: Sequence[Position]) -> list[int]:
    return [view.graph.nodes[position]["weight"] for position in positions]


def _width(view: View, weight: int) -> float:
    return float(_SPAN * weight / view.graph.nodes[view.root]["weight"])


def _share(view: View, weight: int) -> str:
    return share(weight, view.graph.nodes[view.root]["weight"])


def _bands(view: View, top: float) -> list[Band]:
    by_band: dict[int, list[Cell]] = {}
    for cell in cells(view):
        by_band.setdefault(cell.band, []).append(cell)
    bands = []
    for number, row in sorted(by_band.items()):
        height = 3 * _PADDING + 2 * _NARROW_TILE * view.length if number else _ROOT_HEIGHT
        bands.append(Band(len(view.moves) + number + 1, top, height, row))
        top += height + _GAP
    return bands


def _caption(view: View) -> list[tuple[str, int, str]]:
    """Return the lines above the picture, each with its size and colour."""
    won = "Orange" if view.style.high_contrast else "Green"
    legend = (
        f"Each cell is a word to play, below the colours that lead to it, and is as wide as its "
        f"{view.measure}. {won} is the part that the word wins."
    )
    facts = [line for label, fact in view.facts for line in wrap(f"{label}: {fact}", 170)]
    return [
        *((line, 22, figure.INK) for line in wrap(view.heading, 60)),
        (legend, 11, figure.INK),
        *((line, 10, figure.FAINT_INK) for line in facts),
    ]


def _write_caption(axes: "Axes", caption: Sequence[tuple[str, int, str]]) -> None:
    top: float = _MARGIN
    for line, size, colour in caption:
        weight = "bold" if size > _LARGEST_TYPE else "normal"
        axes.text(_MARGIN, top, line, size=size, color=colour, weight=weight, va="top")
        top += 1.5 * size


def _draw_band(axes: "Axes", view: View, band: Band) -> None:
    is_lost = band.turn > view.tree.game.rules.max_guesses
    ending = _LOST if is_lost else _WON_HIGH_CONTRAST if view.style.high_contrast else _WON
    won = _share(view, sum(cell.won for cell in band.cells))
    axes.text(_MARGIN, band.top + 13, f"Guess {band.turn}", size=12, weight="bold")
    outcome = f"{won} {'lost' if is_lost else 'won'}"
    axes.text(_MARGIN, band.top + 13 + _LINE, outcome, size=10, color=figure.FAINT_INK)

    boxes = [Box(cell.left, band.top, cell.width, band.height, cell.shade) for cell in band.cells]
    for cell in band.cells:
        width = _width(view, cell.won)
        boxes.append(Box(cell.left + cell.width - width, band.top, width, band.height, ending))
    _fill(axes, _joined(boxes))
    edges = [cell.left + side for cell in band.cells if cell.width > 2 for side in (0, cell.width)]
    axes.vlines(edges, band.top, band.top + band.height, color="white", linewidth=0.7)
    for cell in band.cells:
        if cell.width >= _NARROWEST_WITH_WORD:
            _label(axes, view, cell, band.top)


def _joined(boxes: Sequence[Box]) -> list[Box]:
    """Join neighbours of one colour, or the seams between thousands of slivers would show."""
    joined: list[Box] = []
    for box in (box for box in boxes if box.width):
        last = joined[-1] if joined else None
        if last and last.fill == box.fill and abs(last.left + last.width - box.left) < 1e-6:
            joined[-1] = last._replace(width=last.width + box.width)
        else:
            joined.append(box)
    return joined


def _label(axes: "Axes", view: View, cell: Cell, top: float) -> None:
    """Write a cell's word and the tiles that lead to it: across if they fit, or else downwards."""
    node = view.graph.nodes[cell.position]
    word, middle = display(node["guess"]), cell.left + cell.width / 2
    centred: dict[str, Any] = {"ha": "center", "va": "top"}
    if not cell.band:
        axes.text(middle, top + 9, word, size=_LARGEST_TYPE, weight="bold", **centred)
    elif cell.width >= _NARROW_TILE * view.length + _PADDING:
        size = min((cell.width - _PADDING) / view.length, _WIDE_TILE)
        _draw_tiles(axes, view, cell, top + _PADDING, size, is_across=True)
        top += _WIDE_TILE + 2 * _PADDING
        size = min(size, (cell.width - _PADDING) / ems(word))
        axes.text(middle, top, word, size=size, weight="bold", **centred)
        axes.text(middle, top + _WIDE_TILE + 2, _share(view, node["weight"]), size=9, **centred)
    else:
        size = min(cell.width - 2, _NARROW_TILE)
        _draw_tiles(axes, view, cell, top + _PADDING, size, is_across=False)
        top += _NARROW_TILE * view.length + 2 * _PADDING
        size = min(size, _NARROW_TILE * view.length / ems(word))
        axes.text(middle, top, word, size=size, weight="bold", rotation=-90, **centred)


def _draw_tiles(
    axes: "Axes", view: View, cell: Cell, top: float, size: float, *, is_across: bool
) -> None:
    left = cell.left + (cell.width - size * (view.length if is_across else 1)) / 2
    row = (drawn if is_across else tiles)(
        view.graph.nodes[cell.position[:-1]]["guess"], cell.position[-1]
    )
    style: dict[str, Any] = {"ha": "center", "va": "center_baseline", "weight": "bold"}
    boxes = []
    for place, (letter, colour) in enumerate(row):
        x, y = (left + size * place, top) if is_across else (left, top + size * place)
        tile = view.style.palette[colour]
        boxes.append(Box(x, y, size, size, tile.fill))
        points = 0.7 * size * squeeze(letter)
        axes.text(x + size / 2, y + size / 2, letter, size=points, color=tile.ink, **style)
    _fill(axes, boxes, outline=0.8)


def _fill(axes: "Axes", boxes: Sequence[Box], outline: float = 0) -> None:
    from matplotlib.collections import PolyCollection

    corners = [[(x, y), (x + w, y), (x + w, y + h), (x, y + h)] for x, y, w, h, _ in boxes]
    fills = [box.fill for box in boxes]
    shapes = PolyCollection(corners, facecolors=fills, edgecolors="white", linewidths=outline)
    shapes.set_snap(False)  # Rounding to whole pixels would lose the thinnest cells.
    axes.add_collection(shapes, autolim=False)
