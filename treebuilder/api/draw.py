"""Drawing a tree, from plain arguments."""

from collections.abc import Iterable
from math import inf

from treebuilder.api.arguments import several
from treebuilder.errors import InputError
from treebuilder.files import StrPath, check_writable
from treebuilder.inputs.moves import parse_move
from treebuilder.render import formats
from treebuilder.render.pictures.view import View, locate
from treebuilder.render.style import Limit, Style, check_limits, check_trees
from treebuilder.tree.tree import Tree, game_of

DEFAULT_DEPTH = 3
DEFAULT_ROWS = 24
_WHOLE = formats.PICTURE[".graphml"], formats.PICTURE[".html"]  # These have no default limits.


def draw(
    tree: Tree,
    path: StrPath,
    *,
    after: Iterable[str] = (),
    depth: Limit = None,
    rows: Limit = None,
    title: str | None = None,
    high_contrast: bool = False,
) -> None:
    """Write a picture (.svg, .png, .pdf, .dot), a graph (.graphml) or the explorer (.html).

    after: moves such as "slate:..y.g"; only the branch that they lead to is drawn.
    depth: how many guesses to show, counting the first one drawn, or "all". A picture has 3.
    rows: the height, or "all"; the less likely branches are folded to fit. A picture has 24.
    high_contrast: blue and orange tiles for yellow and green.

    GraphML holds every branch unless it is limited, and the explorer always does. Bad arguments
    raise InputError, as does a missing Graphviz for .svg, .png and .pdf.
    """
    check_trees([tree])
    style = Style(title=title, high_contrast=high_contrast)
    kind = check_request(path, style, depth, rows)
    moves = locate(tree, [parse_move(move) for move in several(after)])
    view = View(
        tree=tree,
        graph=tree.to_networkx(),
        root=tuple(move.pattern for move in moves),
        moves=game_of(tree).after + moves,
        depth=inf if depth == "all" else depth or (inf if kind in _WHOLE else DEFAULT_DEPTH),
        rows=inf if rows == "all" else rows or (inf if kind in _WHOLE else DEFAULT_ROWS),
        style=style,
    )
    kind.write(path, view)


def check_request(path: StrPath, style: Style, depth: Limit, rows: Limit) -> formats.Format:
    """Return the file's format, after every check that needs no tree."""
    kind = formats.choose(formats.PICTURE, path, style)
    for name, limit in ("depth", depth), ("number of rows", rows):
        if limit is not None and kind is formats.PICTURE[".html"]:
            raise InputError(f"the explorer holds every branch, so .html takes no {name}")
    check_limits(depth, rows)
    check_writable(path)
    return kind
