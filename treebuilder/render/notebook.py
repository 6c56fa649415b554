"""Finished outputs that a notebook displays."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Picture:
    """A picture that was not written to a file."""

    svg: str = field(repr=False)

    def _repr_svg_(self) -> str:
        return self.svg
