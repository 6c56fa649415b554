"""The cheat sheet as CSV."""

from treebuilder.render import csv_file
from treebuilder.render.sheets.sheet import Sheet
from treebuilder.tree.tree import game_of


def dumps(sheet: Sheet) -> bytes:
    """Return a header and a line for each row; the last column names the lists."""
    words = game_of(sheet.trees[0]).lists.name
    return csv_file.dumps([record | {"words": words} for record in sheet.records()])
