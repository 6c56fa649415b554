"""Drawing a tree, from plain arguments."""

from collections.abc import Callable, Iterable
from math import inf
from pathlib import Path
from typing import Literal, NamedTuple

from treebuilder.errors import InputError
from treebuilder.files import StrPath, check_writable, choose_format, write_bytes
from treebuilder.game.moves import parse_move
from treebuilder.render.palette import palette
from treebuilder.render.pictures import dot, explorer, graphml, images
from treebuilder.render.pictures.view import View, locate
from treebuilder.strategy.tree import Tree, game_of

Limit = int | Literal["all"] | None

DEFAULT_DEPTH = 3
DEFAULT_ROWS = 24


class Format(NamedTuple):
    """How to write a kind of file, and how much of the tree it shows by default."""

    dumps: Callable[[View], bytes]
    depth: float = DEFAULT_DEPTH
    rows: float = DEFAULT_ROWS
    needs_graphviz: bool = False


PICTURE_FORMATS = {
    ".svg": Format(images.svg, needs_graphviz=True),
    ".png": Format(images.png, needs_graphviz=True),
    ".pdf": Format(images.pdf, needs_graphviz=True),
    ".dot": Format(dot.dumps),
    ".graphml": Format(graphml.dumps, inf, inf),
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
    high_contrast: orange and blue tiles.

    GraphML holds every branch unless it is limited, and the explorer always does. Bad arguments
    raise InputError, as does a missing Graphviz for .svg, .png and .pdf.
    """
    kind = check_request(path, depth=depth, rows=rows, title=title, high_contrast=high_contrast)
    given = [after] if isinstance(after, str) else after
    moves = locate(tree, [parse_move(move) for move in given])
    view = View(
        tree=tree,
        graph=tree.to_networkx(),
        root=tuple(move.pattern for move in moves),
        moves=game_of(tree).after + moves,
        depth=inf if depth == "all" else depth or kind.depth,
        rows=inf if rows == "all" else rows or kind.rows,
        title=title,
        palette=palette(high_contrast),
    )
    write_bytes(path, kind.dumps(view))


def check_request(
    path: StrPath, *, depth: Limit, rows: Limit, title: str | None, high_contrast: bool
) -> Format:
    """Return the file's format, after every check that needs no tree."""
    kind, suffix = choose_format(path, PICTURE_FORMATS), Path(path).suffix.lower()
    for name, limit in ("depth", depth), ("number of rows", rows):
        if limit is not None and suffix == ".html":
            raise InputError(f"the explorer holds every branch, so .html takes no {name}")
        if limit not in (None, "all") and not (type(limit) is int and limit >= 1):
            raise InputError(f"the {name} must be 1 or more, or all, not {limit!r}")
    if title is not None and not title.strip():
        raise InputError("the title is empty")
    if high_contrast and suffix == ".graphml":
        raise InputError("GraphML has no colours, so high contrast does not apply")
    if kind.needs_graphviz:
        images.graphviz_command()
    check_writable(path)
    return kind
