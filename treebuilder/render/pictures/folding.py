"""Choosing the branches that fit, and folding the others away."""

import heapq
from collections import Counter
from typing import TYPE_CHECKING, Any, TypeAlias

from treebuilder.render.pictures.view import Position, View, branches

if TYPE_CHECKING:
    import networkx

Drawing: TypeAlias = "networkx.DiGraph[str]"

ROOT = "start"
_DEEPER = 3  # Beyond the root, a branch weighs as much as this many of the root's own.


def fold(view: View) -> Drawing:
    """Return the graph to draw. Nodes come in reading order, each named after its patterns.

    Every node has its `turn`, its `candidates` and their `share` of the root's. A guess has
    `guess` and `wins`, and the edge to it a `pattern`. A fold has the number of branches `folded`.
    """
    import networkx

    drawing: Drawing = networkx.DiGraph()
    graph, shown = view.graph, _choose(view)
    games = graph.nodes[view.root]["candidates"]

    def add(name: str, turn: int, candidates: int, **more: Any) -> None:
        drawing.add_node(name, turn=turn, candidates=candidates, share=candidates / games, **more)

    def visit(position: Position, name: str, turn: int) -> None:
        add(name, turn, **graph.nodes[position])
        children = branches(graph, position)
        for child in filter(shown.__contains__, children):
            visit(child, f"{name}_{child[-1]}", turn + 1)
            drawing.add_edge(name, f"{name}_{child[-1]}", pattern=child[-1])
        hidden = [graph.nodes[child]["candidates"] for child in children if child not in shown]
        if 0 < len(hidden) < len(children):
            add(f"{name}_more", turn + 1, sum(hidden), folded=len(hidden))
            drawing.add_edge(name, f"{name}_more")

    visit(view.root, ROOT, len(view.moves) + 1)
    return drawing


def _choose(view: View) -> set[Position]:
    """Take positions until the rows are used up. Each leaf is a row, and so is each fold.

    Going by share of games alone would never get past the root's many branches, so a position
    waits by how far down its own and its ancestors' lists of branches it stands.
    """
    graph = view.graph
    shown: set[Position] = set()
    opened: Counter[Position] = Counter()
    waiting: list[tuple[int, int, Position]] = []

    def show(position: Position, wait: int) -> None:
        shown.add(position)
        if len(position) - len(view.root) + 1 < view.depth:
            step = 1 if position == view.root else _DEEPER
            for place, child in enumerate(branches(graph, position), start=1):
                heapq.heappush(waiting, (wait + step * place, len(child), child))

    show(view.root, 0)
    rows = 1
    while waiting:
        wait, _, position = heapq.heappop(waiting)
        parent = position[:-1]
        # The last branch takes the row of the fold, or of the parent if it is the only one.
        needed = int(opened[parent] + 1 < len(graph[parent]))
        if rows + needed <= view.rows:
            rows += needed
            opened[parent] += 1
            show(position, wait)
    return shown
