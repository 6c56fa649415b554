"""Drawing a tree."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import inf
from typing import Literal, Unpack, cast

from treebuilder.checking import checked
from treebuilder.errors import InputError
from treebuilder.features.pictures.compute import check_played, view_of
from treebuilder.features.pictures.result import View
from treebuilder.features.pictures.show import DIAGRAM, ICICLE
from treebuilder.features.trees import Strategy, is_opener, tree_for
from treebuilder.files import StrPath
from treebuilder.game.words import display, joined
from treebuilder.options import Options, check_outputs, for_players, game_from, several
from treebuilder.output import formats
from treebuilder.output.notebook import Picture
from treebuilder.output.phrases import printable
from treebuilder.output.style import Limit, Style, check_limits
from treebuilder.reading.moves import parse_moves
from treebuilder.tree.tree import Tree

Shape = Literal["diagram", "icicle"]

SHAPES = {"diagram": DIAGRAM, "icicle": ICICLE}
DEFAULT_SHAPE: Shape = "diagram"
DEFAULT_DEPTH = 3
DEFAULT_ROWS = 24

_EXPLORER = DIAGRAM[".html"]
_WHOLE = _EXPLORER, DIAGRAM[".graphml"], *ICICLE.values()  # No default limits.


@checked
def draw(
    tree: Strategy,
    path: StrPath | None = None,
    *,
    shape: Shape = DEFAULT_SHAPE,
    after: Iterable[str] = (),
    depth: Limit = None,
    rows: Limit = None,
    title: str | None = None,
    high_contrast: bool = False,
    **options: Unpack[Options],
) -> Picture | None:
    """Write a picture (.svg, .png, .pdf, .dot), a graph (.graphml) or the explorer (.html).

    With no path, return the picture: a notebook displays it, and its `svg` is the text.

    tree: a tree, its file, or an opener to build it for.
    shape: an "icicle" is the whole tree in one picture (.svg, .png, .pdf).
    after: moves such as "slate:..y.g"; only the branch that they lead to is drawn.
    depth: how many guesses to show, counting the first one drawn, or "all". A diagram has 3.
    rows: the height, or "all"; the less likely branches are folded to fit. A diagram has 24.
    high_contrast: blue and orange tiles for yellow and green.
    options: as for `build`. The default `pool` is "inoffensive", where the lists need that.

    GraphML holds every branch unless it is limited, and the explorer always does. Bad arguments
    raise InputError, as does a missing Graphviz for a diagram as .svg, .png or .pdf.
    """
    style = Style(title=title, high_contrast=high_contrast)
    request = Request(path, style, shape, list(several(after)), depth, rows)
    kind = request.check(tree, options)
    view = request.view(tree_for(tree, options, for_players))
    if path is None:
        return Picture(kind.dumps(view).decode())
    kind.write(path, view)
    return None


@dataclass(frozen=True)
class Request:
    """The picture that `draw` is asked for."""

    path: StrPath | None
    style: Style
    shape: str
    after: Iterable[str]
    depth: Limit
    rows: Limit

    def check(self, strategy: Strategy, options: Options) -> formats.Format:
        """Return the picture's format, after every check that needs no search."""
        kind, text = self._format(), self.style.heading("")
        for name, limit in ("depth", self.depth), ("number of rows", self.rows):
            if limit is not None and kind is _EXPLORER:
                raise InputError(f"the explorer holds every branch, so .html takes no {name}")
        if self.rows is not None and self.shape == "icicle":
            raise InputError("an icicle holds every branch, so it takes no number of rows")
        check_limits(self.depth, self.rows)
        check_outputs([self.path], options, strategy)
        if is_opener(strategy):
            game = game_from(options, cast(Iterable[str], strategy))
            text += f" {display(joined(game.fixed))} {printable(game.lists.name)}"
            if moves := parse_moves(self.after, game.lists):
                check_played(moves[0], game.fixed[0])
                replace(game, after=moves, fixed=())  # A game refuses moves that no answer fits.
        kind.check_fonts(text)
        return kind

    def view(self, tree: Tree) -> View:
        """Return the part of the tree that is to be shown."""
        is_whole = self._format() in _WHOLE
        depth, rows = (
            inf if asked == "all" else asked or (inf if is_whole else usual)
            for asked, usual in ((self.depth, DEFAULT_DEPTH), (self.rows, DEFAULT_ROWS))
        )
        return view_of(tree, parse_moves(self.after, tree.game.lists), depth, rows, self.style)

    def _format(self) -> formats.Format:
        path = "picture.svg" if self.path is None else self.path
        return formats.choose(SHAPES[self.shape], path, self.style)
