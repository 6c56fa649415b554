"""Leaderboard lines: for each answer, its guesses joined by commas."""

from collections.abc import Iterable, Iterator

from treebuilder.inputs.text import Line, first_items
from treebuilder.tree.formats.record import Record
from treebuilder.tree.tree import Tree, moves_of


def dumps(tree: Tree) -> bytes:
    """Return the lines in the order of the answers."""
    games = moves_of(tree).values()
    return "".join(",".join(move.word for move in moves) + "\n" for moves in games).encode()


def records(lines: Iterable[Line]) -> Iterator[Record]:
    return (Record(number, first_items(line)) for number, line in lines)
