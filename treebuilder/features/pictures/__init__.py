"""Drawing a tree, from plain arguments."""

from collections.abc import Iterable
from math import inf
from typing import Literal

from treebuilder.errors import InputError
from treebuilder.features.pictures.show import DIAGRAM, ICICLE
from treebuilder.features.pictures.show.view import View, locate, weighed_graph
from treebuilder.files import StrPath, check_writable
from treebuilder.output import formats
from treebuilder.output.notebook import Picture
from treebuilder.output.style import Limit, Style, check_limits, check_trees
from treebuilder.reading.moves import parse_moves
from treebuilder.tree.tree import Tree, game_of

Shape = Literal["diagram", "icicle"]

SHAPES = {"diagram": DIAGRAM, "icicle": ICICLE}
DEFAULT_SHAPE: Shape = "diagram"
DEFAULT_DEPTH = 3
DEFAULT_ROWS = 24

_EXPLORER = DIAGRAM[".html"]
_WHOLE = _EXPLORER, DIAGRAM[".graphml"], *ICICLE.values()  # No default limits.


def draw(
    tree: Tree,
    path: StrPath | None = None,
    *,
    shape: Shape = DEFAULT_SHAPE,
    after: Iterable[str] = (),
    depth: Limit = None,
    rows: Limit = None,
    title: str | None = None,
    high_contrast: bool = False,
) -> Picture | None:
    """Write a picture (.svg, .png, .pdf, .dot), a graph (.graphml) or the explorer (.html).

    With no path, return the picture: a notebook displays it, and its `svg` is the text.

    shape: an "icicle" is the whole tree in one picture (.svg, .png, .pdf).
    after: moves such as "slate:..y.g"; only the branch that they lead to is drawn.
    depth: how many guesses to show, counting the first one drawn, or "all". A diagram has 3.
    rows: the height, or "all"; the less likely branches are folded to fit. A diagram has 24.
    high_contrast: blue and orange tiles for yellow and green.

    GraphML holds every branch unless it is limited, and the explorer always does. Bad arguments
    raise InputError, as does a missing Graphviz for a diagram as .svg, .png or .pdf.
    """
    check_trees([tree])
    style = Style(title=title, high_contrast=high_contrast)
    kind = check_request(path, style, shape, depth, rows)
    view = view_of(tree, kind, style, after, depth, rows)
    if path is None:
        return Picture(kind.dumps(view).decode())
    kind.write(path, view)
    return None


def view_of(
    tree: Tree, kind: formats.Format, style: Style, after: Iterable[str], depth: Limit, rows: Limit
) -> View:
    """Return the part of the tree that this format is to show."""
    moves = locate(tree, parse_moves(after, game_of(tree).lists))
    return View(
        tree=tree,
        graph=weighed_graph(tree),
        root=tuple(move.pattern for move in moves),
        moves=game_of(tree).after + moves,
        depth=inf if depth == "all" else depth or (inf if kind in _WHOLE else DEFAULT_DEPTH),
        rows=inf if rows == "all" else rows or (inf if kind in _WHOLE else DEFAULT_ROWS),
        style=style,
    )


def check_request(
    path: StrPath | None, style: Style, shape: str, depth: Limit, rows: Limit
) -> formats.Format:
    """Return the picture's format, after every check that needs no tree."""
    if shape not in SHAPES:
        raise InputError(f"the shape must be one of {', '.join(SHAPES)}, not {shape!r}")
    kind = formats.choose(SHAPES[shape], "picture.svg" if path is None else path, style)
    for name, limit in ("depth", depth), ("number of rows", rows):
        if limit is not None and kind is _EXPLORER:
            raise InputError(f"the explorer holds every branch, so .html takes no {name}")
    if rows is not None and shape == "icicle":
        raise InputError("an icicle holds every branch, so it takes no number of rows")
    check_limits(depth, rows)
    if path is not None:
        check_writable(path)
    return kind
