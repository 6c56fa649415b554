"""Jonathan Olson's JSON: nodes of `guess` and `map`, keyed by digits. A string is a leaf."""

import re
from bisect import bisect
from collections.abc import Iterator
from typing import Any

from treebuilder.errors import InputError
from treebuilder.game.patterns import GREEN, TILES
from treebuilder.game.rules import MAX_DEPTH
from treebuilder.game.words import normalize
from treebuilder.strategy.formats.record import Record

_WRAPPER = re.compile(r"\A(\s*)export\s+default\b|;(\s*)\Z")
_KEY = re.compile(r'"[012]+"\s*:')
_TILES = str.maketrans("012", TILES)


def unwrap(text: str) -> str:
    """Take away the JavaScript that published files have around the JSON."""
    return _WRAPPER.sub(r"\1\2", text)


def records(document: dict[str, Any], text: str) -> list[Record]:
    """Return the games. `text` is the document's source, for the line numbers."""
    line_ends = [match.end() for match in re.finditer("\n", text)]
    # The parser keeps the keys in order, so the n-th that the walk meets is the n-th in the text.
    lines = (1 + bisect(line_ends, key.start()) for key in _KEY.finditer(text))

    def walk(node: object, line: int, words: list[str], patterns: list[str]) -> Iterator[Record]:
        if isinstance(node, str):
            word = normalize(node)
            if set(patterns[-1]) != {GREEN} or word != words[-1]:
                words, patterns = [*words, word], [*patterns, GREEN * len(word)]
            yield Record(line, words, patterns)
            return
        guess, branches = (node.get("guess"), node.get("map")) if isinstance(node, dict) else (0, 0)
        if not isinstance(guess, str) or not isinstance(branches, dict):
            raise InputError(f'line {line}: expected a word, or an object with "guess" and "map"')
        if len(words) >= MAX_DEPTH:
            raise InputError(f"line {line}: over the limit of {MAX_DEPTH} guesses in a game")
        for key, child in branches.items():
            if not key or key.strip("012"):
                raise InputError(f"under line {line}: {key[:40]!r} is not a pattern of 0, 1 and 2")
            yield from walk(
                child,
                next(lines, line),
                [*words, normalize(guess)],
                [*patterns, key.translate(_TILES)],
            )

    return list(walk(document, 1, [], []))
