"""What every part of the benchmark is given, and how it prints."""

from pathlib import Path
from typing import NamedTuple

import click


class Options(NamedTuple):
    peer: Path | None
    repeats: int
    doddle: Path | None = None


def header(*columns: str) -> None:
    row(*columns)
    row("---", *["--:"] * (len(columns) - 1))


def row(*cells: object) -> None:
    click.echo(f"| {' | '.join(map(_spelt, cells))} |")


def expect(what: object, found: object, expected: object) -> None:
    """Stop at a wrong result, whose time would mean nothing."""
    if found != expected:
        raise click.ClickException(f"{what}: found {found}, expected {expected}")


def _spelt(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:,.{3 if cell < 1 else 2 if cell < 10 else 1 if cell < 100 else 0}f}"
    return f"{cell:,}" if isinstance(cell, int) else str(cell)
