"""A comparison as one HTML file, with no script and nothing to fetch."""

from treebuilder.game.words import display
from treebuilder.render import html, palette
from treebuilder.render.comparisons import content
from treebuilder.strategy.comparison import Comparison
from treebuilder.strategy.duel import duel


def dumps(comparison: Comparison) -> bytes:
    """Return the report. It names every lost and missing answer."""
    return html.render(
        "comparisons/page.html",
        comparison=comparison,
        duel=duel(comparison),
        content=content,
        tiles=palette.STANDARD,
        display=display,
    )
