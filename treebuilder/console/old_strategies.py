"""Getting a command its tree, from a file or a search, and guarding its output."""

import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import count
from pathlib import Path

import click

from treebuilder.console.printing import note, warn_of_offensive
from treebuilder.console.progress import progress_display
from treebuilder.console.settings import Settings
from treebuilder.errors import InputError, VerificationError
from treebuilder.features.trees import build, verify
from treebuilder.files import check_writable, choose_format
from treebuilder.game.lists import split_opening
from treebuilder.game.words import display, is_word, normalize
from treebuilder.output import phrases
from treebuilder.running import HeldInterrupts, Interrupted, Listener
from treebuilder.tree.figures import by_weight
from treebuilder.tree.tree import Tree, game_of, moves_of


def check_output(
    path: str | None, formats: Mapping[str, object] | None, inputs: Sequence[str]
) -> None:
    """Refuse, before any long work, an output that cannot be written or would destroy an input."""
    if path is None:
        return
    from treebuilder.reading.request import split_choices

    if formats is not None:
        choose_format(path, formats)
    check_writable(path)
    for source, _ in map(split_choices, inputs):
        if os.path.exists(path) and os.path.exists(source) and os.path.samefile(path, source):
            raise InputError(f"cannot write {path}: this command also reads it")


def check_certificate(path: str | None, output: str | None, inputs: Sequence[str]) -> None:
    """Like `check_output`, for a certificate that is written beside another output."""
    check_output(path, None, inputs)
    if path and output and os.path.realpath(path) == os.path.realpath(output):
        raise InputError(f"cannot write {path} twice: the certificate needs a name of its own")


def is_opening(strategy: str) -> bool:
    """Is this an opener or fixed words, rather than a file's name?"""
    spells_words = is_word(strategy) or all(map(is_word, split_opening(strategy)))
    return spells_words and not os.path.isfile(strategy)


def known_text(strategies: Iterable[str], title: str | None, settings: Settings) -> str:
    """Return what an output is sure to show of the command line, whatever the search finds."""
    lists = settings.answers, settings.guesses, settings.exclude, settings.weights
    names = [os.path.basename(path) for path in lists if path]
    openings = [display(normalize(each)) for each in strategies if is_opening(each)]
    return phrases.printable(" ".join([title or "", *openings, *names]))


def from_strategy(strategy: str, settings: Settings, output: str | None) -> Tree:
    """Open a tree file, or else build the tree for an opener or fixed words."""
    if is_opening(strategy):
        return search(strategy, (), settings, output)
    try:
        return read(strategy, (), settings)
    except VerificationError as error:
        raise InputError(str(error)) from None


def read(path: str, after: Sequence[str], settings: Settings) -> Tree:
    """Read and replay a tree file, holding it to the options given."""
    tree = verify(path, after=after, **settings.for_reading())
    settings.check_against(tree, path)
    if settings.no_losses and tree.summary.lost:
        raise VerificationError(f"{path} loses {phrases.losses(tree, 10)}")
    return tree


def search(
    opener: str | None, after: Sequence[str], settings: Settings, output: str | None
) -> Tree:
    """Build the tree for an opener, fixed words or neither, as `watched` does."""
    arguments = settings.for_building()
    return watched(lambda show: build(opener, after=after, progress=show, **arguments), output)


def watched(find: Callable[[Listener], Tree], output: str | None) -> Tree:
    """Find a tree, showing progress. Ctrl-C saves the best so far beside `output`, and exits."""
    try:
        with progress_display() as show:
            tree = find(show)
    except Interrupted as interrupted:
        with HeldInterrupts():
            from treebuilder.tree import storage

            tree = interrupted.tree
            path = _partial_name(Path(output or re.sub(r"[/*]", "_", tree.opener) + ".json"))
            storage.save(tree, path)
            note(f"Interrupted. Saved the best tree so far as {path}: {_standing(tree)}.")
        raise click.exceptions.Exit(130) from None
    if tree.status in ("best-found", "greedy-cut"):
        note(f"Warning: time ran out: {_standing(tree)}. Use --time-limit inf to finish.")
    elif tree.summary.lost and tree.objective != "average":
        lost = phrases.counted(tree.summary.lost, "game")
        note(f"Warning: this {tree.objective} tree loses {lost}. --objective average loses fewest.")
    return tree


def warn_of_offensive_guesses(tree: Tree) -> None:
    """Warn of the offensive words that a tree plays before the last candidate."""
    warn_of_offensive(
        game_of(tree), {move.word for moves in moves_of(tree).values() for move in moves[:-1]}
    )


def _partial_name(output: Path) -> Path:
    """Return NAME.partial.EXT, numbered if that is taken."""

    suffix = (
        output.suffix if output.suffix.lower() in (".json", ".txt", ".csv", ".tree") else ".json"
    )
    marks = ("partial" if number == 1 else f"partial-{number}" for number in count(1))
    paths = (output.with_name(f"{output.stem}.{mark}{suffix}") for mark in marks)
    return next(path for path in paths if not path.exists())


def _standing(tree: Tree) -> str:
    total = by_weight(tree.summary).total
    standing = f"{phrases.counted(tree.summary.lost, 'game')} lost, total {total:,}"
    if tree.lower_bound is None or tree.proven:
        return standing
    still_open = ", but the rest is not proven" if tree.lower_bound == total else ""
    return f"{standing}, lower bound {tree.lower_bound:,}{still_open}"
