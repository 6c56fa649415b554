"""A strategy, with the game it was made for and what was proven about it."""

from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from treebuilder.checking import checked
from treebuilder.errors import InputError
from treebuilder.game.feedback import Moves
from treebuilder.game.game import Game
from treebuilder.game.words import joined
from treebuilder.tree.figures import Summary, summarize
from treebuilder.tree.replay import Node, replay

if TYPE_CHECKING:
    import networkx

Status = Literal["proven", "best-found", "greedy", "greedy-cut", "imported"]
Source = Literal["searched", "stated", "reproved", "certified"]
EndgameRule = Literal["candidate", "common"]


class Endgame(NamedTuple):
    """A greedy tree's rule for positions of fewer than `below` candidates."""

    rule: EndgameRule
    below: int


class HasStatus:
    """A result of a search. Whether it is proven follows from its status alone."""

    status: str

    @property
    def proven(self) -> bool:
        """Did the search show that nothing is better under the objective?"""
        return self.status == "proven"


@dataclass(frozen=True, eq=False)
class Tree(HasStatus):
    """What to play in every position that the strategy reaches. `build` and `load` make these.

    objective: None for a tree imported from another program's format.
    status: "proven" optimal; the "best-found" in the time allowed; "greedy", or "greedy-cut" if
        time ran out; or "imported".
    lower_bound: for an exact objective, the optimal tree's total is no less. With weights, that is
        its weighted total.
    best_of: once a certificate is checked, how many openers it covers.
    """

    game: Game
    root: Node
    _: KW_ONLY
    objective: str | None
    status: Status
    lower_bound: int | None = None
    endgame: Endgame | None = None
    best_of: int | None = None
    source: Source = "searched"  # What the status and the lower bound rest on.

    @property
    def proof(self) -> Source | None:
        """What `proven` rests on: a search just made, a file's word, or a check by `verify`."""
        return self.source if self.proven else None

    @property
    def is_stated(self) -> bool:
        """Are the status and the lower bound only what its file says?"""
        return self.source == "stated"

    @property
    def opener(self) -> str:
        """The first word that the tree plays, or its fixed words joined by "+"."""
        return joined(self.game.fixed) or self.root.guess

    @property
    def opening(self) -> Game:
        """The game, with the first word fixed even if the search chose it."""
        return replace(self.game, fixed=self.game.fixed or (self.root.guess,))

    @cached_property
    def moves(self) -> dict[str, Moves]:
        """Each answer's, in the order of the answers. Asking for them replays the tree."""
        return replay(self.game, self.root)

    @cached_property
    def summary(self) -> Summary:
        """The results of replaying every answer."""
        return summarize(self.moves, self.game.rules.max_guesses, self.game.lists.weights)

    @checked
    def path(self, answer: str) -> tuple[str, ...]:
        """Return the words played to find an answer, from the game's first to the answer."""
        moves = self.moves.get(self.game.lists.word(answer))
        if moves is None:
            raise InputError(f"{answer!r} is not one of this tree's answers")
        return tuple(move.word for move in moves)

    def records(self) -> list[dict[str, Any]]:
        """Return plain values for a data frame: a row for each answer's game."""
        return [
            {
                "answer": answer,
                "weight": self.game.lists.weight(answer),
                "guesses": len(moves),
                "lost": len(moves) > self.game.rules.max_guesses,
                "path": " ".join(move.word for move in moves),
            }
            for answer, moves in self.moves.items()
        ]

    def to_networkx(self) -> "networkx.DiGraph[tuple[str, ...]]":
        """Return the tree as a graph whose nodes are the patterns seen since its root, `()`.

        A node has its `guess`, the `candidates` that reach it, and whether the guess `wins` a game.
        An edge has its `pattern`.
        """
        import networkx

        graph: networkx.DiGraph[tuple[str, ...]] = networkx.DiGraph()
        for moves in self.moves.values():
            seen: tuple[str, ...] = ()
            for word, pattern in moves[len(self.game.after) :]:
                if seen not in graph:
                    graph.add_node(seen, guess=word, candidates=0, wins=False)
                    if seen:
                        graph.add_edge(seen[:-1], seen, pattern=seen[-1])
                graph.nodes[seen]["candidates"] += 1
                seen += (pattern,)
            graph.nodes[seen[:-1]]["wins"] = True
        return graph
