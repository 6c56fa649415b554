"""A strategy, with the game it was made for and what was proven about it."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from treebuilder.errors import InputError
from treebuilder.game.feedback import Moves
from treebuilder.game.game import Game
from treebuilder.game.words import joined
from treebuilder.tree.replay import replay

if TYPE_CHECKING:
    import networkx

Status = Literal["proven", "best-found", "greedy", "greedy-cut", "imported"]
Source = Literal["searched", "stated", "reproved", "certified"]
ENDGAMES = ("candidate", "common")


@dataclass(frozen=True, slots=True)
class Node:
    """A word to play, and where each pattern (as in "BYBBG") leads. A win needs no branch."""

    guess: str
    branches: Mapping[str, "Node"] = field(default_factory=dict, repr=False)


@dataclass(frozen=True, kw_only=True)
class Weighted:
    """Statistics in which each answer counts as many times as its weight.

    distribution: the weight won on guess 1, 2, and so on.
    lost: the weight of the lost games.
    """

    distribution: tuple[int, ...]
    lost: int

    @property
    def weight(self) -> int:
        return sum(self.distribution)

    @property
    def total(self) -> int:
        return total_of(self.distribution)

    @property
    def mean(self) -> float:
        return self.total / self.weight


@dataclass(frozen=True, kw_only=True)
class Summary:
    """Statistics over all answers. Guesses count from the game's first, lost games included.

    distribution: games won on guess 1, 2, and so on.
    lost_words: the answers that need more guesses than the limit.
    weighted: the same games by weight, unless all answers are equally likely.
    """

    distribution: tuple[int, ...]
    lost_words: tuple[str, ...]
    weighted: Weighted | None = None

    @property
    def answers(self) -> int:
        return sum(self.distribution)

    @property
    def total(self) -> int:
        return total_of(self.distribution)

    @property
    def mean(self) -> float:
        return self.total / self.answers

    @property
    def worst(self) -> int:
        return len(self.distribution)

    @property
    def lost(self) -> int:
        return len(self.lost_words)


def total_of(distribution: Sequence[int]) -> int:
    """Return the guesses that it takes to win so many games on guess 1, 2, and so on."""
    return sum(guesses * games for guesses, games in enumerate(distribution, start=1))


def summarize(
    games: Mapping[str, Sequence[object]],
    max_guesses: int,
    weights: Mapping[str, int] | None = None,
) -> Summary:
    """Count up each answer's moves."""
    counts = [0] * max(map(len, games.values()))
    weight = counts.copy()
    for answer, moves in games.items():
        counts[len(moves) - 1] += 1
        weight[len(moves) - 1] += weights[answer] if weights else 1
    weighted = Weighted(distribution=tuple(weight), lost=sum(weight[max_guesses:]))
    return Summary(
        distribution=tuple(counts),
        lost_words=tuple(answer for answer, moves in games.items() if len(moves) > max_guesses),
        weighted=weighted if weights else None,
    )


def by_weight(summary: Summary) -> Weighted:
    """Return the figures that an objective judges, whether or not the answers have weights."""
    return summary.weighted or Weighted(distribution=summary.distribution, lost=summary.lost)


class Endgame(NamedTuple):
    """A greedy tree's rule for positions of fewer than `below` candidates."""

    rule: str
    below: int


@dataclass(frozen=True, eq=False)
class Tree:
    """What to play in every position that the strategy reaches. `build` and `load` make these.

    objective: None for a tree imported from another program's format.
    status: "proven" optimal; the "best-found" in the time allowed; "greedy", or "greedy-cut" if
        time ran out; or "imported".
    lower_bound: for an exact objective, the optimal tree's total is no less. With weights, that is
        its weighted total.
    best_of: once a certificate is checked, how many openers it covers.
    """

    _game: Game
    root: Node
    _: KW_ONLY
    objective: str | None
    status: Status
    lower_bound: int | None = None
    endgame: Endgame | None = None
    best_of: int | None = None
    _source: Source = "searched"  # What the status and the lower bound rest on.

    @property
    def proven(self) -> bool:
        """Did the search show that no tree is better under the objective?"""
        return self.status == "proven"

    @property
    def proof(self) -> Source | None:
        """What `proven` rests on: a search just made, a file's word, or a check by `verify`."""
        return self._source if self.proven else None

    @property
    def opener(self) -> str:
        """The first word that the tree plays, or its fixed words joined by "+"."""
        return joined(self._game.fixed) or self.root.guess

    @cached_property
    def summary(self) -> Summary:
        """The results of replaying every answer."""
        return summarize(self._moves, self._game.rules.max_guesses, self._game.lists.weights)

    def path(self, answer: str) -> tuple[str, ...]:
        """Return the words played to find an answer, from the game's first to the answer."""
        moves = self._moves.get(self._game.lists.word(answer))
        if moves is None:
            raise InputError(f"{answer!r} is not one of this tree's answers")
        return tuple(move.word for move in moves)

    def records(self) -> list[dict[str, Any]]:
        """Return plain values for a data frame: a row for each answer's game."""
        return [
            {
                "answer": answer,
                "weight": self._game.lists.weight(answer),
                "guesses": len(moves),
                "lost": len(moves) > self._game.rules.max_guesses,
                "path": " ".join(move.word for move in moves),
            }
            for answer, moves in self._moves.items()
        ]

    def to_networkx(self) -> "networkx.DiGraph[tuple[str, ...]]":
        """Return the tree as a graph whose nodes are the patterns seen since its root, `()`.

        A node has its `guess`, the `candidates` that reach it, and whether the guess `wins` a game.
        An edge has its `pattern`.
        """
        import networkx

        graph: networkx.DiGraph[tuple[str, ...]] = networkx.DiGraph()
        for moves in self._moves.values():
            seen: tuple[str, ...] = ()
            for word, pattern in moves[len(self._game.after) :]:
                if seen not in graph:
                    graph.add_node(seen, guess=word, candidates=0, wins=False)
                    if seen:
                        graph.add_edge(seen[:-1], seen, pattern=seen[-1])
                graph.nodes[seen]["candidates"] += 1
                seen += (pattern,)
            graph.nodes[seen[:-1]]["wins"] = True
        return graph

    @cached_property
    def _moves(self) -> dict[str, Moves]:
        return replay(self._game, self.root)


def game_of(tree: Tree) -> Game:
    """Return the tree's game. Like `moves_of`, this is for the package, not its users."""
    return tree._game


def is_stated(tree: Tree) -> bool:
    """Are the tree's status and lower bound only what its file says?"""
    return tree._source == "stated"


def moves_of(tree: Tree) -> dict[str, Moves]:
    """Return each answer's moves, in the order of the answers."""
    return tree._moves
