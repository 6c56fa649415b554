"""Letter counts for a terminal, and for JSON."""

from collections.abc import Sequence
from typing import Any

from rich.console import Group, RenderableType
from rich.text import Text

from treebuilder.game.letters import Letter, Over, words_of
from treebuilder.game.lists import WordLists
from treebuilder.game.words import display
from treebuilder.render.phrases import share, words_counted
from treebuilder.render.table import Column, Table
from treebuilder.render.terminal import paragraphs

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
    orders = [
        Text.assemble((f"{label:<12}", "bold"), _in_order(letters, name))
        for name, label in _ORDERS.items()
    ]
    title = Text(f"Letters in the {words_counted(lists, over)}", "bold")
    rows = table(letters, lists, over).terminal(width)
    return paragraphs([title, rows, Text(_LEGEND), Group(*orders)])


def table(letters: Sequence[Letter], lists: WordLists, over: Over) -> Table:
    """Return a row for each letter."""
    total = len(words_of(lists, over))
    places = ["First", *map(str, range(2, lists.length)), "Last"]
    positions = zip(*(row.positions for row in letters), strict=True)
    columns = [
        Column("Letter", [display(row.letter) for row in letters]),
        Column.numbers("Words", [row.words for row in letters]),
        Column("Share", [share(row.words, total) for row in letters], is_number=True, spare=1),
        Column.numbers("Occurrences", [row.occurrences for row in letters]),
        *map(Column.numbers, places, positions),
        Column.numbers("Doubles", [row.doubles for row in letters]),
        Column.numbers("Repeats", [row.repeats for row in letters], spare=2),
    ]
    return Table(columns, "bold")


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
