"""The cheat sheet as CSV."""

import csv
import io

from treebuilder.render.sheets.sheet import Sheet
from treebuilder.strategy.tree import game_of


def dumps(sheet: Sheet) -> bytes:
    """Return a header and a line for each row; the last column names the lists."""
    words = game_of(sheet.trees[0]).lists.name
    records = [record | {"words": words} for record in sheet.records()]
    text = io.StringIO()
    lines = [[*records[0]], *([*record.values()] for record in records)]
    csv.writer(text, lineterminator="\n").writerows(map(_cell, line) for line in lines)
    # Spreadsheets read UTF-8 only behind a byte-order mark, which scripts are better without.
    return text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig", "replace")


def _cell(value: object) -> object:
    """Write truth as 1 or 0, and keep a spreadsheet from taking a file's name for a formula."""
    if isinstance(value, str) and value.lstrip().startswith(tuple("=+-@")):
        return f"'{value}"
    return int(value) if isinstance(value, bool) else value
