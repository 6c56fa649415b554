"""Values at a glance, in HTML: what a notebook shows of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from treebuilder.game.feedback import Feedback
from treebuilder.output import html
from treebuilder.output.style import STANDARD, drawn
from treebuilder.output.table import Table

ROWS = 25
WORDS = 12


class Bar(NamedTuple):
    """A line of a histogram. `size` is from 0 to 1, on one scale for all the strategies."""

    name: str
    weight: int
    text: str
    size: float
    is_won: bool


@dataclass(frozen=True)
class Section:
    """A table. Any moves are drawn as tiles, in place of its first column."""

    table: Table
    heading: str = ""
    note: str = ""
    moves: Sequence[Feedback] = ()


@dataclass(frozen=True)
class Overview:
    """Plain text and figures, which `overview.html` lays out."""

    title: str
    facts: Sequence[tuple[str, str]]
    sections: Sequence[Section]
    verdict: str = ""
    moves: Sequence[Feedback] = ()
    bars: Sequence[Bar] = ()

    def dumps(self, template: str) -> bytes:
        return html.render(template, overview=self, palette=STANDARD, drawn=drawn)


def first_rows(rows: int) -> str:
    """Say that a table of so many rows is cut, if it is."""
    return f"The first {ROWS} of {rows:,}." if rows > ROWS else ""
