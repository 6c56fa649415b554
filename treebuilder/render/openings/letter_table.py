"""Letter counts for a terminal, and for JSON."""

from collections.abc import Sequence
from typing import Any

from rich.console import Group, RenderableType
from rich.text import Text

from treebuilder.game.letters import Letter, Over, words_of
from treebuilder.game.lists import WordLists
from treebuilder.game.words import display
from treebuilder.render.openings.shared import source, table
from treebuilder.render.phrases import share

_ORDERS = {
    "words": "Words",
    "occurrences": "Occurrences",
    "first": "First",
    "last": "Last",
    "doubles": "Doubles",
}
_LEGEND = "Doubles: words with the letter twice in a row. Repeats: twice anywhere."


def terminal(letters: Sequence[Letter], lists: WordLists, over: Over, width: int) -> RenderableType:
    """Return a row for each letter, then the letters in the order of each count."""
    total = len(words_of(lists, over))
    places = ["First", *map(str, range(2, lists.length)), "Last"]
    columns = [
        ["Letter ", *(display(row.letter) for row in letters)],
        ["Words", *(f"{row.words:,}" for row in letters)],
        ["Share", *(share(row.words, total) for row in letters)],
        ["Occurrences", *(f"{row.occurrences:,}" for row in letters)],
        *([name, *(f"{row.positions[i]:,}" for row in letters)] for i, name in enumerate(places)),
        ["Doubles", *(f"{row.doubles:,}" for row in letters)],
        ["Repeats", *(f"{row.repeats:,}" for row in letters)],
    ]
    orders = [
        Text.assemble((f"{label:<12}", "bold"), _in_order(letters, name))
        for name, label in _ORDERS.items()
    ]
    title = Text(f"Letters in the {source(lists, over)}", "bold")
    rows = table(columns, [2, len(columns) - 1], width)
    return Group(title, Text(), *rows, Text(), Text(_LEGEND), Text(), *orders)


def record(letters: Sequence[Letter], lists: WordLists, over: Over) -> dict[str, Any]:
    """Return the JSON document."""
    names = "letter", "words", "occurrences", "positions", "first", "last", "doubles", "repeats"
    return {
        "words": lists.name,
        "over": over,
        "count": len(words_of(lists, over)),
        "letters": [{name: getattr(row, name) for name in names} for row in letters],
    }


def _in_order(letters: Sequence[Letter], name: str) -> str:
    counts = sorted((-getattr(row, name), row.letter) for row in letters)
    return "".join(display(letter) for count, letter in counts if count) or "none"
