"""The part of a tree that is drawn, and the words around it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

from treebuilder.errors import InputError
from treebuilder.game.feedback import Feedback, describe
from treebuilder.game.patterns import GREEN, pattern_rank
from treebuilder.game.words import display
from treebuilder.render import phrases
from treebuilder.render.escaping import printable
from treebuilder.render.look import Look
from treebuilder.tree.tree import Tree, game_of

if TYPE_CHECKING:
    import networkx

Position: TypeAlias = tuple[str, ...]  # The patterns seen since the tree's root.
Graph: TypeAlias = "networkx.DiGraph[Position]"

_LOST_WORDS = 6


@dataclass(frozen=True, kw_only=True)
class View:
    """A tree from one position on.

    graph: as from `Tree.to_networkx`.
    moves: from the game's first guess to `root`.
    depth, rows: how much to show; infinite for no limit.
    """

    tree: Tree
    graph: Graph
    root: Position
    moves: tuple[Feedback, ...]
    depth: float
    rows: float
    look: Look

    @property
    def heading(self) -> str:
        """The user's title, or else the strategy's name and the position."""
        if self.moves:
            return self.look.heading(f"After {describe(self.moves)}")
        return self.look.heading(f"The {phrases.name(self.tree)} strategy")

    @property
    def facts(self) -> list[tuple[str, str]]:
        """Labelled lines about the whole tree."""
        renamed = {"Result": "Whole tree"} if self.root else {}
        lines = phrases.facts(self.tree, _LOST_WORDS)
        return [(renamed.get(label, label), printable(fact)) for label, fact in lines]


def locate(tree: Tree, after: Sequence[Feedback]) -> tuple[Feedback, ...]:
    """Check that the tree reaches these moves, and return those that follow its root.

    The moves that a tree was built after may be repeated or left out.
    """
    given = game_of(tree).after
    moves = tuple(after[len(given) :] if tuple(after[: len(given)]) == given else after)
    node = tree.root
    for count, move in enumerate(moves):
        before = given + moves[:count]
        check_played(move, node.guess, before)
        if set(move.pattern) == {GREEN}:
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
        key=lambda child: (-graph.nodes[child]["candidates"], pattern_rank(child[-1])),
    )
