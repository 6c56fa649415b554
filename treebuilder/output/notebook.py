"""Finished outputs that a notebook displays."""

from dataclasses import dataclass, field
from html import escape
from importlib import import_module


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


class Displayed:
    """A feature's result, which a notebook displays as the `overview` in that feature's `show`."""

    def _repr_html_(self) -> str:
        return as_html(self, type(self).__module__.split(".")[2])


def as_html(result: object, feature: str) -> str:
    """Return the HTML for a notebook's cell. Only a notebook waits for these imports."""
    overview = import_module(f"treebuilder.features.{feature}.show").overview(result)
    html: bytes = overview.dumps("output/overview.html")
    return html.decode()
