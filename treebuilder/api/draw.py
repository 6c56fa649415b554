"""Drawing a tree, from plain arguments."""

from collections.abc import Callable, Iterable
from math import inf
from typing import NamedTuple

from treebuilder.api.arguments import several
from treebuilder.errors import InputError
from treebuilder.files import StrPath, check_writable, choose_format, write_bytes
from treebuilder.inputs.moves import parse_move
from treebuilder.render.look import Limit, Look, check_limits, check_trees
from treebuilder.render.pictures import diagram, explorer, graphml, layout
from treebuilder.render.pictures.view import View, locate
from treebuilder.render.typesetting import check_fonts
from treebuilder.tree.tree import Tree, game_of

DEFAULT_DEPTH = 3
DEFAULT_ROWS = 24


class Format(NamedTuple):
    """How to write a kind of file, and how much of the tree it shows by default."""

    dumps: Callable[[View], bytes]
    depth: float = DEFAULT_DEPTH
    rows: float = DEFAULT_ROWS
    looks: tuple[str, ...] = Look.OPTIONAL
    needs_graphviz: bool = False
    check_fonts: Callable[[str], None] = lambda text: None


PICTURE_FORMATS = {
    ".svg": Format(diagram.svg, needs_graphviz=True),
    ".png": Format(diagram.png, needs_graphviz=True, check_fonts=check_fonts),
    ".pdf": Format(diagram.pdf, needs_graphviz=True, check_fonts=check_fonts),
    ".dot": Format(diagram.dot),
    ".graphml": Format(graphml.dumps, inf, inf, looks=("title",)),
    ".html": Format(explorer.dumps, inf, inf),
}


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
    look = Look(title=title, high_contrast=high_contrast)
    kind = check_request(path, look, depth, rows)
    moves = locate(tree, [parse_move(move) for move in several(after)])
    view = View(
        tree=tree,
        graph=tree.to_networkx(),
        root=tuple(move.pattern for move in moves),
        moves=game_of(tree).after + moves,
        depth=inf if depth == "all" else depth or kind.depth,
        rows=inf if rows == "all" else rows or kind.rows,
        look=look,
    )
    write_bytes(path, kind.dumps(view))


def check_request(path: StrPath, look: Look, depth: Limit, rows: Limit) -> Format:
    """Return the file's format, after every check that needs no tree."""
    kind = choose_format(path, PICTURE_FORMATS)
    for name, limit in ("depth", depth), ("number of rows", rows):
        if limit is not None and kind.dumps is explorer.dumps:
            raise InputError(f"the explorer holds every branch, so .html takes no {name}")
    check_limits(depth, rows)
    look.check_followed(kind.looks, path)
    if kind.needs_graphviz:
        layout.graphviz_command()
    check_writable(path)
    return kind
