"""How common words are: from the user's file, or from the wordfreq package."""

import math
from collections.abc import Callable

from treebuilder.errors import InputError
from treebuilder.files import StrPath, read_text
from treebuilder.game.lists import WordLists
from treebuilder.game.wordfile import tokenize


def commonness(path: StrPath | None, lists: WordLists) -> Callable[[str], float]:
    """Return a function that is higher for commoner words."""
    if path is None:
        return _english()
    table = read_frequencies(path)
    if table.keys().isdisjoint(lists.answers):
        raise InputError(f"{path} gives a frequency for none of the answers")
    return lambda word: table.get(word, -math.inf)


def read_frequencies(path: StrPath) -> dict[str, float]:
    """Read lines of a word and a number, after at most one heading; or words, commonest first."""
    lines = list(tokenize(read_text(path)))
    if all(len(items) == 1 for _, items in lines):
        return {items[0]: -rank for rank, (_, items) in reversed(list(enumerate(lines)))}
    table: dict[str, float] = {}
    sign = -1 if "rank" in lines[0][1][1:] else 1  # Under that heading, lower is commoner.
    for number, (word, *rest) in lines:
        value = _number(rest[0]) if len(rest) == 1 else None
        if value is not None:
            table[word] = max(sign * value, table.get(word, -math.inf))
        elif number != lines[0][0] or any(_number(item) is not None for item in rest):
            raise InputError(
                f"{path}, line {number}: expected a word and one number, as in crane,3.92 "
                "(no third column, decimal comma or thousands separator)"
            )
    return table


def _number(text: str) -> float | None:
    try:
        return value if math.isfinite(value := float(text)) else None
    except ValueError:
        return None


def _english() -> Callable[[str], float]:
    try:
        from wordfreq import zipf_frequency
    except ImportError:
        raise InputError(
            "the endgame rule common needs a file of frequencies (--frequencies), or the wordfreq "
            'package: run pip install ".[frequencies]" in treebuilder\'s folder'
        ) from None
    return lambda word: zipf_frequency(word, "en")
