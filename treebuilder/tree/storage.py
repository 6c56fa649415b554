"""Trees on disk: written by the file's ending, read by its content."""

from collections.abc import Callable
from functools import partial

import orjson

from treebuilder.errors import InputError, VerificationError
from treebuilder.files import StrPath, choose_format, read_text, write_bytes
from treebuilder.game.feedback import describe
from treebuilder.game.game import Game
from treebuilder.game.rules import MAX_DEPTH, Rules
from treebuilder.inputs.text import composed
from treebuilder.tree.formats import checked, native, olson, text
from treebuilder.tree.importing import Assumed, import_tree
from treebuilder.tree.tree import Tree, game_of

WRITERS: dict[str, Callable[[Tree], bytes]] = {
    "json": native.dumps,
    "lines": text.dump_lines,
    "selby": text.dump_selby,
    "selby-full": partial(text.dump_selby, hollow=False),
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
    content = read_text(path)
    try:
        source = olson.unwrap(content)
        if not source.lstrip().startswith("{"):
            records = text.records(path, content)
        elif "map" in (document := _parse_json(composed(source))):
            records = olson.records(source)
        else:
            tree = native.from_document(document)
            _check_assumed(assumed, game_of(tree))
            return tree
        return import_tree(checked(records), assumed)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    except VerificationError as error:
        raise VerificationError(f"{path}: {error}") from None


def _check_assumed(assumed: Assumed, game: Game) -> None:
    """Refuse what contradicts a file that describes itself."""
    lists = assumed.lists or game.lists
    rules = Rules(**{"mode": "hard", **assumed.rules})  # A free guess goes with the file's mode.
    if (lists.answers, lists.guesses) != (game.lists.answers, game.lists.guesses):
        raise InputError(
            f"it brings its own lists ({game.lists.name}), "
            f"which differ from those asked for ({lists.name})"
        )
    if lists.weights not in (None, game.lists.weights):
        raise InputError("it was not built with those weights")
    for name in assumed.rules:
        stored, asked = getattr(game.rules, name), getattr(rules, name)
        if stored != asked and name == "banned":
            raise InputError("it was not built with those words banned")
        if stored != asked:
            raise InputError(
                f"it was built with {name.replace('_', ' ')} {stored or 'none'}, not {asked}"
            )
    if assumed.after not in ((), game.after):
        raise InputError(f"it does not start after {describe(assumed.after)}")


def _parse_json(source: str) -> dict[str, object]:
    try:
        return dict(orjson.loads(source))
    except orjson.JSONDecodeError as error:
        if "depth" in error.msg or "recursion" in error.msg:
            raise InputError(f"it is over the limit of {MAX_DEPTH} guesses deep") from None
        raise InputError(f"not a JSON tree: {error.msg} at line {error.lineno}") from None
