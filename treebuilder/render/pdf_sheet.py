"""The cheat sheet as a PDF. The template is fixed, and all text reaches it as data."""

from itertools import groupby
from pathlib import Path
from typing import Any

import orjson

from treebuilder.errors import InputError
from treebuilder.game.words import display
from treebuilder.render import sheet
from treebuilder.strategy.tree import Tree

_TEMPLATE = Path(__file__).with_name("sheet.typ")


def dumps(tree: Tree) -> bytes:
    """Return the sheet on A4: one page for any single opener of up to five letters."""
    import typst

    inputs = {"sheet": orjson.dumps(_contents(tree)).decode()}
    # The bundled fonts give the same bytes everywhere; the system's are for other alphabets.
    for bundled_only in True, False:
        try:
            return typst.compile(
                _TEMPLATE.read_bytes(),
                sys_inputs=inputs,
                ignore_system_fonts=bundled_only,
                pdf_standards="a-2b",  # Makes a missing glyph an error, not an empty box.
                timestamp=0,
            )
        except typst.TypstError as error:
            cause = str(error).splitlines()[0]
    raise InputError(f"cannot make the PDF: {cause}; install a font that has it, or write .csv")


def _contents(tree: Tree) -> dict[str, Any]:
    rows: list[dict[str, Any]] = []
    for _, group in groupby(sheet.rows(tree), key=lambda row: row.moves[0].pattern[:2]):
        rows += [_row(row) | {"starts_group": i == 0} for i, row in enumerate(group)]
    won_on = enumerate(tree.summary.distribution, start=1)
    return {
        "title": sheet.title(tree),
        "legend": sheet.legend(),
        "rows": rows,
        "facts": sheet.facts(tree, lost_words=24),
        "distribution": [(guesses, f"{games:,}") for guesses, games in won_on if games],
    }


def _row(row: sheet.Row) -> dict[str, Any]:
    return {
        "moves": [list(zip(display(word), pattern, strict=True)) for word, pattern in row.moves],
        "guess": list(display(row.guess)),
        "is_won": row.is_won,
        "mark": sheet.CAN_WIN if row.can_win else "",
        "left": str(row.candidates),
    }
