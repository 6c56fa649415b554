"""Leaderboard lines: for each answer, its guesses joined by commas."""

from treebuilder.game.wordfile import tokenize
from treebuilder.strategy.formats.record import Record
from treebuilder.strategy.tree import Tree, moves_of


def dumps(tree: Tree) -> bytes:
    """Return the lines in the order of the answers."""
    games = moves_of(tree).values()
    return "".join(",".join(move.word for move in moves) + "\n" for moves in games).encode()


def records(text: str) -> list[Record]:
    return [Record(number, words) for number, words in tokenize(text)]
