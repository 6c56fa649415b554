"""A comparison's formats, by a file's ending."""

from collections.abc import Callable
from functools import partial

from treebuilder.render.comparisons import markdown, page, plot, records
from treebuilder.strategy.comparison import Comparison

COMPARISON_FORMATS: dict[str, Callable[[Comparison], bytes]] = {
    ".html": page.dumps,
    ".svg": partial(plot.dumps, format="svg"),
    ".png": partial(plot.dumps, format="png"),
    ".csv": records.dumps,
    ".md": markdown.dumps,
}
