"""Trees on disk: written by the file's ending, read by its content."""

import re
from collections.abc import Callable, Iterator
from functools import partial

import orjson

from treebuilder.checking import checked
from treebuilder.errors import InputError, VerificationError
from treebuilder.files import (
    StrPath,
    check_encoding,
    choose_format,
    decode,
    read_bytes,
    write_bytes,
)
from treebuilder.game.alphabet import dotless, looks_turkish, parse_fold
from treebuilder.game.feedback import describe
from treebuilder.game.game import Game
from treebuilder.game.lists import folded, weighed_for
from treebuilder.game.rules import MAX_DEPTH, Rules
from treebuilder.game.words import composed
from treebuilder.reading import code, workbooks
from treebuilder.reading.text import lines, unescaped
from treebuilder.tree.formats import TREE_FORMATS, Record, TreeFormat, native, olson, text
from treebuilder.tree.importing import Assumed, import_tree
from treebuilder.tree.tree import Tree

WRITERS: dict[TreeFormat, Callable[[Tree], bytes]] = {
    "json": native.dumps,
    "lines": text.dump_lines,
    "selby": text.dump_selby,
    "selby-full": partial(text.dump_selby, hollow=False),
}

_TOO_DEEP = f"it is over the limit of {MAX_DEPTH} guesses deep"
# Comments, a code fence, and what JavaScript puts before JSON.
_WRAPPER = re.compile(
    r"^[ \t]*(?:(?://|#|```).*|export[ \t]+default\b|\w[\w.$ ]{0,80}=)", re.MULTILINE
)
# Olson's key, or an object that begins with an array: the guesses for one answer.
_FOREIGN = re.compile(r"""\bmap["']?\s*:|\A\s*\{\s*"\w+"\s*:\s*\[""", re.IGNORECASE)
_BLOCK = re.compile(r"""(?:=|default)\s*(`|"{3}|'{3})(.*?)\1""", re.DOTALL)


@checked
def save(tree: Tree, path: StrPath, *, format: TreeFormat | None = None) -> None:
    """Write a tree, whole or not at all.

    format: "json", "lines", "selby" or "selby-full". By default the ending decides: .json, .txt or
        .csv for leaderboard lines, and .tree for Selby's hollow text.
    """
    write_bytes(path, WRITERS[format or choose_format(path, TREE_FORMATS)](tree))


def read(path: StrPath, assumed: Assumed, encoding: str | None = None) -> Tree:
    """Read and replay a tree in any format. The encoding is for other solvers' files."""
    check_encoding(encoding)
    data = read_bytes(path)
    is_workbook = workbooks.is_workbook(data)
    content = "" if is_workbook else decode(data, path, _encoding(data, encoding)).text
    try:
        if is_workbook:
            content = next(filter(str.strip, workbooks.sheets(data).values()), "")
        source = _WRAPPER.sub("", content).rstrip().removesuffix(";")
        if source.lstrip().startswith("{") and _is_ours(source):
            tree = native.from_document(_parse_json(composed(source)))
            check_assumed(assumed, tree.game)
            return tree
        content = unescaped(content)
        is_turkish = assumed.lists.alphabet.is_turkish if assumed.lists else looks_turkish(content)
        return import_tree(_records(path, dotless(content) if is_turkish else content), assumed)
    except code.TooDeep:
        raise InputError(f"{path}: {_TOO_DEEP}") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    except VerificationError as error:
        raise VerificationError(f"{path}: {error}") from None


def _encoding(data: bytes, given: str | None) -> str | None:
    """An encoding that is given beside one of our own trees is that of the lists."""
    mark = native.FORMAT.encode()
    if mark in data and data.isascii():
        return "ascii"  # As most are written. Loading the detector would take longer than the rest.
    return None if mark in data.replace(b"\0", b"") else given


def _records(path: StrPath, content: str) -> Iterator[Record]:
    """Find the games in another solver's file, which may be part of a program."""
    if not code.is_code(content):
        return text.records(path, lines(content))
    if block := _BLOCK.search(content):
        above = "\n" * content.count("\n", 0, block.start())
        return text.records(path, lines(above + block[2]))
    whole = code.Member(1, "", code.parse(content))
    if root := olson.find_root(whole):
        return olson.records(root, [], [])
    if not whole.value:
        raise InputError("it holds no games")
    return text.records(path, text.lines_in_code(whole))


def _is_ours(source: str) -> bool:
    """Is this object one of our trees, or at least no other solver's?"""
    return f'"{native.FORMAT}"' in source or not _FOREIGN.search(source)


def check_assumed(assumed: Assumed, game: Game) -> None:
    """Refuse what contradicts a file that describes itself."""
    fold = assumed.lists.fold if assumed.lists else assumed.fold and parse_fold(assumed.fold)
    if fold and fold != game.lists.fold:
        raise InputError(f"it was built with fold {game.lists.fold or 'none'}, not {fold}")
    assumed = assumed.spelt(game.lists.word)
    lists = folded(assumed.lists, game.lists.fold) if assumed.lists else game.lists
    rules = Rules(**{"mode": "hard", **assumed.rules})  # A free guess goes with the file's mode.
    if (lists.answers, lists.guesses) != (game.lists.answers, game.lists.guesses):
        raise InputError(
            f"it brings its own lists ({game.lists.name}), "
            f"which differ from those asked for ({lists.name})"
        )
    either = lists.weights, weighed_for(lists, game.answers).weights
    if lists.weights and game.lists.weights not in either:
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
            raise InputError(_TOO_DEEP) from None
        raise InputError(f"not a JSON tree: {error.msg} at line {error.lineno}") from None
