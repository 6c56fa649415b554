"""What a strategy would achieve with the full pool, which shows what its own pool costs."""

from dataclasses import replace
from typing import NamedTuple

from treebuilder.game.game import Game
from treebuilder.tree.tree import Status, Tree, game_of


class AnyWord(NamedTuple):
    """The total and the games lost, both by weight, and a status like a tree's."""

    total: int
    lost: int
    status: Status


def game_with_any_word(tree: Tree) -> Game:
    """Return the tree's game with the same opening, and the full pool."""
    game = game_of(tree)
    rules = replace(game.rules, pool="all")
    return replace(game, rules=rules, fixed=game.fixed or (tree.root.guess,))
