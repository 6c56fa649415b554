"""treebuilder build"""

from typing import Any

import click

from treebuilder.cli import trees
from treebuilder.cli.options import Settings, after_option, shared_options
from treebuilder.cli.output import note, show_summary
from treebuilder.tree.storage import TREE_FORMATS, save


@click.command()
@click.argument("opener", required=False, metavar="[WORD[+WORD...]]")
@after_option
@click.option("-o", "--output", metavar="FILE", help="Save as .json, .txt or .tree.")
@shared_options
def build(
    opener: str | None, after: tuple[str, ...], output: str | None, as_json: bool, **options: Any
) -> None:
    """Find the best tree for an opener, or for fixed words.

    With no word, the search chooses one.

    \b
    Examples:
      treebuilder build slate -o slate.json
      treebuilder build trace --objective win3 --no-losses
      treebuilder build arise+touch --words original
      treebuilder build --after trace:.y..y --mode hard
    """
    settings = Settings(**options)
    trees.check_output(output, TREE_FORMATS, settings.files)
    tree = trees.search(opener, after, settings, output)
    if output is not None:
        save(tree, output)
        note(f"Saved {output}")
    trees.warn_of_offensive_guesses(tree)
    show_summary(tree, as_json=as_json)
