"""A whole game as JSON values, and back: the part of a tree's file that says what it is for."""

from collections.abc import Callable, Mapping, Sequence
from typing import NotRequired, TypedDict

from treebuilder.errors import InputError
from treebuilder.game.alphabet import Alphabet
from treebuilder.game.feedback import Moves
from treebuilder.game.game import Game
from treebuilder.game.lists import BUILT_IN, WordLists, built_in, checksum
from treebuilder.game.rules import Mode, Pool, Rules
from treebuilder.game.words import count_letters, normalize


class _List(TypedDict):
    built_in: NotRequired[str]
    count: int
    sha256: str
    words: NotRequired[Sequence[str]]


class _Lists(TypedDict):
    name: str
    answers: _List
    guesses: _List
    excluded: Sequence[str]
    weights: NotRequired[Mapping[str, int]]
    fold: NotRequired[str]
    turkish: NotRequired[bool]
    code_points: NotRequired[bool]


class _Rules(TypedDict):
    mode: Mode
    pool: Pool
    max_guesses: int
    banned: Sequence[str]
    free_guess: NotRequired[int]


class StoredGame(TypedDict):
    """The shape: mypy holds the writer to it, and msgspec a file that is read."""

    rules: _Rules
    after: Sequence[str]
    fixed: Sequence[str]
    lists: _Lists


def dump_game(game: Game) -> StoredGame:
    """Return all that makes up the game."""
    document: StoredGame = {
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
    }
    if game.rules.free_guess:
        document["rules"]["free_guess"] = game.rules.free_guess
    if game.lists.weights:
        document["lists"]["weights"] = {str(word): n for word, n in game.lists.weights.items()}
    if game.lists.fold:
        document["lists"]["fold"] = game.lists.fold
    if game.lists.alphabet.is_turkish:
        document["lists"]["turkish"] = True
    if game.lists.alphabet.by_code_point:
        document["lists"]["code_points"] = True
    return document


def _dump_list(role: str, words: Sequence[str]) -> _List:
    ordered = tuple(sorted(words))
    for name in BUILT_IN:
        if getattr(built_in(name), role) == ordered:
            return _List(built_in=name, count=len(words), sha256=checksum(words))
    return _List(count=len(words), sha256=checksum(words), words=ordered)


def load_game(
    document: StoredGame, version: int, read_moves: Callable[[Sequence[str], WordLists], Moves]
) -> Game:
    """Return the game that a file of this format version holds."""
    lists, rules = _load_lists(document["lists"], version), document["rules"]
    return Game(
        lists,
        Rules(
            mode=rules["mode"],
            pool=rules["pool"],
            max_guesses=rules["max_guesses"],
            banned=frozenset(map(lists.word, rules["banned"])),
            free_guess=rules.get("free_guess"),
        ),
        after=read_moves(document["after"], lists),
        fixed=tuple(document["fixed"]),
    )


def _load_lists(lists: _Lists, version: int) -> WordLists:
    if not lists["name"].isprintable():
        raise InputError(f"the lists' name {lists['name'][:40]!r} has control characters")
    guesses = _load_list("guesses", lists["guesses"])
    alphabet = Alphabet(
        is_turkish=lists.get("turkish", False),
        by_code_point=lists.get("code_points", False)
        or (version == 1 and any(count_letters(word) < len(word) for word in guesses)),
    )
    return WordLists(
        map(alphabet.marked, _load_list("answers", lists["answers"])),
        guesses,
        excluded=lists["excluded"],
        name=lists["name"],
        weights=lists.get("weights"),
        fold=lists.get("fold"),
    )


def _load_list(role: str, entry: _List) -> Sequence[str]:
    words: Sequence[str]
    if "built_in" in entry:
        words = getattr(built_in(entry["built_in"]), role)
    else:
        words = list(map(normalize, entry.get("words", ())))
    if (len(words), checksum(words)) != (entry["count"], entry["sha256"]):
        raise InputError(f"its {role} do not match their count and checksum")
    return words
