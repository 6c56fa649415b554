"""What every matplotlib figure shares: one look, the same bytes each time, and text as text."""

import io
import re
import warnings
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Literal

from treebuilder.errors import InputError

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Format = Literal["svg", "png", "pdf"]

INK, FAINT_INK, RULE = "#1a1a1b", "#5f6368", "#d3d6da"

_STYLE: dict[str, Any] = {
    "text.parse_math": False,  # A file may be named $x$.
    "svg.fonttype": "none",
    "svg.hashsalt": "treebuilder",
    "pdf.fonttype": 42,  # TrueType, so that the text can be searched.
    "savefig.dpi": 160,
    "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"],  # The first ships with matplotlib.
    "text.color": INK,
    "axes.labelcolor": FAINT_INK,
    "axes.edgecolor": RULE,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.titlelocation": "left",
    "axes.titleweight": "bold",
    "grid.color": RULE,
    "legend.frameon": False,
    "xtick.color": RULE,
    "ytick.color": RULE,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
}
_NO_STAMPS = {
    "svg": {"Date": None, "Creator": None},
    "png": {"Software": None},
    "pdf": {"CreationDate": None, "Creator": None, "Producer": None},
}
_MARGIN, _TITLE_LINE, _SUBTITLE_LINE = 0.12, 0.29, 0.21  # Inches.
_MISSING_GLYPH = re.compile(r"Glyph (\d+) .*missing from")


def dumps(draw: Callable[["Figure"], None], format: Format, inches: tuple[float, float]) -> bytes:
    """Return the picture that `draw` makes on an empty figure of this width and height.

    The user's matplotlib settings are neither used nor changed.
    """
    from matplotlib import style
    from matplotlib.figure import Figure

    picture = io.BytesIO()
    with style.context(["default", _STYLE]), warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        figure = Figure(figsize=inches, layout="constrained")
        draw(figure)
        figure.savefig(picture, format=format, metadata=_NO_STAMPS[format])
    for warning in caught:
        missing = _MISSING_GLYPH.match(str(warning.message))
        if missing and format != "svg":  # An SVG's viewer brings its own fonts.
            letter = chr(int(missing[1]))
            raise InputError(
                f"the font for {format.upper()} has no {letter!r}; save the figure as .svg"
            )
    return picture.getvalue()


def head_inches(title: Sequence[str], subtitle: Sequence[str]) -> float:
    """Return the height that `head` needs."""
    return _MARGIN + _TITLE_LINE * len(title) + _SUBTITLE_LINE * len(subtitle)


def head(figure: "Figure", title: Sequence[str], subtitle: Sequence[str]) -> None:
    """Set the lines of a title and a subtitle at the top, and keep the axes below them."""
    width, height = figure.get_size_inches()
    left, top, under = _MARGIN / width, 1 - _MARGIN / height, 1 - head_inches(title, []) / height
    figure.text(left, top, "\n".join(title), va="top", size=15, weight="bold")
    figure.text(left, under, "\n".join(subtitle), va="top", size=11)
    room = 0, 0, 1, 1 - head_inches(title, subtitle) / height
    figure.set_layout_engine("constrained", w_pad=0.1, h_pad=0.1, rect=room)


def check_fonts(text: str) -> None:
    """Fail now if a PNG could not show this text."""

    def draw(figure: "Figure") -> None:
        figure.text(0, 0, text)

    if not text.isascii():
        dumps(draw, "png", (1, 1))
