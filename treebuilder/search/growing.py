"""Growing whole trees from a way to choose each guess."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from treebuilder.game.game import Game
from treebuilder.game.moves import Move
from treebuilder.search.engine import Engine, Position
from treebuilder.strategy.node import Node

Moves = tuple[Move, ...]


class Subtree(NamedTuple):
    """A complete tree for one position, and the games it wins on each guess from there."""

    node: Node
    wins: list[int]


def grow(
    engine: Engine, position: Position, choose: Callable[[Position], int], guess: int | None = None
) -> Subtree:
    """Return the tree that plays `guess`, if given, and from then on what `choose` says."""
    if position.size == 1:
        return Subtree(Node(engine.table.words[position.candidates[0]]), [1])
    if guess is None:
        guess = choose(position)
    children = engine.children(position, guess)
    below = {pattern: grow(engine, child, choose) for pattern, child in children.items()}
    return _join(engine, position, guess, below)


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
        below = {pattern: tree_at((*moves, Move(word, pattern)), at) for pattern, at in children}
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
