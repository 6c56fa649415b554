"""The files that a sheet can be written as."""

from collections.abc import Callable
from typing import NamedTuple

from treebuilder.errors import InputError
from treebuilder.files import StrPath, choose_format, write_bytes
from treebuilder.render.look import Look
from treebuilder.render.sheets import csv_sheet, html_sheet, markdown_sheet, pdf_sheet, xlsx_sheet
from treebuilder.render.sheets.sheet import Options, Sheet
from treebuilder.render.typesetting import check_fonts


class Format(NamedTuple):
    """How to write a sheet, and which of the optional looks it follows.

    check_fonts: refuses text that the format could not show.
    """

    dumps: Callable[[Sheet], bytes]
    looks: tuple[str, ...] = Options.OPTIONAL
    has_pages: bool = True
    check_fonts: Callable[[str], None] = lambda text: None


CHART_FORMATS = {
    ".pdf": Format(pdf_sheet.dumps, check_fonts=check_fonts),
    ".png": Format(pdf_sheet.dumps_png, has_pages=False, check_fonts=check_fonts),
    ".html": Format(html_sheet.dumps),
    ".xlsx": Format(xlsx_sheet.dumps),
    ".csv": Format(csv_sheet.dumps, ()),
    ".md": Format(markdown_sheet.dumps, Look.OPTIONAL),
}


def checked_format(path: StrPath, options: Options) -> Format:
    """Return the file's format, if it can follow the options."""
    chosen = choose_format(path, CHART_FORMATS)
    options.check_followed(chosen.looks, path)
    if options.is_booklet and not chosen.has_pages:
        raise InputError(f"cannot write {path}: a booklet needs pages; write .pdf or .html")
    return chosen


def write(sheet: Sheet, path: StrPath) -> None:
    """Write the sheet in the format that the file's ending selects, whole or not at all."""
    write_bytes(path, checked_format(path, sheet.options).dumps(sheet))
