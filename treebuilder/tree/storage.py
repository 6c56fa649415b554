"""Trees on disk: written by the file's ending, read by its content."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import chain, islice, takewhile
from string import digits

import orjson

from treebuilder.errors import InputError, VerificationError
from treebuilder.files import StrPath, choose_format, read_text, remark, write_bytes
from treebuilder.game.rules import MAX_DEPTH
from treebuilder.inputs import text as plain
from treebuilder.tree.assumed import Assumed
from treebuilder.tree.formats import lines, native, olson, selby
from treebuilder.tree.formats.record import Record, checked
from treebuilder.tree.importing import import_tree
from treebuilder.tree.tree import Tree, game_of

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
    text = read_text(path)
    try:
        source = olson.unwrap(text)
        if not source.lstrip().startswith("{"):
            records = _text_records(path, text)
        elif "map" in (document := _parse_json(plain.composed(source))):
            records = olson.records(source)
        else:
            tree = native.from_document(document)
            assumed.check(game_of(tree))
            return tree
        return import_tree(checked(records), assumed)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    except VerificationError as error:
        raise VerificationError(f"{path}: {error}") from None


def _text_records(path: StrPath, text: str) -> Iterable[Record]:
    """Read either text format, from below any title or header."""
    rest = plain.lines(text)
    top = list(islice(rest, plain.MAX_HEADINGS + 1))
    is_selby = any(selby.recognises(line) for _, line in top)
    skipped = _titles(top)
    remark(path, plain.skipped_lines(skipped))
    records = selby.records if is_selby else lines.records
    return records(chain(top[len(skipped) :], rest))


def _titles(top: Sequence[plain.Line]) -> list[plain.Line]:
    """Return the lines above the first game, judging by the last of these, which is a game."""
    if not top:
        return []
    game = plain.first_items(top[-1][1])
    length = len(game[-1].rstrip(digits) or game[-1])  # Selby's colours end in their number.

    def is_title(line: plain.Line) -> bool:
        row = plain.first_items(line[1])
        return row[0] != game[0] and not selby.recognises(line[1]) and plain.is_title(row, length)

    return list(takewhile(is_title, top[:-1]))


def _parse_json(text: str) -> dict[str, object]:
    try:
        return dict(orjson.loads(text))
    except orjson.JSONDecodeError as error:
        if "depth" in error.msg or "recursion" in error.msg:
            raise InputError(f"it is over the limit of {MAX_DEPTH} guesses deep") from None
        raise InputError(f"not a JSON tree: {error.msg} at line {error.lineno}") from None
