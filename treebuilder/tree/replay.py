"""The verifier: plays a tree against every answer by the plain rules, without the kernels."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from treebuilder.errors import VerificationError
from treebuilder.game.feedback import Feedback, Moves, describe, split
from treebuilder.game.game import Game
from treebuilder.game.words import display


@dataclass(frozen=True, slots=True)
class Node:
    """A word to play, and where each pattern (as in "BYBBG") leads. A win needs no branch."""

    guess: str
    branches: Mapping[str, "Node"] = field(default_factory=dict, repr=False)


class Fault(VerificationError):
    """An illegal or missing move: where it is, and the word played there if there is one."""

    def __init__(self, message: str, moves: Moves = (), guess: str | None = None) -> None:
        super().__init__(message)
        self.moves, self.guess = moves, guess


def replay(game: Game, root: Node) -> dict[str, Moves]:
    """Return each answer's moves from the game's first, or name the first fault."""
    games: dict[str, Moves] = dict.fromkeys(game.answers, ())
    _play(game, root, game.after, game.answers, games)
    return games


def _play(
    game: Game,
    node: Node,
    moves: Moves,
    answers: Sequence[str],
    games: dict[str, Moves],
) -> None:
    if fault := _fault(game, moves, answers, node.guess):
        where = f"after {describe(moves)}" if moves else "as the opener"
        raise Fault(f"illegal move {display(node.guess)} {where}: {fault}", moves, node.guess)
    buckets = split(node.guess, answers)
    for pattern, bucket in buckets.items():
        played = (*moves, Feedback(node.guess, pattern))
        if bucket == [node.guess]:
            games[node.guess] = played
        elif pattern in node.branches:
            _play(game, node.branches[pattern], played, bucket, games)
        else:
            raise Fault(
                f"missing move after {describe(played)}: {display(bucket[0])} is never found",
                played,
            )
    for pattern in node.branches:
        if buckets.get(pattern) in (None, [node.guess]):
            stray = (*moves, Feedback(node.guess, pattern))
            raise Fault(f"a move follows {describe(stray)}, which no game does", stray)


def _fault(game: Game, moves: Sequence[Feedback], answers: Sequence[str], guess: str) -> str | None:
    if guess not in game.lists:
        return f"it is not a word in the {game.lists.name} lists"
    # A candidate fits every move, which is all that any mode asks.
    if guess not in answers and (reason := game.rules.breach(moves, guess)):
        return f"in {game.rules.mode} mode {reason}"
    if fixed := game.fixed_word(moves):
        return None if guess == fixed else f"the fixed word there is {display(fixed)}"
    if game.may_choose(guess, answers):
        return None
    if guess in game.reserved:
        return "it is offensive, and not the last candidate"
    if guess in game.rules.banned:
        return "it is banned, and cannot be the answer"
    return f"it is not in the pool of {game.rules.pool}"
