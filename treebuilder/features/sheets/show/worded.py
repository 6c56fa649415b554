"""A sheet in its final words: the one model that every format draws."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Literal, NamedTuple, get_args

from treebuilder.errors import InputError
from treebuilder.features.sheets.result import Following, Row, Sheet, Trap
from treebuilder.game.feedback import Moves
from treebuilder.game.patterns import GREEN, GREY, YELLOW
from treebuilder.game.words import display, is_right_to_left
from treebuilder.output.phrases import CAN_WIN, TRAP
from treebuilder.output.style import Style, tiles
from treebuilder.tree.tree import game_of

Paper = Literal["a4", "letter"]
PAPERS: tuple[Paper, ...] = get_args(Paper)
WON = "won!"
NO_BREAKER = "none"
DETAILS = ("n3", "n4", "w")


@dataclass(frozen=True, kw_only=True)
class Look(Style):
    """How the reader wants the sheet to look; `chart` explains each."""

    OPTIONAL = (*Style.OPTIONAL, "paper")

    details: bool = False
    paper: Paper | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.paper not in (None, *PAPERS):
            raise InputError(f"the paper must be {' or '.join(PAPERS)}, not {self.paper!r}")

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

    def can_win(self, row: Row) -> bool:
        if self.choice is None or not self.is_word or row.is_won:
            return False
        return row.plays[self.choice].can_win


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

    labels: what tells the trees apart, if there are several.
    rules: a card's, which are printed instead of the rows.
    """

    look: Look
    title: str
    legend: Sequence[str]
    facts: Sequence[tuple[str, str]]
    labels: Sequence[str] = ()
    rules: Sequence[WordedRule] = ()

    @property
    def followings(self) -> list[Following]:
        return [choice.following for choice in self.choices]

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

    @property
    def trap_groups(self) -> list[tuple[str, Sequence[Trap]]]:
        """Each tree's traps, under a heading."""
        names = [f": {label}" for label in self.labels] or [""]
        return [
            (f"{TRAP} Traps{name}", following.traps)
            for name, following in zip(names, self.followings, strict=True)
            if following.traps
        ]

    def words(self, choice: int) -> set[str]:
        """Return the words that the sheet tells a player of this tree to play."""
        if self.rules:
            return {game_of(self.tree).lists.word(line.word) for line in self.rules if line.word}
        breakers = {trap.breaker for trap in self.followings[choice].traps if trap.breaker}
        return breakers | {row.plays[choice].g2 for row in self.all_rows()}

    def traps_after(self, choice: int, row: Row) -> list[Trap]:
        """Return the traps that this tree's word in this row can lead to."""
        return self._traps.get((choice, row.moves), [])

    def leads_to_trap(self, field: Field, row: Row) -> bool:
        return field.is_word and (field.choice, row.moves) in self._traps

    def mark(self, field: Field, row: Row) -> str:
        """Return the signs that follow a cell."""
        return CAN_WIN * field.can_win(row) + TRAP * self.leads_to_trap(field, row)

    @cached_property
    def _traps(self) -> dict[tuple[int, Moves], list[Trap]]:
        start = len(game_of(self.tree).after)
        traps: dict[tuple[int, Moves], list[Trap]] = {}
        for choice, following in enumerate(self.followings):
            for trap in following.traps:
                traps.setdefault((choice, trap.moves[start:-1]), []).append(trap)
        return traps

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
