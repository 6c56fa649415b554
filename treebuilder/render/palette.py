"""The colours of tiles. Each palette runs light, middle, dark, so it reads in black and white."""

from collections.abc import Mapping
from typing import NamedTuple

from treebuilder.game.patterns import GREEN, GREY, YELLOW


class Tile(NamedTuple):
    """A tile's background and its letter's colour, each as #rrggbb."""

    fill: str
    ink: str


Palette = Mapping[str, Tile]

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
