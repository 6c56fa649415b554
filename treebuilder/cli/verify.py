"""treebuilder verify"""

from typing import Any

import click

from treebuilder.cli.options import Settings, shared_options
from treebuilder.cli.output import note, show_summary
from treebuilder.strategy import storage


@click.command()
@click.argument("file")
@shared_options
def verify(file: str, as_json: bool, **options: Any) -> None:
    """Replay a tree file against every answer, by the plain rules.

    Exits 1 at the first illegal or missing move. The file brings its own lists and rules; any
    option given must agree with them.

    \b
    Example:
      treebuilder verify slate.json
    """
    tree = storage.verify(file)
    Settings(**options).check_against(tree, file)
    note("Every answer is found and every move is legal. The proof status is the file's own.")
    show_summary(tree, as_json=as_json)
