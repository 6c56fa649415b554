"""A comparison's formats, by a file's ending."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from treebuilder.files import StrPath, choose_format
from treebuilder.render import figure
from treebuilder.render.comparisons import markdown, page, plot, records
from treebuilder.render.look import Look
from treebuilder.results.comparison import Comparison


class Format(NamedTuple):
    """How to write a comparison, and which of the optional looks it follows.

    check_fonts: refuses text that the format could not show.
    """

    dumps: Callable[[Comparison, Look], bytes]
    looks: tuple[str, ...] = ("title",)
    check_fonts: Callable[[str], None] = lambda text: None


COMPARISON_FORMATS = {
    ".html": Format(page.dumps, Look.OPTIONAL),
    ".svg": Format(partial(plot.dumps, format="svg")),
    ".png": Format(partial(plot.dumps, format="png"), check_fonts=figure.check_fonts),
    ".csv": Format(lambda comparison, _: records.dumps(comparison), ()),
    ".md": Format(markdown.dumps),
}


def checked_format(path: StrPath, look: Look) -> Format:
    """Return the file's format, if it can follow the look."""
    chosen = choose_format(path, COMPARISON_FORMATS)
    look.check_followed(chosen.looks, path)
    return chosen
