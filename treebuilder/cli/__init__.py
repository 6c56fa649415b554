"""The command line: the only code that prints."""

import sys
from collections.abc import Sequence
from typing import NoReturn

import click

from treebuilder.cli.commands import Commands
from treebuilder.cli.output import note
from treebuilder.cli.streams import prepare_streams
from treebuilder.errors import (
    InputError,
    NoTreeError,
    TreebuilderError,
    UndecidedError,
    VerificationError,
)
from treebuilder.running import is_from_ctrl_c

_BAD_INPUT = 2
_INTERRUPTED = 130
_STATUS = {NoTreeError: 1, VerificationError: 1, InputError: _BAD_INPUT, UndecidedError: 3}


@click.group(
    cls=Commands,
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
