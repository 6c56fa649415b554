"""Results go to stdout; progress and remarks go to stderr."""

import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, TextIO

import click
import orjson
from rich.console import Console, RenderableType
from rich.text import Text

from treebuilder.errors import InputError
from treebuilder.render import phrases, terminal
from treebuilder.search.progress import Listener, Progress
from treebuilder.strategy.tree import Tree, report

if TYPE_CHECKING:
    from treebuilder.render.sheets.sheet import Sheet

_LOG_SECONDS = 5  # Between lines of progress, when stderr is not a terminal.


def note(message: str) -> None:
    """Print one line on stderr, whatever a file's name has put in it, if anyone is listening."""
    with suppress(OSError):
        _write(sys.stderr, "".join(c if c.isprintable() else ascii(c)[1:-1] for c in message))


def show_json(document: object) -> None:
    _show(orjson.dumps(document))


def show_summary(tree: Tree, *, as_json: bool) -> None:
    if as_json:
        show_json(report(tree))
    else:
        _show(_rendered(Console(), terminal.summary(tree)))


def show_sheet(sheet: "Sheet", *, facts_only: bool) -> None:
    from treebuilder.render.sheets.terminal_sheet import TerminalSheet

    console = Console()
    colour = console.color_system is not None and not console.no_color
    unicode = not console.options.ascii_only
    shown = TerminalSheet(sheet, console.width, colour=colour, unicode=unicode)
    _show(_rendered(console, shown.facts(advice=False) if facts_only else shown))


def show_fitted(lay_out: Callable[[int], RenderableType]) -> None:
    """Print what `lay_out` makes for the terminal's width."""
    console = Console()
    _show(_rendered(console, lay_out(console.width)))


def _rendered(console: Console, content: RenderableType) -> str:
    """Lay the content out for this console without writing to it."""
    console.file = text = io.StringIO()
    console.print(content)
    return "\n".join(line.rstrip() for line in text.getvalue().splitlines())


def _show(result: str | bytes) -> None:
    try:
        _write(sys.stdout, result)
    except BrokenPipeError:
        pass  # The reader has seen enough, as with `| head`.
    except OSError as error:
        raise InputError(f"cannot print the result: {error.strerror}") from None


def _write(stream: TextIO, line: str | bytes) -> None:
    try:
        click.echo(line, stream)
    except OSError:
        # Otherwise Python would try the same write again as it exits, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        raise


@contextmanager
def progress_display() -> Iterator[Listener]:
    """Show a search's progress: on one live line in a terminal, else a line now and then."""
    console = Console(stderr=True)
    status = console.status("")
    next_line = 1.0

    def show(progress: Progress) -> None:
        nonlocal next_line
        if progress.stage == "compiling":
            note("Compiling the search for this machine. Only the first run has to wait for this.")
        elif console.is_interactive:
            status.update(Text(_describe(progress)))
            status.start()
        elif progress.seconds >= next_line:
            note(_describe(progress))
            next_line = progress.seconds + _LOG_SECONDS

    try:
        yield show
    finally:
        status.stop()


def _describe(progress: Progress) -> str:
    lost = f" ({phrases.counted(progress.lost, 'game')} lost)" if progress.lost else ""
    return (
        f"{progress.seconds:.0f} s: best total {progress.total:,}{lost}, "
        f"lower bound {progress.lower_bound:,}"
    )
