"""Jonathan Olson's JSON: nodes of `guess` and `map`, keyed by digits. A string is a leaf."""

import json
import re
from collections.abc import Iterator

from treebuilder.errors import InputError, VerificationError
from treebuilder.game.patterns import GREEN, TILES
from treebuilder.game.rules import MAX_DEPTH
from treebuilder.game.words import display, normalize
from treebuilder.tree.formats import Record

_WRAPPER = re.compile(r"^[ \t]*(?:(?://|#|```).*|export[ \t]+default\b)", re.MULTILINE)
_KEY = re.compile(r'"[012]+"\s*:')
_TILES = str.maketrans("012", TILES)


def unwrap(text: str) -> str:
    """Take away any JavaScript, comments or code fence around JSON, keeping the lines."""
    return _WRAPPER.sub("", text).rstrip().removesuffix(";")


def records(text: str) -> Iterator[Record]:
    """Yield the games in valid JSON."""
    # The parser keeps the keys in order, so the n-th that the walk meets is the n-th in the text.
    lines = _lines_of_keys(text)

    def walk(node: object, line: int, words: list[str], patterns: list[str]) -> Iterator[Record]:
        if isinstance(node, str):
            word = normalize(node.strip())
            if set(patterns[-1]) != {GREEN} or word != words[-1]:
                words, patterns = [*words, word], [*patterns, GREEN * len(word)]
            yield Record(line, words, patterns)
            return
        fields = dict(node) if isinstance(node, tuple) else {}
        guess, branches = fields.get("guess"), fields.get("map")
        if not isinstance(guess, str) or not isinstance(branches, tuple):
            raise InputError(f'line {line}: expected a word, or an object with "guess" and "map"')
        if len(words) >= MAX_DEPTH:
            raise InputError(f"line {line}: over the limit of {MAX_DEPTH} guesses in a game")
        if not branches:
            raise VerificationError(f"line {line}: no answer follows {display(guess[:40])!r}")
        for key, child in branches:
            if not key or key.strip("012"):
                raise InputError(f"under line {line}: {key[:40]!r} is not a pattern of 0, 1 and 2")
            yield from walk(
                child,
                next(lines, line),
                [*words, normalize(guess.strip())],
                [*patterns, key.translate(_TILES)],
            )

    try:
        # Objects are read as tuples of pairs, so that a repeated key is checked, not dropped.
        yield from walk(json.loads(text, object_pairs_hook=tuple), 1, [], [])
    except RecursionError:
        raise InputError(f"it is over the limit of {MAX_DEPTH} guesses deep") from None


def _lines_of_keys(text: str) -> Iterator[int]:
    line, counted = 1, 0
    for key in _KEY.finditer(text):
        line, counted = line + text.count("\n", counted, key.start()), key.start()
        yield line
