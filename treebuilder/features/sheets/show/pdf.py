"""The cheat sheet as a PDF or a PNG. The template is fixed, and all text reaches it as data."""

from pathlib import Path
from typing import Any

from treebuilder.errors import InputError
from treebuilder.features.sheets.result import Row
from treebuilder.features.sheets.show import layout
from treebuilder.features.sheets.show.worded import WordedSheet
from treebuilder.game.words import capitals_of
from treebuilder.output import typesetting
from treebuilder.output.style import drawn, from_left, squeeze

_TEMPLATE = Path(__file__).with_name("sheet.typ")
_PIXELS_PER_INCH = 200
_MAX_PNG_ROWS = 3000

Line = dict[str, Any]


def dumps(sheet: WordedSheet) -> bytes:
    """Return the pages."""
    return typesetting.pdf(_TEMPLATE.read_bytes(), _contents(sheet))[0]


def dumps_png(sheet: WordedSheet) -> bytes:
    """Return the pages as one picture, each below the last. A card is cut out of its page."""
    if len(sheet.rows) > _MAX_PNG_ROWS and not sheet.rules:
        raise InputError(f"a PNG holds {_MAX_PNG_ROWS:,} rows; keep fewer, or write .pdf")
    contents = _contents(sheet) | {"is_picture": True}
    return typesetting.png(_TEMPLATE.read_bytes(), contents, _PIXELS_PER_INCH)


def _contents(sheet: WordedSheet) -> dict[str, Any]:
    look, widths = sheet.look, layout.measures(sheet)
    opener = sheet.tree.root.guess
    played = {move.word for row in sheet.all_rows() for move in row.moves}
    blocks: list[list[Line]] = []  # The lines that are to stay in one column.
    for group in sheet.groups:
        heading: list[Line] = [{"heading": group.heading}] if group.heading else []
        for row in group.rows:
            blocks.append([*heading, *(_row(sheet, each) for each in sheet.block(row))])
            blocks[-1][-1]["is_closing"] = len(sheet.block(row)) > 1
            heading = []
    return {
        "title": sheet.title,
        "headline": sheet.headline,
        "legend": sheet.legend,
        "facts": sheet.facts,
        "paper": tuple(layout.paper(sheet, widths)),
        "margin": layout.MARGIN_MM,
        "smallest": layout.SMALLEST_MM,
        "is_picture": False,
        "squeezed": {tile: squeeze(tile) for word in sorted(played) for tile in capitals_of(word)},
        "palette": {colour: tile._asdict() for colour, tile in look.palette.items()},
        "colour_names": look.colour_names,
        "measures": widths._asdict()
        | {"tile": layout.TILE, "indent": layout.INDENT, "gutter": layout.GUTTER}
        | {"tightest": layout.TIGHTEST, "loosest": layout.LOOSEST}
        | {"word": layout.WORD_SIZE, "small": layout.SMALL_SIZE},
        "columns": [field._asdict() | {"is_word": field.is_word} for field in sheet.fields],
        "has_headings": sheet.has_headings,
        "labels": [label.split(", ") for label in sheet.labels],
        "blocks": blocks,
        "sections": [[_row(sheet, each) for each in (row, *row.later)] for row in sheet.sections],
        "card": [line._asdict() | {"tiles": from_left(opener, line.tiles)} for line in sheet.rules],
    }


def _row(sheet: WordedSheet, row: Row) -> Line:
    return {
        "moves": [drawn(*move) for move in row.shown],
        "cells": [(field.text(row), field.mark(row)) for field in sheet.fields],
        "section": row.pattern if row.later and sheet.sections else None,
        "is_won": row.is_won,
        "is_line": row.is_line,
        "level": row.level,
        "indent": sheet.indent(row),
    }
