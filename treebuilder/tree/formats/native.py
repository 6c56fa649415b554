"""The JSON tree file. docs/trees.md describes it, and docs/tree.schema.json is its schema."""

from typing import Any, NotRequired, TypedDict

import orjson

from treebuilder.errors import InputError, VerificationError
from treebuilder.game.lists import (
    WordLists,
    split_opening,
)
from treebuilder.game.patterns import TILES
from treebuilder.game.rules import MAX_DEPTH
from treebuilder.game.stored import StoredGame, dump_game, load_game
from treebuilder.game.words import is_word, joined
from treebuilder.reading.moves import parse_moves
from treebuilder.tree.figures import by_weight
from treebuilder.tree.replay import Node
from treebuilder.tree.report import results
from treebuilder.tree.tree import Endgame, EndgameRule, Status, Tree

FORMAT = "treebuilder-tree"
VERSIONS = (1, 2)

_BOUNDED = ("proven", "best-found")


class _Endgame(TypedDict):
    rule: EndgameRule
    below: int


class _Document(StoredGame):
    """The file's shape."""

    format: str
    version: int
    summary: dict[str, Any]
    objective: NotRequired[str | None]
    endgame: NotRequired[_Endgame | None]
    status: Status
    lower_bound: NotRequired[int | None]
    tree: Any  # Checked node by node, so that a fault is named by its patterns.


def dumps(tree: Tree) -> bytes:
    """Return the file's contents. Equal trees give equal bytes."""
    endgame = tree.endgame
    document: _Document = {
        "format": FORMAT,
        "version": VERSIONS[-1],
        "summary": results(tree),
        "objective": tree.objective,
        "endgame": _Endgame(rule=endgame.rule, below=endgame.below) if endgame else None,
        "status": tree.status,
        "lower_bound": tree.lower_bound,
        **dump_game(tree.game),
        "tree": _dump_node(tree.root),
    }
    return orjson.dumps(document, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)


def _dump_node(node: Node) -> str | dict[str, Any]:
    if not node.branches:
        return node.guess
    branches = {pattern: _dump_node(child) for pattern, child in node.branches.items()}
    return {"guess": node.guess, "branches": branches}


def from_document(parsed: dict[str, Any]) -> Tree:
    """Make and replay the tree that a file holds.

    Raises InputError if the file is malformed, and VerificationError if the tree is at fault.
    """
    document = _checked(parsed)
    game, status = load_game(document, document["version"], parse_moves), document["status"]
    tree = Tree(
        game,
        _load_node(document["tree"], game.lists, "tree", len(game.after) + 1),
        objective=None if status == "imported" else document["objective"],
        status=status,
        lower_bound=document["lower_bound"] if status in _BOUNDED else None,
        endgame=Endgame(**endgame) if (endgame := document.get("endgame")) else None,
        source="stated",
    )
    _check_claims(tree, document["summary"])
    return tree


def _checked(parsed: dict[str, Any]) -> _Document:
    import msgspec

    if parsed.get("format") != FORMAT:
        raise InputError(f'not a treebuilder tree: it lacks "format": "{FORMAT}"')
    if (version := parsed.get("version", 1)) not in VERSIONS:
        raise InputError(f"this release reads format versions 1 and 2, not {version!r:.40}")
    try:
        document = msgspec.convert(parsed, _Document, strict=False)  # To JSON, 6.0 is 6.
    except msgspec.ValidationError as error:
        raise InputError(f"it is malformed: {error}") from None
    status, objective = document["status"], document.get("objective")
    if status != "imported" and (objective is None or not objective.isprintable()):
        raise InputError(f"{objective!r:.40} is not the name of an objective")
    if status in _BOUNDED and document.get("lower_bound") is None:
        raise InputError(f'a {status} tree needs a "lower_bound"')
    return document


def _load_node(value: object, lists: WordLists, where: str, depth: int) -> Node:
    if depth > MAX_DEPTH:
        raise InputError(f"the tree is over the limit of {MAX_DEPTH} guesses deep")
    guess, branches = (
        (value.get("guess"), value.get("branches")) if isinstance(value, dict) else (value, {})
    )
    if not (isinstance(guess, str) and is_word(guess) and isinstance(branches, dict)):
        raise InputError(f'{where} must be a word, or an object with "guess" and "branches"')
    children, length = {}, lists.length
    for pattern, child in branches.items():
        if len(pattern) != length or pattern.strip(TILES):
            raise InputError(f"{pattern[:40]!r} in {where} is not {length} letters from {TILES}")
        children[pattern] = _load_node(child, lists, f"{where} > {pattern}", depth + 1)
    return Node(lists.word(guess), children)


def _check_claims(tree: Tree, stated: dict[str, Any]) -> None:
    lists = tree.game.lists
    if isinstance(opener := stated.get("opener"), str):
        stated = stated | {"opener": joined(split_opening(opener, lists))}
    if isinstance(lost := stated.get("lost_words"), list):
        stated = stated | {"lost_words": [lists.word(str(word)) for word in lost]}
    for key, value in results(tree).items():
        if stated.get(key) != value:
            raise VerificationError(
                f"the summary gives {key} as {stated.get(key)!r}, but the replay gives {value!r}"
            )
    total = by_weight(tree.summary).total
    if tree.lower_bound is None:
        return
    if not 0 <= tree.lower_bound <= total or (tree.proven and tree.lower_bound != total):
        status = "a proven" if tree.proven else "a"
        raise VerificationError(
            f"a lower bound of {tree.lower_bound} does not go with {status} total of {total}"
        )
