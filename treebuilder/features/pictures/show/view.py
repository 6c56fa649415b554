"""The part of a tree that is drawn: where it starts, and which branches are folded away."""

import heapq
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

from treebuilder.errors import InputError
from treebuilder.game.feedback import Feedback, Moves, describe
from treebuilder.game.patterns import is_win, pattern_rank
from treebuilder.game.words import display
from treebuilder.output import phrases
from treebuilder.output.phrases import printable
from treebuilder.output.style import Style
from treebuilder.tree.tree import Tree, game_of, moves_of

if TYPE_CHECKING:
    import networkx

Position: TypeAlias = tuple[str, ...]  # The patterns seen since the tree's root.
Graph: TypeAlias = "networkx.DiGraph[Position]"
Drawing: TypeAlias = "networkx.DiGraph[str]"

ROOT = "start"
_DEEPER = 3  # Beyond the root, a branch weighs as much as this many of the root's own.
_LOST_WORDS = 6


@dataclass(frozen=True, kw_only=True)
class View:
    """A tree from one position on.

    graph: as from `weighed_graph`.
    moves: from the game's first guess to `root`.
    depth, rows: how much to show; infinite for no limit.
    """

    tree: Tree
    graph: Graph
    root: Position
    moves: Moves
    depth: float
    rows: float
    style: Style

    @property
    def heading(self) -> str:
        """The user's title, or else the strategy's name and the position."""
        if self.moves:
            return self.style.heading(f"After {describe(self.moves)}")
        return self.style.heading(f"The {phrases.name(self.tree)} strategy")

    @property
    def facts(self) -> list[tuple[str, str]]:
        """Labelled lines about the whole tree."""
        renamed = {"Result": "Whole tree"} if self.root else {}
        lines = phrases.facts(self.tree, _LOST_WORDS)
        return [(renamed.get(label, label), printable(fact)) for label, fact in lines]

    @property
    def length(self) -> int:
        """The tiles in a word."""
        return game_of(self.tree).lists.length

    @property
    def measure(self) -> str:
        """What a percentage in the picture is."""
        return "share of games" + (", by weight" if game_of(self.tree).lists.weights else "")


def weighed_graph(tree: Tree) -> Graph:
    """Return `tree.to_networkx()`, with the `weight` of the answers that reach each node."""
    game, graph = game_of(tree), tree.to_networkx()
    weights: Counter[Position] = Counter()
    for answer, moves in moves_of(tree).items():
        patterns = tuple(move.pattern for move in moves[len(game.after) :])
        for seen in range(len(patterns)):
            weights[patterns[:seen]] += game.lists.weight(answer)
    for position, weight in weights.items():
        graph.nodes[position]["weight"] = weight
    return graph


def locate(tree: Tree, after: Sequence[Feedback]) -> Moves:
    """Check that the tree reaches these moves, and return those that follow its root.

    The moves that a tree was built after may be repeated or left out.
    """
    given = game_of(tree).after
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


def branches(graph: Graph, position: Position) -> list[Position]:
    """Return the positions that follow this one, likeliest first."""
    return sorted(
        graph.successors(position),
        key=lambda child: (-graph.nodes[child]["weight"], pattern_rank(child[-1])),
    )


def fold(view: View) -> Drawing:
    """Return the graph to draw. Nodes come in reading order, each named after its patterns.

    Every node has its `turn`, its `candidates` and their `weight`. A guess has `guess` and
    `wins`, and the edge to it a `pattern`. A fold has the number of branches `folded`.
    """
    import networkx

    drawing: Drawing = networkx.DiGraph()
    graph, shown = view.graph, _choose(view)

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

    visit(view.root, ROOT, len(view.moves) + 1)
    return drawing


def chosen_words(view: View) -> set[str]:
    """Return the words shown that are played while there is more than one candidate."""
    nodes = (view.graph.nodes[position] for position in _choose(view))
    return {node["guess"] for node in nodes if node["candidates"] > 1}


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
