"""Every kind of file that can be drawn, by what it shows and by its ending.

Functions are named as "module:function" under render/, and imported only when they are called,
so that no command waits for the library of a format that it does not write.
"""

import pkgutil
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from treebuilder.files import StrPath, choose_format, write_bytes
from treebuilder.render.style import Style

_TITLE = ("title",)
_COLOURED = ("title", "high_contrast")
_PAGED = ("title", "high_contrast", "paper")
_TYPST_FONTS = "typesetting:check_fonts"
_GRAPHVIZ = "pictures.layout:graphviz_command"


@dataclass(frozen=True)
class Format:
    """How to write one kind of file.

    writer: returns the file's bytes.
    options: those of a Style's optional ones that it follows.
    fonts: refuses text that the format could not show.
    program: refuses if a program that the format needs is not installed.
    variant: the writer's last argument, if it serves several formats.
    """

    writer: str
    options: tuple[str, ...] = ()
    fonts: str | None = None
    program: str | None = None
    variant: str | None = None

    def dumps(self, *contents: Any) -> bytes:
        """Return the file."""
        file: bytes = _call(self.writer, *contents, *filter(None, [self.variant]))
        return file

    def write(self, path: StrPath, *contents: Any) -> None:
        """Write the file, whole or not at all."""
        write_bytes(path, self.dumps(*contents))

    def check_fonts(self, text: str) -> None:
        """Fail now if the file could not show this text."""
        if self.fonts:
            _call(self.fonts, text)


def _plots(writer: str, options: tuple[str, ...] = ()) -> dict[str, Format]:
    return {
        ".svg": Format(writer, options, variant="svg"),
        ".png": Format(writer, options, fonts="figure:check_fonts", variant="png"),
    }


SHEET = {
    ".pdf": Format("sheets.pdf:dumps", _PAGED, _TYPST_FONTS),
    ".png": Format("sheets.pdf:dumps_png", _PAGED, _TYPST_FONTS),
    ".html": Format("sheets.page:dumps", _PAGED),
    ".xlsx": Format("sheets.workbook:dumps", _PAGED),
    ".csv": Format("sheets.records:dumps"),
    ".md": Format("sheets.text:dumps", _COLOURED),
}
COMPARISON = {
    ".html": Format("comparisons.documents:dumps_html", _COLOURED),
    ".pdf": Format("comparisons.documents:dumps_pdf", _COLOURED, _TYPST_FONTS),
    **_plots("comparisons.plot:dumps", _TITLE),
    ".csv": Format("comparisons.records:dumps"),
    ".md": Format("comparisons.documents:dumps_markdown", _TITLE),
}
PICTURE = {
    ".svg": Format("pictures.diagram:svg", _COLOURED, program=_GRAPHVIZ),
    ".png": Format("pictures.diagram:png", _COLOURED, _TYPST_FONTS, _GRAPHVIZ),
    ".pdf": Format("pictures.diagram:pdf", _COLOURED, _TYPST_FONTS, _GRAPHVIZ),
    ".dot": Format("pictures.diagram:dot", _COLOURED),
    ".graphml": Format("pictures.graphml:dumps", _TITLE),
    ".html": Format("pictures.explorer:dumps", _COLOURED),
}
ICICLE = {
    **_plots("pictures.icicle:dumps", _COLOURED),
    ".pdf": Format("pictures.icicle:dumps", _COLOURED, "figure:check_fonts", variant="pdf"),
}
RANKING = {
    ".csv": Format("ranking_files:dumps_csv"),
    ".md": Format("ranking_files:dumps_markdown"),
    ".html": Format("ranking_files:dumps_html"),
    ".xlsx": Format("ranking_files:dumps_workbook"),
    **_plots("ranking_files:dumps_plot"),
}
LETTERS = _plots("openings.plots:dumps_letters")
OPENINGS = _plots("openings.plots:dumps_spread")


def choose(formats: Mapping[str, Format], path: StrPath, style: Style | None = None) -> Format:
    """Return the format that the file's ending selects, if it can follow the style and can run."""
    chosen = choose_format(path, formats)
    if style is not None:
        style.check_followed(chosen.options, path)
    if chosen.program:
        _call(chosen.program)
    return chosen


def _call(name: str, *arguments: Any) -> Any:
    return pkgutil.resolve_name(f"{__package__}.{name}")(*arguments)
