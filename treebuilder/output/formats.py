"""How to write one kind of file. Each feature's `show` has a table of these, by ending."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from treebuilder.files import StrPath, choose_format, write_bytes
from treebuilder.output import figure
from treebuilder.output.style import Style

TITLED = ("title",)
COLOURED = ("title", "high_contrast")
PAGED = ("title", "high_contrast", "paper")


@dataclass(frozen=True)
class Format:
    """How to write one kind of file. Its functions import any slow library only when called.

    dumps: returns the file's bytes.
    options: those of a Style's optional ones that it follows.
    check_fonts: refuses text that the format could not show.
    check_program: refuses if a program that the format needs is not installed.
    """

    dumps: Callable[..., bytes]
    options: tuple[str, ...] = ()
    check_fonts: Callable[[str], None] = lambda _: None
    check_program: Callable[[], object] = lambda: None

    def write(self, path: StrPath, *contents: Any) -> None:
        """Write the file, whole or not at all."""
        write_bytes(path, self.dumps(*contents))


def plots(dumps: Callable[..., bytes], options: tuple[str, ...] = ()) -> dict[str, Format]:
    """Return the formats of a matplotlib figure, for a function that takes a `format`."""
    return {
        ".svg": Format(partial(dumps, format="svg"), options),
        ".png": Format(partial(dumps, format="png"), options, figure.check_fonts),
    }


def choose(formats: Mapping[str, Format], path: StrPath, style: Style | None = None) -> Format:
    """Return the format that the file's ending selects, if it can follow the style and can run."""
    chosen = choose_format(path, formats)
    if style is not None:
        style.check_followed(chosen.options, path)
    chosen.check_program()
    return chosen
