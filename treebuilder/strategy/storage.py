"""Trees on disk: written by the file's ending, read by its content."""

import unicodedata
from collections.abc import Callable
from functools import partial

import orjson

from treebuilder.errors import InputError, VerificationError
from treebuilder.files import StrPath, choose_format, read_text, write_bytes
from treebuilder.strategy.assumed import Assumed
from treebuilder.strategy.formats import lines, native, olson, selby
from treebuilder.strategy.importing import import_tree
from treebuilder.strategy.tree import Tree, game_of

WRITERS: dict[str, Callable[[Tree], bytes]] = {
    "json": native.dumps,
    "lines": lines.dumps,
    "selby": selby.dumps,
    "selby-full": partial(selby.dumps, hollow=False),
}
TREE_FORMATS = {".json": "json", ".txt": "lines", ".csv": "lines", ".tree": "selby"}


def save(tree: Tree, path: StrPath, *, format: str | None = None) -> None:
    """Write a tree, whole or not at all.

    format: "json", "lines", "selby" or "selby-full". By default the ending decides: .json, .txt or
        .csv for leaderboard lines, and .tree for Selby's hollow text.
    """
    if format is not None and format not in WRITERS:
        raise InputError(f"the format must be one of {', '.join(WRITERS)}, not {format!r}")
    write_bytes(path, WRITERS[format or choose_format(path, TREE_FORMATS)](tree))


def read(path: StrPath, assumed: Assumed) -> Tree:
    """Read and replay a tree in any format."""
    text = unicodedata.normalize("NFC", read_text(path))
    try:
        source = olson.unwrap(text)
        if not source.lstrip().startswith("{"):
            records = (selby if selby.recognises(text) else lines).records(text)
        elif "map" in (document := _parse_json(source)):
            records = olson.records(source)
        else:
            tree = native.from_document(document)
            assumed.check(game_of(tree))
            return tree
        return import_tree(records, assumed)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    except VerificationError as error:
        raise VerificationError(f"{path}: {error}") from None


def _parse_json(text: str) -> dict[str, object]:
    try:
        return dict(orjson.loads(text))
    except orjson.JSONDecodeError as error:
        raise InputError(f"not a JSON tree: {error.msg} at line {error.lineno}") from None
