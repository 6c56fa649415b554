"""treebuilder build, verify and convert, and how any command comes by a tree.

`show` is imported only where it is used: JSON does without it, and rich takes a while to load.
"""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import count
from pathlib import Path
from typing import Unpack, get_args

import click

from treebuilder.console.flags import FILE_NAME, command, output, shared
from treebuilder.console.printing import note, show_fitted, show_json, warn_of_offensive
from treebuilder.console.progress import progress_display
from treebuilder.features import trees
from treebuilder.files import choose_format
from treebuilder.game.words import display, normalize
from treebuilder.options import DefaultPool, Options, any_word, check_outputs
from treebuilder.output import phrases
from treebuilder.running import HeldInterrupts, Interrupted, Listener
from treebuilder.tree.formats import TREE_FORMATS, TreeFormat
from treebuilder.tree.report import report
from treebuilder.tree.tree import Tree


@command
@click.argument("opener", required=False, metavar="[WORD[+WORD...]]")
@output("Save as .json, .txt or .tree.")
@click.option(
    "--certificate", type=FILE_NAME, metavar="FILE", help="Save a proof that anyone can check."
)
def build(
    opener: str | None,
    after: tuple[str, ...],
    output: str | None,
    certificate: str | None,
    as_json: bool,
    **options: Unpack[Options],
) -> None:
    """Find the best tree for an opener, or for fixed words.

    With no word, the shipped table of openers or else the search chooses one.

    \b
    Examples:
      treebuilder build slate -o slate.json
      treebuilder build slate -o slate.json --certificate slate.cert.gz
      treebuilder build trace --objective win3 --no-losses
      treebuilder build arise+touch --words original
      treebuilder build --after trace:.y..y --mode hard
    """
    if output is not None:
        choose_format(output, TREE_FORMATS)
    check_outputs([output, certificate], options)
    with searching(output) as options["progress"]:
        if certificate is None:
            tree = trees.build(opener, after=after, **options)
        else:
            tree = trees.tree_to_certify(opener, after, options)
    if opener is None and tree.game.fixed:
        note(
            f"Note: {display(tree.opener)} is the best opener by the shipped table, so only its "
            "tree was searched. The command rank searches them all."
        )
    warn_of_shortfall(tree)
    if output is not None:
        _save(tree, output)
    _warn_of_offensive(tree)
    if certificate is not None:  # Only now, so that whatever stops it costs no tree.
        with progress_display() as progress:
            trees.certify(tree, certificate, progress)
        note(f"Saved {certificate}")
    show_summary(tree, as_json=as_json)


@command
@click.argument("file", type=FILE_NAME)
@click.option(
    "--certificate", type=FILE_NAME, metavar="FILE", help="Check the proof with this certificate."
)
@click.option("--reprove", is_flag=True, help="Check the proof by searching again.")
@shared("time_limit", "For --reprove; then exit 3.", "inf")
def verify(
    file: str,
    certificate: str | None,
    reprove: bool,
    after: tuple[str, ...],
    as_json: bool,
    **options: Unpack[Options],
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
    from treebuilder.features.trees import show

    with progress_display() as options["progress"]:
        tree = trees.verify(file, after=after, certificate=certificate, reprove=reprove, **options)
    note(show.what_was_checked(tree))
    if as_json:
        best_of = {"best_of": tree.best_of} if tree.best_of else {}
        show_json(report(tree) | {"proof": tree.proof} | best_of)
    else:
        show_summary(tree, as_json=False)


@command
@click.argument("file", type=FILE_NAME)
@output("A .json, .txt or .tree file.", required=True)
@click.option(
    "--format",
    "form",
    type=click.Choice(get_args(TreeFormat), case_sensitive=False),
    help="The output's format.  [default: by its ending]",
)
def convert(
    file: str,
    output: str,
    form: TreeFormat | None,
    after: tuple[str, ...],
    as_json: bool,
    **options: Unpack[Options],
) -> None:
    """Verify a tree file and write it in another format.

    It reads our JSON, leaderboard lines, Selby's text and Olson's JSON, and tells them apart by
    their content.

    \b
    Examples:
      treebuilder convert salet.tree -o salet.json
      treebuilder convert salet.json -o salet.tree --format selby-full
    """
    form = form or choose_format(output, TREE_FORMATS)
    check_outputs([output], options, file)
    tree = trees.verify(file, after=after, **options)
    _save(tree, output, form)
    _warn_of_offensive(tree)
    show_summary(tree, as_json=as_json)


def watched_tree(
    strategy: str, options: Options, output: str | None, pool: DefaultPool = any_word
) -> Tree:
    """Like `tree_for`, with progress, warnings, and Ctrl-C looked after."""
    with searching(output) as progress:
        tree = trees.tree_for(strategy, options | {"progress": progress}, pool)
    if trees.is_opener(strategy):
        warn_of_shortfall(tree)
    return tree


@contextmanager
def searching(output: str | None) -> Iterator[Listener]:
    """Show a search's progress. Ctrl-C saves the best tree so far beside `output`, and exits."""
    try:
        with progress_display() as progress:
            yield progress
    except Interrupted as interrupted:
        with HeldInterrupts():
            from treebuilder.features.trees import show
            from treebuilder.tree.storage import save

            tree = interrupted.tree
            path = _partial_name(Path(output or re.sub(r"[/*]", "_", tree.opener) + ".json"))
            save(tree, path)
            note(f"Interrupted. Saved the best tree so far as {path}: {show.standing(tree)}.")
        raise click.exceptions.Exit(130) from None


def known_text(strategies: Iterable[str], title: str | None, options: Options) -> str:
    """Return what an output is sure to show of the command line, so as to check its fonts now."""
    files = (options.get(name) for name in ("answers", "guesses", "exclude", "weights"))
    names = [os.path.basename(path) for path in files if isinstance(path, str)]
    openers = [display(normalize(each)) for each in strategies if trees.is_opener(each)]
    return phrases.printable(" ".join([title or "", *openers, *names]))


def warn_of_shortfall(tree: Tree) -> None:
    """Say if more time, or the default objective, might give a tree that does better."""
    if tree.status in ("best-found", "greedy-cut"):
        from treebuilder.features.trees import show

        note(f"Warning: time ran out: {show.standing(tree)}. Use --time-limit inf to finish.")
    elif tree.summary.lost and tree.objective != "average":
        lost = phrases.counted(tree.summary.lost, "game")
        note(f"Warning: this {tree.objective} tree loses {lost}. --objective average loses fewest.")


def show_summary(tree: Tree, *, as_json: bool) -> None:
    """Print a tree's results."""
    if as_json:
        show_json(report(tree))
    else:
        from treebuilder.features.trees import show

        show_fitted(partial(show.summary, tree))


def _save(tree: Tree, path: str, form: TreeFormat | None = None) -> None:
    from treebuilder.tree.storage import save  # Only now: it brings the readers with it.

    save(tree, path, format=form)
    note(f"Saved {path}")


def _warn_of_offensive(tree: Tree) -> None:
    played = {move.word for moves in tree.moves.values() for move in moves[:-1]}
    warn_of_offensive(tree.game, played)


def _partial_name(output: Path) -> Path:
    """Return NAME.partial.EXT, numbered if that is taken."""
    suffix = output.suffix if output.suffix.lower() in TREE_FORMATS else ".json"
    marks = ("partial" if number == 1 else f"partial-{number}" for number in count(1))
    paths = (output.with_name(f"{output.stem}.{mark}{suffix}") for mark in marks)
    return next(path for path in paths if not path.exists())
