"""The cheat sheet as a PDF or a PNG. The template is fixed, and all text reaches it as data."""

from pathlib import Path
from typing import Any

from treebuilder.errors import InputError
from treebuilder.game.words import display
from treebuilder.render import typesetting
from treebuilder.render.sheets import layout
from treebuilder.render.sheets.rows import Row
from treebuilder.render.sheets.sheet import Sheet

_TEMPLATE = Path(__file__).with_name("sheet.typ")
_PIXELS_PER_INCH = 200
_MAX_PNG_ROWS = 3000


def dumps(sheet: Sheet) -> bytes:
    """Return the pages: one for any single opener of up to five letters."""
    return typesetting.pdf(_TEMPLATE.read_bytes(), _contents(sheet))[0]


def dumps_png(sheet: Sheet) -> bytes:
    """Return the pages as one picture, each below the last. A card is cut out of its page."""
    if len(sheet.rows) > _MAX_PNG_ROWS and not sheet.card:
        raise InputError(f"a PNG holds {_MAX_PNG_ROWS:,} rows; keep fewer, or write .pdf")
    contents = _contents(sheet) | {"is_picture": True}
    return typesetting.png(_TEMPLATE.read_bytes(), contents, _PIXELS_PER_INCH)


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
        "columns": [column._asdict() | {"is_word": column.is_word} for column in sheet.fields],
        "has_headings": sheet.has_headings,
        "labels": [label.split(", ") for label in sheet.labels],
        "rows": rows,
        "card": [line._asdict() for line in sheet.card],
    }


def _row(sheet: Sheet, row: Row) -> dict[str, Any]:
    return {
        "moves": [list(zip(display(word), pattern, strict=True)) for word, pattern in row.shown],
        "cells": [(column.text(row), column.mark(row)) for column in sheet.fields],
        "is_won": row.is_won,
        "level": row.level,
        "later": [_row(sheet, later) for later in row.later],
    }
