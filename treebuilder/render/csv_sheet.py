"""The cheat sheet as CSV."""

import csv
import io

from treebuilder.render import sheet
from treebuilder.strategy.tree import Tree, game_of


def dumps(tree: Tree) -> bytes:
    """Return a header and a line for each row; the last column names the lists."""
    text = io.StringIO()
    writer = csv.DictWriter(text, (*sheet.COLUMNS, "words"), lineterminator="\n")
    writer.writeheader()
    words = _as_text(game_of(tree).lists.name)
    writer.writerows(row.record() | {"words": words} for row in sheet.rows(tree))
    # Spreadsheets read UTF-8 only behind a byte-order mark, which scripts are better without.
    return text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig")


def _as_text(cell: str) -> str:
    """Keep a spreadsheet from taking a file's name for a formula."""
    return f"'{cell}" if cell.lstrip().startswith(tuple("=+-@")) else cell
