"""The cheat sheet as a PDF or a PNG. The template is fixed, and all text reaches it as data."""

import re
from pathlib import Path
from typing import Any

import orjson

from treebuilder.errors import InputError
from treebuilder.game.words import display
from treebuilder.render.sheets import layout
from treebuilder.render.sheets.sheet import Sheet
from treebuilder.render.sheets.table import Row

_TEMPLATE = Path(__file__).with_name("sheet.typ")
_PIXELS_PER_INCH = 200
_MAX_PNG_ROWS = 3000
_SAMPLE = b'#set text(font: ("Libertinus Serif", "DejaVu Sans Mono")); #sys.inputs.sheet'


def dumps(sheet: Sheet) -> bytes:
    """Return the pages: one for any single opener of up to five letters."""
    return _pdf(_TEMPLATE.read_bytes(), _contents(sheet))[0]


def dumps_png(sheet: Sheet) -> bytes:
    """Return the pages as one picture, each below the last. A card is cut out of its page."""
    if len(sheet.rows) > _MAX_PNG_ROWS and not sheet.card:
        raise InputError(f"a PNG holds {_MAX_PNG_ROWS:,} rows; keep fewer, or write .pdf")
    template, contents = _TEMPLATE.read_bytes(), _contents(sheet) | {"is_picture": True}
    _, bundled_only = _pdf(template, contents)  # Only a PDF reports a missing glyph.
    return _compile(template, contents, bundled_only, format="png", ppi=_PIXELS_PER_INCH)


def check_fonts(text: str) -> None:
    """Fail now if no font could set this text on a sheet."""
    if not text.isascii():
        _pdf(_SAMPLE, text)


def _pdf(template: bytes, contents: object) -> tuple[bytes, bool]:
    """Return the PDF, and whether the bundled fonts were enough."""
    import typst

    # The bundled fonts give the same bytes everywhere; the system's are for other alphabets.
    for bundled_only in True, False:
        try:
            # PDF/A makes a missing glyph an error, not an empty box.
            return _compile(template, contents, bundled_only, pdf_standards="a-2b"), bundled_only
        except typst.TypstError as error:
            cause = str(error).splitlines()[0]
    if missing := re.search(r"the text `(.+?)` could not be displayed", cause):
        cause = f"no font has {missing[1]}"
    raise InputError(f"cannot set the sheet: {cause}; install a font that has it, or write .html")


def _compile(template: bytes, contents: object, bundled_only: bool, **output: Any) -> bytes:
    import typst

    document: bytes = typst.compile(
        template,
        sys_inputs={"sheet": orjson.dumps(contents).decode()},
        ignore_system_fonts=bundled_only,
        timestamp=0,
        **output,
    )
    return document


def _contents(sheet: Sheet) -> dict[str, Any]:
    options = sheet.options
    rows = [
        _row(sheet, row) | {"starts_group": row is group[0]}
        for group in sheet.groups
        for row in group
    ]
    return {
        "title": sheet.title,
        "legend": sheet.legend,
        "facts": sheet.facts,
        "paper": layout.PAPER_MM[options.paper or "a4"],
        "margin": layout.MARGIN_MM,
        "smallest": layout.SMALLEST_MM,
        "is_picture": False,
        "palette": {colour: tile._asdict() for colour, tile in options.palette.items()},
        "colour_names": options.colour_names,
        "measures": layout.measures(sheet)._asdict()
        | {"tile": layout.TILE, "indent": layout.INDENT, "gutter": layout.GUTTER},
        "columns": [column._asdict() | {"is_word": column.is_word} for column in sheet.columns],
        "has_headings": sheet.has_headings,
        "labels": [label.split(", ") for label in sheet.labels],
        "rows": rows,
        "card": [line._asdict() for line in sheet.card],
    }


def _row(sheet: Sheet, row: Row) -> dict[str, Any]:
    return {
        "moves": [list(zip(display(word), pattern, strict=True)) for word, pattern in row.shown],
        "cells": [(column.text(row), column.mark(row)) for column in sheet.columns],
        "is_won": row.is_won,
        "level": row.level,
        "later": [_row(sheet, later) for later in row.later],
    }
