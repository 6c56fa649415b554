"""A strategy small enough to learn by heart."""

from dataclasses import dataclass

from treebuilder.game.patterns import TILES
from treebuilder.tree.tree import Tree

ANY_COLOUR = TILES


@dataclass(frozen=True)
class Rule:
    """One line of a card: a word, and the opener's colours that call for it.

    tiles: for each tile, the colours that it may have, such as "G", "YG" or "BYG" (any).
    games: how many answers the card sends to this line.
    """

    word: str
    tiles: tuple[str, ...]
    games: int


@dataclass(frozen=True, kw_only=True)
class Card:
    """A few second guesses, and when to play each. `memorize` makes these.

    rules: play the word of the first rule that fits, passing over a word that the mode forbids.
        If that leaves none, play any word that could be the answer.
    tree: the games that this leads to, with the best play from the next guess on. Where no rule
        applies it plays the worst possible answer, so that a player can only do better.
    optimum: the unrestricted tree that the card is measured against.
    settled: False if time ran out, so that the later guesses may fall short of the best.
    """

    rules: tuple[Rule, ...]
    tree: Tree
    optimum: Tree
    settled: bool


def fits(tiles: tuple[str, ...], pattern: str) -> bool:
    """Does the pattern have one of the given colours on every tile?"""
    return all(colour in allowed for colour, allowed in zip(pattern, tiles, strict=True))
