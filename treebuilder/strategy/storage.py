"""Trees on disk."""

from treebuilder.errors import InputError, VerificationError
from treebuilder.files import StrPath, choose_format, read_text, write_bytes
from treebuilder.strategy import json_format, lines_format
from treebuilder.strategy.tree import Tree

TREE_FORMATS = {".json": json_format.dumps, ".txt": lines_format.dumps}


def save(tree: Tree, path: StrPath) -> None:
    """Write a tree as JSON (.json) or as leaderboard lines (.txt), whole or not at all."""
    write_bytes(path, choose_format(path, TREE_FORMATS)(tree))


def verify(path: StrPath) -> Tree:
    """Read a JSON tree and replay every answer; a fault in the tree is a VerificationError."""
    text = read_text(path)
    try:
        return json_format.loads(text)
    except (InputError, VerificationError) as error:
        raise type(error)(f"{path}: {error}") from None


def load(path: StrPath) -> Tree:
    """Read a JSON tree in order to use it. One that fails `verify` is an InputError."""
    try:
        return verify(path)
    except VerificationError as error:
        raise InputError(str(error)) from None
