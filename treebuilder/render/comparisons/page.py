"""A comparison as one HTML file, with no script and nothing to fetch."""

from treebuilder.game.words import display
from treebuilder.render import html
from treebuilder.render.comparisons import content
from treebuilder.render.look import Look
from treebuilder.results.comparison import Comparison
from treebuilder.results.duel import duel


def dumps(comparison: Comparison, look: Look) -> bytes:
    """Return the report. It names every lost and missing answer."""
    return html.render(
        "comparisons/page.html",
        comparison=comparison,
        title=content.title(comparison, look),
        duel=duel(comparison),
        content=content,
        tiles=look.palette,
        display=display,
    )
