"""Sheets that are not written to a file."""

import io

from rich.console import Console

from treebuilder import Tree
from treebuilder.features.sheets import make_sheet
from treebuilder.features.sheets.result import Scope
from treebuilder.features.sheets.show.terminal import TerminalSheet
from treebuilder.features.sheets.show.worded import Look


class Screen(io.StringIO):
    def isatty(self):
        return True


def sheet_of(subject, depth=None, rows=None, lines=None, **look):
    subject = [subject] if isinstance(subject, Tree) else subject
    return make_sheet(subject, None, Scope(depth=depth, rows=rows, lines=lines), Look(**look), {})


def on_terminal(subject, width=200, colours=None, **options):
    console = Console(file=Screen(), width=width, color_system=colours)
    console.print(TerminalSheet(sheet_of(subject, **options), console).drawn())
    return console.file.getvalue()
