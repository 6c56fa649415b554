"""The JSON tree file. docs/formats.md describes it, and docs/tree.schema.json is its schema."""

from collections.abc import Sequence
from typing import Any, TypeVar

import orjson

from treebuilder.errors import InputError, VerificationError
from treebuilder.game.game import Game
from treebuilder.game.lists import BUILT_IN, WordLists, built_in, checksum
from treebuilder.game.patterns import TILES
from treebuilder.game.rules import MAX_DEPTH, MODES, POOLS, Rules
from treebuilder.game.words import is_word, normalize
from treebuilder.inputs.moves import parse_move
from treebuilder.tree.node import Node
from treebuilder.tree.tree import ENDGAMES, STATUSES, Endgame, Tree, game_of, results

FORMAT = "treebuilder-tree"
VERSION = 1

T = TypeVar("T")
_BOUNDED = ("proven", "best-found")
_KINDS = {
    dict: "an object",
    list: "a list",
    str: "text",
    int: "a whole number",
}


def dumps(tree: Tree) -> bytes:
    """Return the file's contents. Equal trees give equal bytes."""
    game = game_of(tree)
    document = {
        "format": FORMAT,
        "version": VERSION,
        "summary": results(tree),
        "objective": tree.objective,
        "endgame": tree.endgame and tree.endgame._asdict(),
        "status": tree.status,
        "lower_bound": tree.lower_bound,
        "rules": {
            "mode": game.rules.mode,
            "pool": game.rules.pool,
            "max_guesses": game.rules.max_guesses,
            "banned": sorted(game.rules.banned),
        },
        "after": [move.spelt for move in game.after],
        "fixed": game.fixed,
        "lists": {
            "name": game.lists.name,
            "answers": _dump_list("answers", game.lists.answers + game.lists.excluded),
            "guesses": _dump_list("guesses", game.lists.guesses),
            "excluded": game.lists.excluded,
        },
        "tree": _dump_node(tree.root),
    }
    return orjson.dumps(document, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)


def _dump_list(role: str, words: Sequence[str]) -> dict[str, Any]:
    ordered = tuple(sorted(words))
    entry = {"count": len(words), "sha256": checksum(words)}
    for name in BUILT_IN:
        if getattr(built_in(name), role) == ordered:
            return {"built_in": name} | entry
    return entry | {"words": ordered}


def _dump_node(node: Node) -> str | dict[str, Any]:
    if not node.branches:
        return node.guess
    branches = {pattern: _dump_node(child) for pattern, child in node.branches.items()}
    return {"guess": node.guess, "branches": branches}


def from_document(document: dict[str, Any]) -> Tree:
    """Make and replay the tree that a file holds.

    Raises InputError if the file is malformed, and VerificationError if the tree is at fault.
    """
    if document.get("format") != FORMAT:
        raise InputError(f'not a treebuilder tree: it lacks "format": "{FORMAT}"')
    version = _field(document, "version", int)
    if version != VERSION:
        raise InputError(f"this release reads format version {VERSION}, not {version}")
    status = _choice(document, "status", STATUSES)
    objective = None if status == "imported" else _field(document, "objective", str)
    if objective is not None and not objective.isprintable():
        raise InputError(f"{objective[:40]!r} is not the name of an objective")

    game = _load_game(document)
    tree = Tree(
        game,
        _load_node(document.get("tree"), game.lists.length, "tree", len(game.after) + 1),
        objective=objective,
        status=status,
        lower_bound=_field(document, "lower_bound", int) if status in _BOUNDED else None,
        endgame=_load_endgame(document),
    )
    _check_claims(tree, _field(document, "summary", dict))
    return tree


def _load_game(document: dict[str, Any]) -> Game:
    lists, rules = _field(document, "lists", dict), _field(document, "rules", dict)
    name = _field(lists, "name", str)
    if not name.isprintable():
        raise InputError(f"the lists' name {name[:40]!r} has control characters")
    return Game(
        WordLists(
            _load_list(lists, "answers"),
            _load_list(lists, "guesses"),
            excluded=_texts(lists, "excluded"),
            name=name,
        ),
        Rules(
            mode=_choice(rules, "mode", MODES),
            pool=_choice(rules, "pool", POOLS),
            max_guesses=_field(rules, "max_guesses", int),
            banned=frozenset(_texts(rules, "banned")),
        ),
        after=tuple(map(parse_move, _texts(document, "after"))),
        fixed=tuple(map(normalize, _texts(document, "fixed"))),
    )


def _load_endgame(document: dict[str, Any]) -> Endgame | None:
    if document.get("endgame") is None:
        return None
    entry = _field(document, "endgame", dict)
    return Endgame(_choice(entry, "rule", ENDGAMES), _field(entry, "below", int))


def _load_list(lists: dict[str, Any], role: str) -> Sequence[str]:
    entry = _field(lists, role, dict)
    words: Sequence[str]
    if "built_in" in entry:
        words = getattr(built_in(_field(entry, "built_in", str)), role)
    else:
        words = list(map(normalize, _texts(entry, "words")))
    if (len(words), checksum(words)) != (_field(entry, "count", int), _field(entry, "sha256", str)):
        raise InputError(f"its {role} do not match their count and checksum")
    return words


def _load_node(value: object, length: int, where: str, depth: int) -> Node:
    if depth > MAX_DEPTH:
        raise InputError(f"the tree is over the limit of {MAX_DEPTH} guesses deep")
    guess, branches = (
        (value.get("guess"), value.get("branches")) if isinstance(value, dict) else (value, {})
    )
    if not (isinstance(guess, str) and is_word(guess) and isinstance(branches, dict)):
        raise InputError(f'{where} must be a word, or an object with "guess" and "branches"')
    children = {}
    for pattern, child in branches.items():
        if len(pattern) != length or pattern.strip(TILES):
            raise InputError(f"{pattern[:40]!r} in {where} is not {length} letters from {TILES}")
        children[pattern] = _load_node(child, length, f"{where} > {pattern}", depth + 1)
    return Node(normalize(guess), children)


def _check_claims(tree: Tree, stated: dict[str, Any]) -> None:
    if isinstance(opener := stated.get("opener"), str):
        stated = stated | {"opener": normalize(opener)}
    for key, value in results(tree).items():
        if stated.get(key) != value:
            raise VerificationError(
                f"the summary gives {key} as {stated.get(key)!r}, but the replay gives {value!r}"
            )
    total = tree.summary.total
    if tree.lower_bound is None:
        return
    if not 0 <= tree.lower_bound <= total or (tree.proven and tree.lower_bound != total):
        status = "a proven" if tree.proven else "a"
        raise VerificationError(
            f"a lower bound of {tree.lower_bound} does not go with {status} total of {total}"
        )


def _field(parent: dict[str, Any], key: str, kind: type[T]) -> T:
    value = parent.get(key)
    if type(value) is float and value.is_integer():
        value = int(value)  # JSON has one kind of number: 6.0 is 6.
    if type(value) is not kind:
        raise InputError(
            f'"{key}" must be {_KINDS[kind]}' if key in parent else f'"{key}" is missing'
        )
    return value


def _choice(parent: dict[str, Any], key: str, choices: tuple[T, ...]) -> T:
    if parent.get(key) not in choices:
        raise InputError(f'"{key}" must be one of {", ".join(map(str, choices))}')
    return choices[choices.index(parent[key])]


def _texts(parent: dict[str, Any], key: str) -> list[str]:
    values = _field(parent, key, list)
    if not all(isinstance(value, str) for value in values):
        raise InputError(f'"{key}" must be a list of text')
    return values
