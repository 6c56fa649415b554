"""treebuilder verify"""

from typing import Any

import click

from treebuilder.cli import trees
from treebuilder.cli.options import Settings, after_option, shared_options
from treebuilder.cli.output import note, show_summary


@click.command()
@click.argument("file")
@after_option
@shared_options
def verify(file: str, after: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Replay a tree file against every answer, by the plain rules.

    Exits 1 at the first illegal or missing move. Our JSON files bring their own lists and rules.
    Other solvers' trees are held to the options given, and the rest is worked out.

    \b
    Examples:
      treebuilder verify slate.json
      treebuilder verify salet.tree --mode hard
    """
    tree = trees.read(file, after, Settings(**options))
    caveat = " The proof is the file's claim, and was not repeated." if tree.proven else ""
    note(f"Every answer is found and every move is legal.{caveat}")
    show_summary(tree, as_json=as_json)
