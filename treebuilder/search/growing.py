"""Growing whole trees from a way to choose each guess."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from treebuilder.game.feedback import Feedback
from treebuilder.game.game import Game
from treebuilder.game.rules import MAX_DEPTH
from treebuilder.search.engine import Engine, Position, too_deep
from treebuilder.tree.tree import Node

Moves = tuple[Feedback, ...]


class Subtree(NamedTuple):
    """A complete tree for one position, and the games it wins on each guess from there."""

    node: Node
    wins: list[int]


def grow(
    engine: Engine, position: Position, choose: Callable[[Position], int], guess: int | None = None
) -> Subtree:
    """Return the tree that plays `guess`, if given, and from then on what `choose` says."""
    table, start = engine.table, len(position.played)
    wins: list[int] = []

    def node_at(played: tuple[int, ...], candidates: list[int], guess: int | None = None) -> Node:
        turn = len(played) - start
        if len(played) >= MAX_DEPTH:
            raise too_deep()
        if turn == len(wins):
            wins.append(0)
        if len(candidates) == 1:
            wins[turn] += 1
            return Node(table.words[candidates[0]], {})
        if guess is None:
            guess = choose(Position(played, candidates))
        wins[turn] += guess in candidates
        buckets, played = table.split(guess, candidates), (*played, guess)
        return Node(table.words[guess], {key: node_at(played, buckets[key]) for key in buckets})

    node = node_at(*position, guess)
    return Subtree(node, wins)


def play_fixed_words(
    engine: Engine, game: Game, tree_for: Callable[[Moves, Position], Subtree]
) -> Subtree:
    """Return the whole tree, asking `tree_for` wherever the fixed words end."""

    def tree_at(moves: Moves, position: Position) -> Subtree:
        word = game.fixed_word(moves)
        if word is None:
            return tree_for(moves, position)
        guess = engine.table.number[word]
        children = engine.children(position, guess).items()
        below = {
            pattern: tree_at((*moves, Feedback(word, pattern)), at) for pattern, at in children
        }
        return _join(engine, position, guess, below)

    return tree_at(game.after, engine.start(game))


def _join(engine: Engine, position: Position, guess: int, below: Mapping[str, Subtree]) -> Subtree:
    wins = [0] * (1 + max((len(subtree.wins) for subtree in below.values()), default=0))
    for subtree in below.values():
        for turn, games in enumerate(subtree.wins, start=1):
            wins[turn] += games
    wins[0] = position.size - sum(wins)
    branches = {pattern: subtree.node for pattern, subtree in below.items()}
    return Subtree(Node(engine.table.words[guess], branches), wins)
