"""The finished sheet: the one model that every format draws."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, Literal, NamedTuple, get_args

from treebuilder.errors import InputError
from treebuilder.game.patterns import GREEN, GREY, YELLOW
from treebuilder.game.words import display
from treebuilder.render.phrases import CAN_WIN
from treebuilder.render.sheets.rows import Row
from treebuilder.render.style import Limit, Style, check_limits
from treebuilder.tree.tree import Tree

Paper = Literal["a4", "letter"]
PAPERS: tuple[Paper, ...] = get_args(Paper)
WON = "won!"
NO_ROW = "No row?"
DETAILS = ("n3", "n4", "w")


@dataclass(frozen=True, kw_only=True)
class Options(Style):
    """What the reader asked for; `treebuilder.chart` explains each."""

    OPTIONAL = (*Style.OPTIONAL, "paper")

    details: bool = False
    depth: Limit = None
    rows: Limit = None
    paper: Paper | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        check_limits(self.depth, self.rows, least_depth=2)
        if self.paper not in (None, *PAPERS):
            raise InputError(f"the paper must be {' or '.join(PAPERS)}, not {self.paper!r}")

    @property
    def is_booklet(self) -> bool:
        return self.depth not in (None, 2)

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

    def count(self, row: Row) -> int:
        if self.choice is None:
            return row.candidates
        return int(getattr(row.plays[self.choice], self.heading))

    def text(self, row: Row) -> str:
        if self.choice is None or not self.is_word:
            return str(self.count(row))
        return WON if row.is_won else display(row.plays[self.choice].g2)

    def mark(self, row: Row) -> str:
        if self.choice is None or not self.is_word or row.is_won:
            return ""
        return CAN_WIN if row.plays[self.choice].can_win else ""


class Line(NamedTuple):
    """A card's rule as it is printed. A tile is a letter and the colours that it may have."""

    tiles: tuple[tuple[str, str], ...]
    when: str
    word: str
    share: str


@dataclass(frozen=True, kw_only=True)
class Sheet:
    """Everything on a sheet, in its final words.

    labels: what tells the trees apart, if there are several.
    card: a pocket card's rules, which are printed instead of the rows.
    """

    trees: Sequence[Tree]
    options: Options
    title: str
    legend: Sequence[str]
    labels: Sequence[str]
    rows: Sequence[Row]
    facts: Sequence[tuple[str, str]]
    card: Sequence[Line] = ()

    @property
    def has_headings(self) -> bool:
        """A word and a number need none."""
        return len(self.fields) > 2

    @property
    def fields(self) -> list[Field]:
        if not self.options.details and len(self.trees) == 1:
            return [Field("play", 0), Field("left")]
        headings = ("play", *DETAILS) if self.options.details else ("play",)
        choices = range(len(self.trees))
        return [Field("left"), *(Field(name, choice) for choice in choices for name in headings)]

    @property
    def groups(self) -> list[list[Row]]:
        """The rows in runs that share their first colours, for the eye to jump between."""
        first = self.rows[0].moves
        if len(self.rows) < 300:
            shared = 2 if len(self.rows) > 24 else 0
        else:
            shared = len(first[0].pattern) if len(first) > 1 else 3
        runs = groupby(self.rows, key=lambda row: row.moves[0].pattern[:shared])
        return [list(run) for _, run in runs]

    @property
    def sections(self) -> list[Row]:
        """The rows that a booklet follows further."""
        return [row for row in self.rows if row.later]

    def all_rows(self) -> Iterator[Row]:
        """Yield each row, and after it those that follow from it."""
        for row in self.rows:
            yield row
            yield from row.later

    def full_heading(self, column: Field) -> str:
        """Name a column where there is one line for it."""
        if column.choice is None or not self.labels:
            return column.heading
        return f"{self.labels[column.choice]}: {column.heading}"

    def records(self) -> list[dict[str, Any]]:
        """Return the rows for programs. Unprefixed figures are the first tree's."""
        return [self._record(row) for row in self.all_rows()]

    def _record(self, row: Row) -> dict[str, Any]:
        record = {"pattern": row.pattern, "p1": row.candidates, **row.plays[0]._asdict()}
        for label, play in zip(self.labels, row.plays, strict=False):
            prefix = label.replace(", ", "_").replace(" ", "_")
            record |= {f"{prefix}_{name}": value for name, value in play._asdict().items()}
        return record | {"played": " ".join(move.word for move in row.moves)}
