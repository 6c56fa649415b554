"""Getting a command its tree, from a file or a search, and guarding its output."""

import os
from collections.abc import Mapping, Sequence
from itertools import count
from pathlib import Path

import click

from treebuilder import api
from treebuilder.cli.options import Settings
from treebuilder.cli.output import note, progress_display
from treebuilder.errors import InputError
from treebuilder.files import check_writable, choose_format
from treebuilder.game.words import is_word
from treebuilder.search.progress import Interrupted
from treebuilder.strategy import storage
from treebuilder.strategy.tree import Tree


def check_output(path: str | None, formats: Mapping[str, object], inputs: Sequence[str]) -> None:
    """Refuse, before any long work, an output that cannot be written or would destroy an input."""
    if path is None:
        return
    choose_format(path, formats)
    check_writable(path)
    for source in inputs:
        if os.path.exists(path) and os.path.exists(source) and os.path.samefile(path, source):
            raise InputError(f"cannot write {path}: this command also reads it")


def from_strategy(strategy: str, settings: Settings, output: str | None) -> Tree:
    """Open a tree file, or else build the tree for an opener or fixed words."""
    spells_words = all(is_word(word.strip()) for word in strategy.split("+"))
    if spells_words and not os.path.isfile(strategy):
        return search(strategy, (), settings, output)
    tree = storage.load(strategy)
    settings.check_against(tree, strategy)
    return tree


def search(
    opener: str | None, after: Sequence[str], settings: Settings, output: str | None
) -> Tree:
    """Build a tree, showing progress. Ctrl-C saves the best so far beside `output`, and exits."""
    try:
        with progress_display() as show:
            tree = api.build(opener, after=after, progress=show, **settings.build_arguments())
    except Interrupted as interrupted:
        tree = interrupted.tree
        path = _partial_name(Path(output or f"{tree.opener}.json"))
        storage.save(tree, path)
        note(f"Interrupted. Saved the best tree so far as {path}: {_standing(tree)}.")
        raise click.exceptions.Exit(130) from None
    if not tree.proven:
        note(
            f"Warning: time ran out before the proof: {_standing(tree)}. "
            "Use --time-limit inf to finish."
        )
    return tree


def _standing(tree: Tree) -> str:
    return f"total {tree.summary.total:,}, lower bound {tree.lower_bound:,}"


def _partial_name(output: Path) -> Path:
    """Return NAME.partial.EXT, numbered if that is taken."""
    suffix = output.suffix if output.suffix.lower() in storage.TREE_FORMATS else ".json"
    marks = ("partial" if number == 1 else f"partial-{number}" for number in count(1))
    paths = (output.with_name(f"{output.stem}.{mark}{suffix}") for mark in marks)
    return next(path for path in paths if not path.exists())
