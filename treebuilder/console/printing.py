"""Results go to stdout; remarks go to stderr."""

import io
import re
import sys
from collections.abc import Callable, Iterable
from functools import cache
from typing import TYPE_CHECKING

import click
import orjson

from treebuilder.game.game import Game
from treebuilder.game.vocabulary import is_foreign, offensive
from treebuilder.output import phrases

if TYPE_CHECKING:
    from rich.console import Console, RenderableType

_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff][\u0590-\u08ff\u200c\u200d_]*")


def note(message: str) -> None:
    """Print one line on stderr, whatever a file's name has put in it."""
    click.echo("".join(c if c.isprintable() else ascii(c)[1:-1] for c in message), sys.stderr)


def warn_of_offensive(game: Game, shown: Iterable[str]) -> None:
    """If an output recommends an offensive word that another pool would not, say so."""
    words = sorted(offensive().intersection(shown).difference(game.fixed, game.reserved))
    if not words or is_foreign(game.lists):
        return
    note(
        f"Warning: this holds {phrases.counted(len(words), 'offensive word')} "
        f"({phrases.some(words, 5)}). To leave such words out, use --pool familiar."
    )


def show_json(document: object) -> None:
    click.echo(orjson.dumps(document), sys.stdout)


def show_drawn(draw: Callable[["Console"], "RenderableType"]) -> None:
    """Print what `draw` makes for the terminal's size and colours."""
    from rich.console import Console  # Help and a tree's JSON do without it.

    console = Console()
    content = draw(console)
    console.file = page = _Page()
    console.print(content)
    _show("\n".join(line.rstrip() for line in page.getvalue().splitlines()))


def show_fitted(lay_out: Callable[[int], "RenderableType"]) -> None:
    """Print what `lay_out` makes for the terminal's width."""
    show_drawn(lambda console: lay_out(console.width))


class _Page(io.StringIO):
    """Text on its way to stdout. rich asks its encoding before it draws lines and boxes."""

    encoding = property(lambda _: sys.stdout.encoding)


def _show(result: str) -> None:
    if not result.isascii() and sys.stdout.isatty():
        result = _pinned(result)
    click.echo(result, sys.stdout, color=True)  # rich has decided that already.
    try:
        result.encode(sys.stdout.encoding or "utf-8")
    except UnicodeEncodeError:
        _explain_question_marks(sys.stdout.encoding)


def _pinned(text: str) -> str:
    """Mark the end of each right-to-left word, or a terminal may swap it with the next cell."""
    return _RIGHT_TO_LEFT.sub("\\g<0>\N{LEFT-TO-RIGHT MARK}", text)


@cache
def _explain_question_marks(encoding: str) -> None:
    note(f"Note: ? marks what {encoding} cannot show. Set PYTHONIOENCODING=utf-8, or use --json.")
