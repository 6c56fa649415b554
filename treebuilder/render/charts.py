"""Cheat sheets on disk."""

from treebuilder.files import StrPath, choose_format, write_bytes
from treebuilder.render import csv_sheet, pdf_sheet
from treebuilder.strategy.tree import Tree

CHART_FORMATS = {".pdf": pdf_sheet.dumps, ".csv": csv_sheet.dumps}


def chart(tree: Tree, path: StrPath) -> None:
    """Write a tree's cheat sheet as a PDF (.pdf) or a table (.csv), whole or not at all."""
    write_bytes(path, choose_format(path, CHART_FORMATS)(tree))
