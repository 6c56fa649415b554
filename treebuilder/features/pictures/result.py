"""The part of a tree that is drawn."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

from treebuilder.game.feedback import Moves, describe
from treebuilder.game.patterns import pattern_rank
from treebuilder.output import phrases
from treebuilder.output.style import Style
from treebuilder.tree.tree import Tree

if TYPE_CHECKING:
    import networkx

Position: TypeAlias = tuple[str, ...]  # The patterns seen since the tree's root.
Graph: TypeAlias = "networkx.DiGraph[Position]"
Drawing: TypeAlias = "networkx.DiGraph[str]"

ROOT = "start"
_LOST_WORDS = 6


@dataclass(frozen=True, kw_only=True)
class View:
    """A tree from one position on.

    graph: `tree.to_networkx()`, with the `weight` of the answers that reach each node.
    drawing: what is shown of it, in reading order, each node named after its patterns. Every node
        has its `turn`, its `candidates` and their `weight`. A guess has `guess` and `wins`, and
        the edge to it a `pattern`. A fold has the number of branches `folded`.
    moves: from the game's first guess to `root`.
    depth: how many guesses to show; infinite for no limit.
    """

    tree: Tree
    graph: Graph
    drawing: Drawing
    root: Position
    moves: Moves
    depth: float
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
        return [(renamed.get(label, label), phrases.printable(fact)) for label, fact in lines]

    @property
    def length(self) -> int:
        """The tiles in a word."""
        return self.tree.game.lists.length

    @property
    def measure(self) -> str:
        """What a percentage in the picture is."""
        return "share of games" + (", by weight" if self.tree.game.lists.weights else "")

    @property
    def chosen_words(self) -> set[str]:
        """The words shown that are played while there is more than one candidate."""
        nodes = self.drawing.nodes.values()
        return {node["guess"] for node in nodes if "guess" in node and node["candidates"] > 1}


def branches(graph: Graph, position: Position) -> list[Position]:
    """Return the positions that follow this one, likeliest first."""
    return sorted(
        graph.successors(position),
        key=lambda child: (-graph.nodes[child]["weight"], pattern_rank(child[-1])),
    )
