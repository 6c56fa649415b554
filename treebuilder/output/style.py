"""How any sheet, comparison or picture may be asked to look, checked in one way for all."""

import unicodedata
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal, NamedTuple, TypeVar

from treebuilder.errors import InputError
from treebuilder.game.patterns import GREEN, GREY, YELLOW
from treebuilder.game.words import capitals_of, is_right_to_left
from treebuilder.output.phrases import printable

Limit = int | Literal["all"] | None

T = TypeVar("T")

MAX_TITLE = 120
ADVANCE = 0.61  # A monospaced letter's width, for its size.
_ROOM_ON_A_TILE = 1.5
_LEFT_TO_RIGHT = "\N{LEFT-TO-RIGHT MARK}"


class Tile(NamedTuple):
    """A tile's background and its letter's colour, each as #rrggbb."""

    fill: str
    ink: str


Palette = Mapping[str, Tile]

# Each palette runs light, middle, dark, so that it reads in black and white.
STANDARD: Palette = {
    GREY: Tile("#ececec", "#636363"),
    YELLOW: Tile("#e5ae14", "#000000"),
    GREEN: Tile("#27753a", "#ffffff"),
}

# As in the game's own setting: blue stands for yellow, and orange for green.
HIGH_CONTRAST: Palette = {
    GREY: Tile("#ececec", "#636363"),
    YELLOW: Tile("#6db3f2", "#000000"),
    GREEN: Tile("#b84500", "#ffffff"),
}


def palette(high_contrast: bool = False) -> Palette:
    """Return the tiles by pattern letter: B, Y and G."""
    return HIGH_CONTRAST if high_contrast else STANDARD


def tiles(word: str, colours: Sequence[str]) -> list[tuple[str, str]]:
    """Return a row of tiles from the first played: each one's capital letter, and its colour."""
    return list(zip(capitals_of(word), colours, strict=True))


def from_left(word: str, row: Sequence[T]) -> list[T]:
    """Put something for each of a word's tiles in the order in which they stand on a page."""
    return list(reversed(row) if is_right_to_left(word) else row)


def drawn(word: str, colours: Sequence[str]) -> list[tuple[str, str]]:
    """Return a row of tiles from the left."""
    return from_left(word, tiles(word, colours))


def ems(text: str) -> float:
    """Estimate the width of bold text, for its size. The reader's fonts are unknown."""
    return sum(map(_advance, text))


def _advance(char: str) -> float:
    if unicodedata.category(char) in ("Mn", "Cf"):
        return 0
    if unicodedata.east_asian_width(char) in "WF" or "\u0b80" <= char < "\u10a0":
        return 1  # Square, or as broad as Tamil and its neighbours are.
    return 0.8 if "\u0900" <= char < "\u0b80" else ADVANCE


def squeeze(tile: str) -> float:
    """Return how far a tile's type must shrink for its letter to fit, as Tamil's போ must."""
    return min(1, round(_ROOM_ON_A_TILE / max(ems(tile), 1), 2))


def anchored(word: str) -> str:
    """Keep a right-to-left word from taking the signs beside it along."""
    return f"{_LEFT_TO_RIGHT}{word}{_LEFT_TO_RIGHT}" if is_right_to_left(word) else word


@dataclass(frozen=True, kw_only=True)
class Style:
    """The options that only some formats can follow."""

    OPTIONAL: ClassVar[tuple[str, ...]] = ("title", "high_contrast")

    title: str | None = None
    high_contrast: bool = False

    def __post_init__(self) -> None:
        if self.title is not None and not self.title.strip():
            raise InputError("the title is empty")
        if self.title is not None and len(self.title) > MAX_TITLE:
            raise InputError(f"a title holds {MAX_TITLE} characters, not {len(self.title):,}")

    @property
    def palette(self) -> Palette:
        return palette(self.high_contrast)

    def heading(self, usual: str) -> str:
        """Return the reader's title, or else the usual one."""
        return printable(self.title or usual)

    def check_followed(self, followed: Collection[str], output: object) -> None:
        """Refuse an option that would change nothing in this output."""
        for name in self.OPTIONAL:
            if getattr(self, name) and name not in followed:
                raise InputError(f"the option {name.replace('_', '-')} has no effect on {output}")


def check_limits(depth: Limit, rows: Limit, *, least_depth: int = 1) -> None:
    """Refuse a depth or a number of rows that is too small, or is no number."""
    for name, limit, least in ("depth", depth, least_depth), ("number of rows", rows, 1):
        if limit not in (None, "all") and not (type(limit) is int and limit >= least):
            raise InputError(f"the {name} must be {least} or more, or all, not {limit!r}")
