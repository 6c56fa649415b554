"""Choosing what to draw of a tree: where it starts, and which branches are folded away."""

import heapq
from collections import Counter
from collections.abc import Sequence

from treebuilder.errors import InputError
from treebuilder.features.pictures.result import ROOT, Drawing, Graph, Position, View, branches
from treebuilder.game.feedback import Feedback, Moves, describe
from treebuilder.game.patterns import is_win
from treebuilder.game.words import display
from treebuilder.output.style import Style
from treebuilder.tree.tree import Tree

_DEEPER = 3  # Beyond the root, a branch weighs as much as this many of the root's own.


def view_of(tree: Tree, after: Moves, depth: float, rows: float, style: Style) -> View:
    """Return the branch that these moves lead to, cut to a depth and folded to so many rows."""
    graph, below = _weighed_graph(tree), _locate(tree, after)
    root, moves = tuple(move.pattern for move in below), tree.game.after + below
    drawing = _folded(graph, root, len(moves) + 1, _choose(graph, root, depth, rows))
    return View(
        tree=tree, graph=graph, drawing=drawing, root=root, moves=moves, depth=depth, style=style
    )


def _weighed_graph(tree: Tree) -> Graph:
    game, graph = tree.game, tree.to_networkx()
    weights: Counter[Position] = Counter()
    for answer, moves in tree.moves.items():
        patterns = tuple(move.pattern for move in moves[len(game.after) :])
        for seen in range(len(patterns)):
            weights[patterns[:seen]] += game.lists.weight(answer)
    for position, weight in weights.items():
        graph.nodes[position]["weight"] = weight
    return graph


def _locate(tree: Tree, after: Sequence[Feedback]) -> Moves:
    """Check that the tree reaches these moves, and return those that follow its root.

    The moves that a tree was built after may be repeated or left out.
    """
    given = tree.game.after
    moves = tuple(after[len(given) :] if tuple(after[: len(given)]) == given else after)
    node = tree.root
    for count, move in enumerate(moves):
        before = given + moves[:count]
        check_played(move, node.guess, before)
        if is_win(move.pattern):
            raise InputError(f"{move} has already won the game")
        if move.pattern not in node.branches:
            raise InputError(f"no answer of this tree fits {describe((*before, move))}")
        node = node.branches[move.pattern]
    return moves


def check_played(move: Feedback, guess: str, before: Sequence[Feedback] = ()) -> None:
    """Refuse a move whose word is not the strategy's guess."""
    if move.word != guess:
        when = f"after {describe(before)}" if before else "first"
        raise InputError(f"this strategy plays {display(guess)} {when}, not {display(move.word)}")


def _folded(graph: Graph, root: Position, first_turn: int, shown: set[Position]) -> Drawing:
    import networkx

    drawing: Drawing = networkx.DiGraph()

    def visit(position: Position, name: str, turn: int) -> None:
        drawing.add_node(name, turn=turn, **graph.nodes[position])
        children = branches(graph, position)
        for child in filter(shown.__contains__, children):
            visit(child, f"{name}_{child[-1]}", turn + 1)
            drawing.add_edge(name, f"{name}_{child[-1]}", pattern=child[-1])
        hidden = [graph.nodes[child] for child in children if child not in shown]
        if 0 < len(hidden) < len(children):
            sums = {key: sum(node[key] for node in hidden) for key in ("candidates", "weight")}
            drawing.add_node(f"{name}_more", turn=turn + 1, folded=len(hidden), **sums)
            drawing.add_edge(name, f"{name}_more")

    visit(root, ROOT, first_turn)
    return drawing


def _choose(graph: Graph, root: Position, depth: float, most_rows: float) -> set[Position]:
    """Take positions until the rows are used up. Each leaf is a row, and so is each fold.

    Going by share of games alone would never get past the root's many branches, so a position
    waits by how far down its own and its ancestors' lists of branches it stands.
    """
    shown: set[Position] = set()
    opened: Counter[Position] = Counter()
    waiting: list[tuple[int, int, Position]] = []

    def show(position: Position, wait: int) -> None:
        shown.add(position)
        if len(position) - len(root) + 1 < depth:
            step = 1 if position == root else _DEEPER
            for place, child in enumerate(branches(graph, position), start=1):
                heapq.heappush(waiting, (wait + step * place, len(child), child))

    show(root, 0)
    rows = 1
    while waiting:
        wait, _, position = heapq.heappop(waiting)
        parent = position[:-1]
        # The last branch takes the row of the fold, or of the parent if it is the only one.
        needed = int(opened[parent] + 1 < len(graph[parent]))
        if rows + needed <= most_rows:
            rows += needed
            opened[parent] += 1
            show(position, wait)
    return shown
