"""What a reader may ask of any sheet, comparison or picture, checked in one way for all."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import ClassVar, Literal

from treebuilder.errors import InputError
from treebuilder.render.escaping import printable
from treebuilder.render.palette import Palette, palette
from treebuilder.tree.tree import Tree

Limit = int | Literal["all"] | None

MAX_TITLE = 120


@dataclass(frozen=True, kw_only=True)
class Look:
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


def check_trees(given: Iterable[object]) -> None:
    """Refuse an opener or a file's name, which only the command line turns into a tree."""
    for each in given:
        if not isinstance(each, Tree):
            kind = type(each).__name__
            raise InputError(f"only trees will do, not {kind}: get them from build or load")
