"""The list of commands, and the exit status of each failure."""

import sys
from collections import UserDict
from collections.abc import Sequence
from importlib import import_module
from typing import Any, NoReturn

import click

from treebuilder.console.printing import note
from treebuilder.console.streams import prepare_streams
from treebuilder.errors import (
    InputError,
    NoTreeError,
    TreebuilderError,
    UndecidedError,
    VerificationError,
)
from treebuilder.running import is_from_ctrl_c

# Each one's feature, whose `command` is imported only when it is named, and what it does.
_COMMANDS = {
    "chart": ("sheets", "Make a cheat sheet: what to play after the opener."),
    "next": ("playing", "Suggest the next guess in a game."),
    "play": ("playing", "Get help with a game, guess by guess."),
    "review": ("playing", "Split a finished game's score into skill and luck."),
    "compare": ("comparisons", "Set strategies side by side, and name the best."),
    "draw": ("pictures", "Draw a tree, or make a page to explore it."),
    "history": ("history", "Fetch past answers, for --history."),
    "backtest": ("history", "Play strategies on real puzzles."),
    "rank": ("ranking", "Find the best openers."),
    "openings": ("openings", "Find the best words to open with, whatever the colours."),
    "letters": ("openings", "Count the letters of a word list, in all and by position."),
    "build": ("trees", "Find the best tree for an opener, or for fixed words."),
    "verify": ("trees", "Replay a tree file against every answer, by the plain rules."),
    "convert": ("trees", "Verify a tree file and write it in another format."),
}
_BAD_INPUT = 2
_INTERRUPTED = 130
_STATUS = {NoTreeError: 1, VerificationError: 1, InputError: _BAD_INPUT, UndecidedError: 3}


class _OnDemand(UserDict[str, Any]):
    def __getitem__(self, name: str) -> click.Command:
        feature, _ = self.data[name]
        found = vars(import_module(f"treebuilder.features.{feature}.command")).values()
        return next(each for each in found if isinstance(each, click.Command) and each.name == name)


class _Group(click.Group):
    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in _COMMANDS.items()])


@click.group(
    cls=_Group,
    commands=_OnDemand(_COMMANDS),
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="treebuilder")
def treebuilder() -> None:
    """Build Wordle strategy trees, prove them optimal, and print cheat sheets.

    \b
    Example:
      treebuilder chart slate -o slate.pdf
    """


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run a command. Every failure that is foreseen becomes one line and an exit status."""
    prepare_streams()
    try:
        sys.exit(treebuilder.main(arguments, "treebuilder", standalone_mode=False))
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message(), err=True)
        sys.exit(_BAD_INPUT)
    except click.ClickException as error:
        _fail(error.format_message(), _BAD_INPUT)
    except TreebuilderError as error:
        _fail(str(error), next(code for kind, code in _STATUS.items() if isinstance(error, kind)))
    except MemoryError:
        _fail("there is not enough memory for these word lists", _BAD_INPUT)
    except OSError as error:  # From a library, such as matplotlib with no folder to write in.
        _fail(str(error), _BAD_INPUT)
    except (click.Abort, KeyboardInterrupt):
        _fail("interrupted", _INTERRUPTED)
    except Exception as error:
        if not is_from_ctrl_c(error):
            raise
        _fail("interrupted", _INTERRUPTED)


def _fail(message: str, status: int) -> NoReturn:
    note(f"treebuilder: {message}")
    sys.exit(status)
