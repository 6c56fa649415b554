"""A game and its claims as the text of a certificate. docs/search.md describes it."""

import gzip
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import orjson

from treebuilder.errors import InputError
from treebuilder.game.game import Game
from treebuilder.game.words import letters_of, tiles_of
from treebuilder.proof.checker import FORMAT, INFINITE, MAX_FILE_BYTES, MAX_TEXT_BYTES


class Claim(NamedTuple):
    """By this rule, the position after these moves costs at least `bound`."""

    rule: str
    bound: int
    moves: tuple[str, ...]

    def __str__(self) -> str:
        bound = "inf" if self.bound == INFINITE else str(self.bound)
        return " ".join([self.rule, bound, *self.moves])


def statement(game: Game, openers: Sequence[str] | None = None) -> dict[str, Any]:
    """Return a game as a certificate states it.

    openers: the words that the first guess may be, in a game that fixes none.
    """
    lists, rules = game.lists, game.rules
    counts_as = {
        pair for w in lists.guesses for pair in zip(tiles_of(w), letters_of(w), strict=True)
    }
    return {
        "format": FORMAT,
        "mode": rules.mode,
        "free_guess": rules.free_guess,
        "max_guesses": rules.max_guesses,
        "after": [move.spelt for move in game.after],
        "fixed": [[word] for word in game.fixed] if openers is None else [sorted(openers)],
        "answers": {str(word): lists.weight(word) for word in lists.answers},
        "pool": sorted(game.pool),
        "reserved": sorted(game.reserved.intersection(lists.answers)),
        "words": [list(tiles_of(word)) for word in lists.guesses],  # The checker splits no word.
        "fold": {tile: letter for tile, letter in sorted(counts_as) if tile != letter},
    }


def dumps(game: dict[str, Any], claims: Iterable[Claim]) -> bytes:
    """Return a certificate's contents. Equal claims give equal text."""
    text = orjson.dumps(game) + "".join(f"\n{claim}" for claim in claims).encode() + b"\n"
    packed = gzip.compress(text, compresslevel=6, mtime=0)
    if len(text) > MAX_TEXT_BYTES or len(packed) > MAX_FILE_BYTES:
        raise InputError(f"the certificate would be over the limit of {MAX_FILE_BYTES >> 20} MiB")
    return packed
