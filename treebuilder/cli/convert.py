"""treebuilder convert"""

from typing import Any

import click

from treebuilder.cli import trees
from treebuilder.cli.options import Settings, after_option, shared_options
from treebuilder.cli.output import note, show_summary
from treebuilder.tree.storage import TREE_FORMATS, WRITERS, save


@click.command()
@click.argument("file")
@click.option("-o", "--output", metavar="FILE", required=True, help="A .json, .txt or .tree file.")
@click.option(
    "--format",
    "form",
    type=click.Choice(list(WRITERS), case_sensitive=False),
    help="The output's format.  [default: by its ending]",
)
@after_option
@shared_options
def convert(
    file: str, output: str, form: str | None, after: tuple[str, ...], as_json: bool, **options: Any
) -> None:
    """Verify a tree file and write it in another format.

    It reads our JSON, leaderboard lines, Selby's text and Olson's JSON, and tells them apart by
    their content.

    \b
    Examples:
      treebuilder convert salet.tree -o salet.json
      treebuilder convert salet.json -o salet.tree --format selby-full
    """
    settings = Settings(**options)
    trees.check_output(output, None if form else TREE_FORMATS, [file, *settings.files])
    tree = trees.read(file, after, settings)
    save(tree, output, format=form)
    note(f"Saved {output}")
    trees.warn_of_offensive_guesses(tree)
    show_summary(tree, as_json=as_json)
