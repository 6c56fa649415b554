"""The options for how an output looks."""

import os
from collections.abc import Iterable

import click

from treebuilder.cli import trees
from treebuilder.cli.options import Settings
from treebuilder.game.words import display, normalize
from treebuilder.render.escaping import printable

title_option = click.option("--title", metavar="TEXT", help="Your own heading.")
contrast_option = click.option(
    "--high-contrast", is_flag=True, help="Blue and orange for yellow and green."
)


def limit(text: str) -> int | str:
    """Read a number. Anything else is left for the library to accept or refuse."""
    try:
        return int(text)
    except ValueError:
        return text.lower()


def known_text(strategies: Iterable[str], title: str | None, settings: Settings) -> str:
    """Return what an output is sure to show of the command line, whatever the search finds."""
    lists = settings.answers, settings.guesses, settings.exclude
    names = [os.path.basename(path) for path in lists if path]
    openings = [display(normalize(each)) for each in strategies if trees.is_opening(each)]
    return printable(" ".join([title or "", *openings, *names]))
