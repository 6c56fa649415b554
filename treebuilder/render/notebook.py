"""Finished outputs that a notebook displays."""

from dataclasses import dataclass, field
from html import escape


@dataclass(frozen=True)
class Picture:
    """A picture that was not written to a file."""

    svg: str = field(repr=False)

    def _repr_svg_(self) -> str:
        return self.svg


@dataclass(frozen=True)
class Page:
    """A web page that was not written to a file."""

    html: str = field(repr=False)

    def _repr_html_(self) -> str:
        # A frame keeps the page's style and the notebook's apart.
        style = "width: 100%; height: 46rem; border: 0"
        return f'<iframe srcdoc="{escape(self.html)}" style="{style}"></iframe>'
