"""A sheet in its final words: the one model that every format draws."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Literal, NamedTuple, get_args

from treebuilder.features.sheets.result import Row, Sheet
from treebuilder.game.patterns import GREEN, GREY, YELLOW
from treebuilder.game.words import display, is_right_to_left
from treebuilder.output.phrases import CAN_WIN
from treebuilder.output.style import Style, tiles

Paper = Literal["a4", "letter"]
PAPERS: tuple[Paper, ...] = get_args(Paper)
WON = "won!"
DETAILS = ("n3", "n4", "w")


@dataclass(frozen=True, kw_only=True)
class Look(Style):
    """How the reader wants the sheet to look; `chart` explains each."""

    OPTIONAL = (*Style.OPTIONAL, "paper")

    details: bool = False
    paper: Paper | None = None

    @property
    def colour_names(self) -> dict[str, str]:
        names = ("blue", "orange") if self.high_contrast else ("yellow", "green")
        return dict(zip((GREY, YELLOW, GREEN), ("grey", *names), strict=True))


class Field(NamedTuple):
    """A column after the tiles: "left", "play" or one of DETAILS, and the tree it is about."""

    heading: str
    choice: int | None = None

    @property
    def is_word(self) -> bool:
        return self.heading == "play"

    def value(self, row: Row) -> str | int:
        """Return the cell, which is empty for a further line's numbers and other trees' words."""
        if self.choice is None:
            return "" if row.is_line else row.candidates
        if self.choice not in row.plays or (row.is_line and not self.is_word):
            return ""
        if self.is_word:
            return WON if row.is_won else display(row.plays[self.choice].g2)
        return int(getattr(row.plays[self.choice], self.heading))

    def text(self, row: Row) -> str:
        return str(self.value(row))

    def mark(self, row: Row) -> str:
        """Return the sign that follows a word that can win."""
        play = row.plays.get(self.choice or 0)
        return CAN_WIN if self.is_word and play and play.can_win and not row.is_won else ""


class Group(NamedTuple):
    """Rows that share their first tiles, for the eye to jump between. A few need no heading."""

    heading: str
    tiles: tuple[tuple[str, str], ...]
    rows: list[Row]

    @property
    def colours(self) -> str:
        return "".join(colour for _, colour in self.tiles)


class WordedRule(NamedTuple):
    """A card's rule as it is printed. A tile is a letter and the colours that it may have."""

    tiles: tuple[tuple[str, str], ...]
    when: str
    word: str
    share: str


@dataclass(frozen=True, kw_only=True)
class WordedSheet(Sheet):
    """A sheet, and all the text around its rows.

    headline: what its holder can expect, unless there are several trees.
    labels: what tells the trees apart, if there are several.
    rules: a card's, which are printed instead of the rows.
    """

    look: Look
    title: str
    headline: str
    legend: Sequence[str]
    facts: Sequence[tuple[str, str]]
    labels: Sequence[str] = ()
    rules: Sequence[WordedRule] = ()

    @property
    def is_right_to_left(self) -> bool:
        return is_right_to_left(self.tree.root.guess)

    @property
    def has_headings(self) -> bool:
        """A word and a number need none."""
        return len(self.fields) > 2

    @property
    def fields(self) -> list[Field]:
        if not self.look.details and len(self.choices) == 1:
            return [Field("play", 0), Field("left")]
        headings = ("play", *DETAILS) if self.look.details else ("play",)
        choices = range(len(self.choices))
        return [Field("left"), *(Field(name, choice) for choice in choices for name in headings)]

    @cached_property
    def groups(self) -> list[Group]:
        shared = 0 if len(self.rows) <= 24 else 2 if len(self.rows) < 300 else 3
        runs = groupby(self.rows, key=lambda row: tuple(tiles(*row.moves[0])[:shared]))
        names = self.look.colour_names
        return [
            Group(", ".join(f"{letter} {names[colour]}" for letter, colour in first), first, [*run])
            for first, run in runs
        ]

    def words(self, choice: int) -> set[str]:
        """Return the words that the sheet tells a player of this tree to play."""
        if self.rules:
            return {self.tree.game.lists.word(line.word) for line in self.rules if line.word}
        return {row.plays[choice].g2 for row in self.all_rows() if choice in row.plays}

    @cached_property
    def sections(self) -> list[Row]:
        """The rows that a booklet follows further, each in a section after the first table."""
        has_sections = not all(later.is_line for row in self.rows for later in row.later)
        return [row for row in self.rows if row.later and has_sections]

    def block(self, row: Row) -> tuple[Row, ...]:
        """Return a row of the first table, and the further lines that stand under it there."""
        return (row,) if self.sections else (row, *row.later)

    def indent(self, row: Row) -> int:
        """Count the steps by which a row stands in. A section has its row for a heading."""
        return max(0, row.level - bool(self.sections))

    def all_rows(self) -> Iterator[Row]:
        """Yield each row, and after it those that follow from it."""
        for row in self.rows:
            yield row
            yield from row.later

    @property
    def preamble(self) -> list[str]:
        """All that stands between the title and the rows."""
        return [*filter(None, [self.headline]), *self.legend]

    def full_heading(self, column: Field) -> str:
        """Name a column where there is one line for it."""
        if column.choice is None or not self.labels:
            return column.heading
        return f"{self.labels[column.choice]}: {column.heading}"
