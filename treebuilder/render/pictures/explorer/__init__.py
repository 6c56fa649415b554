"""The explorer: one page that holds the tree, and needs no network."""

from typing import Any

from treebuilder.game.words import display
from treebuilder.render import html, style
from treebuilder.render.pictures.view import Graph, Position, View, branches
from treebuilder.tree.tree import game_of


def dumps(view: View) -> bytes:
    """Return the page. The tree reaches its script as JSON."""
    return html.render(
        "pictures/explorer/page.html",
        title=view.heading,
        facts=view.facts,
        palettes={":root": style.STANDARD, ":root.contrast": style.HIGH_CONTRAST},
        high_contrast=view.style.high_contrast,
        strategy={
            "given": [(display(word), pattern) for word, pattern in view.moves],
            "limit": game_of(view.tree).rules.max_guesses,
            "root": _nested(view.graph, view.root),
        },
    )


def _nested(graph: Graph, position: Position) -> list[Any]:
    """Return [guess, 1 if it can win, [pattern, node]...], likeliest branch first."""
    node = graph.nodes[position]
    children = [(child[-1], _nested(graph, child)) for child in branches(graph, position)]
    return [display(node["guess"]), int(node["wins"]), *children]
