"""Letter counts for a terminal, and for JSON."""

from collections.abc import Sequence
from typing import Any

from rich.console import Group, RenderableType
from rich.text import Text

from treebuilder.game.letters import Letter, Over, weights_of, words_of
from treebuilder.game.lists import WordLists
from treebuilder.game.words import display
from treebuilder.output.phrases import share, words_counted
from treebuilder.output.table import Column, Table
from treebuilder.output.terminal import paragraphs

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
    total = sum(weights_of(lists, over).values())
    rows, is_weighted = [row.weighted or row for row in letters], bool(letters[0].weighted)

    def column(heading: str, counts: Sequence[int], spare: int | None = None) -> Column:
        cells = [f"{each / total:.1%}" if is_weighted else f"{each:,}" for each in counts]
        return Column(heading, cells, is_number=True, spare=spare)

    shares = [share(row.words, total) for row in rows]
    places = ["First", *map(str, range(2, lists.length)), "Last"]
    columns = [
        Column("Letter", [display(row.letter) for row in rows]),
        *([] if is_weighted else [column("Words", [row.words for row in rows])]),
        Column("Share", shares, is_number=True, spare=None if is_weighted else 1),
        column("Occurrences", [row.occurrences for row in rows]),
        *map(column, places, zip(*(row.positions for row in rows), strict=True)),
        column("Doubles", [row.doubles for row in rows]),
        column("Repeats", [row.repeats for row in rows], spare=2),
    ]
    return Table(columns, "bold")


def record(letters: Sequence[Letter], lists: WordLists, over: Over) -> dict[str, Any]:
    """Return the JSON document."""
    return {
        "words": lists.name,
        "over": over,
        "count": len(words_of(lists, over)),
        "letters": [
            {"letter": row.letter}
            | _counts(row)
            | ({"weighted": _counts(row.weighted)} if row.weighted else {})
            for row in letters
        ],
    } | ({"weight": sum(weights_of(lists, over).values())} if letters[0].weighted else {})


def _counts(row: Letter) -> dict[str, Any]:
    names = "words", "occurrences", "positions", "first", "last", "doubles", "repeats"
    return {name: getattr(row, name) for name in names}


def _in_order(letters: Sequence[Letter], name: str) -> str:
    counts = sorted((-getattr(row.weighted or row, name), row.letter) for row in letters)
    return "".join(display(letter) for count, letter in counts if count) or "none"
