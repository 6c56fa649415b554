"""A strategy, with the game it was made for and what was proven about it."""

from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Any

from treebuilder.errors import InputError
from treebuilder.game.game import Game
from treebuilder.game.moves import Move
from treebuilder.game.words import normalize
from treebuilder.strategy.node import Node
from treebuilder.strategy.replay import replay
from treebuilder.strategy.summary import Summary, summarize

OBJECTIVES = ("average",)


@dataclass(frozen=True, eq=False)
class Tree:
    """What to play in every position that the strategy reaches. `build` and `load` make these.

    proven: the search showed that no tree is better under the objective.
    lower_bound: the optimal tree's total is no less. It is the total, if proven.
    """

    _game: Game
    root: Node
    _: KW_ONLY
    objective: str
    proven: bool
    lower_bound: int

    @property
    def opener(self) -> str:
        """The first word that the tree plays, or its fixed words joined by "+"."""
        return "+".join(self._game.fixed) or self.root.guess

    @cached_property
    def summary(self) -> Summary:
        """The results of replaying every answer."""
        return summarize(self._moves, self._game.rules.max_guesses)

    def path(self, answer: str) -> tuple[str, ...]:
        """Return the words played to find an answer, from the game's first to the answer."""
        moves = self._moves.get(normalize(answer))
        if moves is None:
            raise InputError(f"{answer!r} is not one of this tree's answers")
        return tuple(move.word for move in moves)

    @cached_property
    def _moves(self) -> dict[str, tuple[Move, ...]]:
        return replay(self._game, self.root)


def game_of(tree: Tree) -> Game:
    """Return the tree's game. Like `moves_of`, this is for the package, not its users."""
    return tree._game


def moves_of(tree: Tree) -> dict[str, tuple[Move, ...]]:
    """Return each answer's moves, in the order of the answers."""
    return tree._moves


def results(tree: Tree) -> dict[str, Any]:
    """Return what a replay shows, as JSON values."""
    summary = tree.summary
    return {
        "opener": tree.opener,
        "answers": summary.answers,
        "total": summary.total,
        "mean": round(summary.mean, 4),
        "worst": summary.worst,
        "lost": summary.lost,
        "lost_words": list(summary.lost_words),
        "distribution": list(summary.distribution),
    }


def report(tree: Tree) -> dict[str, Any]:
    """Return the results with the proof status and the settings: what `--json` prints."""
    game = game_of(tree)
    return results(tree) | {
        "proven": tree.proven,
        "lower_bound": tree.lower_bound,
        "objective": tree.objective,
        "words": game.lists.name,
        "mode": game.rules.mode,
        "pool": game.rules.pool,
        "max_guesses": game.rules.max_guesses,
        "after": [f"{move.word}:{move.pattern}" for move in game.after],
    }
