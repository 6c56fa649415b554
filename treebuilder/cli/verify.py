"""treebuilder verify"""

import math
from typing import Any

import click

from treebuilder.api import proofs
from treebuilder.cli import trees
from treebuilder.cli.options import Settings, after_option, some_options
from treebuilder.cli.output import note, show_json, show_summary
from treebuilder.cli.progress import progress_display
from treebuilder.game.feedback import describe
from treebuilder.game.lists import LIST_NAMES, WordLists, built_in
from treebuilder.game.words import display
from treebuilder.running import Budget
from treebuilder.tree.importing import OWN_LISTS
from treebuilder.tree.report import report
from treebuilder.tree.tree import Tree, game_of


@click.command()
@click.argument("file")
@click.option("--certificate", metavar="FILE", help="Check the proof with this certificate.")
@click.option("--reprove", is_flag=True, help="Check the proof by searching again.")
@after_option
@some_options(time_limit="For --reprove; then exit 3.  [default: inf]")
def verify(
    file: str,
    certificate: str | None,
    reprove: bool,
    after: tuple[str, ...],
    as_json: bool,
    **options: Any,
) -> None:
    """Replay a tree file against every answer, by the plain rules.

    Exits 1 at the first illegal or missing move, or if a check of its proof fails. Our JSON files
    bring their own lists and rules. Other solvers' trees are held to the options given, and the
    rest is worked out.

    \b
    Examples:
      treebuilder verify slate.json
      treebuilder verify slate.json --certificate slate.cert.gz
      treebuilder verify salet.tree --mode hard --reprove
    """
    settings = Settings(**options)
    tree = trees.read(file, after, settings)
    with progress_display() as show:
        seconds = math.inf if settings.time_limit is None else settings.time_limit
        budget = Budget(seconds, settings.jobs, show)
        if reprove:
            tree = proofs.reproved(tree, budget)
        if certificate is not None:
            tree = proofs.certified(tree, certificate, budget)
    note(" ".join(filter(None, [_about_moves(tree), _about_proof(tree)])))
    if as_json:
        best_of = {"best_of": tree.best_of} if tree.best_of else {}
        show_json(report(tree) | {"proof": tree.proof} | best_of)
    else:
        show_summary(tree, as_json=False)


def _about_moves(tree: Tree) -> str:
    """Say what the replay checked, and what it could not."""
    game = game_of(tree)
    if game.lists.name.startswith(OWN_LISTS):
        return (
            "Every move is legal. Warning: the tree fits no built-in list, so a missing answer "
            "would go unseen. Name its lists with --words or --answers to check that."
        )
    if _is_misnamed(game.lists):
        return (
            f"Every move is legal. Warning: the file calls its lists {game.lists.name}, but they "
            "are not the built-in lists of that name."
        )
    if game.after:
        position = describe(game.after)
        return f"Every move is legal, but the tree covers only the answers after {position}."
    return "Every answer is found and every move is legal."


def _is_misnamed(lists: WordLists) -> bool:
    if lists.name not in LIST_NAMES:
        return False
    named = built_in(lists.name)
    return lists.guesses != named.guesses or {*lists.answers, *lists.excluded} != {*named.answers}


def _about_proof(tree: Tree) -> str | None:
    if tree.proof == "stated":
        options = "--reprove"
        if tree.objective == "average" and not tree.summary.lost:
            options += " or --certificate FILE"
        return f"The proof is the file's claim, and was not repeated: {options} checks it."
    scope = f" that starts with {display(tree.opener)}" if game_of(tree).fixed else ""
    if tree.proof == "certified":
        if tree.best_of != 1:
            scope = f" with any of {tree.best_of:,} openers"
        return f"The certificate proves that no tree{scope} wins every game with a lower total."
    return f"A new search finds no better tree{scope}." if tree.proof == "reproved" else None
