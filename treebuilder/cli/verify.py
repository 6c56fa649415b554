"""treebuilder verify"""

from typing import Any

import click

from treebuilder.cli import trees
from treebuilder.cli.options import Settings, after_option, shared_options
from treebuilder.cli.output import note, show_summary
from treebuilder.game.feedback import describe
from treebuilder.tree.importing import OWN_LISTS
from treebuilder.tree.tree import Tree, game_of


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
    note(_verdict(tree))
    show_summary(tree, as_json=as_json)


def _verdict(tree: Tree) -> str:
    """Say what was checked, and what could not be."""
    game = game_of(tree)
    if game.lists.name.startswith(OWN_LISTS):
        return (
            "Every move is legal. Warning: the tree fits no built-in list, so a missing answer "
            "would go unseen. Name its lists with --words or --answers to check that."
        )
    if game.after:
        position = describe(game.after)
        return f"Every move is legal, but the tree covers only the answers after {position}."
    caveat = " The proof is the file's claim, and was not repeated." if tree.proven else ""
    return f"Every answer is found and every move is legal.{caveat}"
