"""The blocks of a Markdown file, as GitHub reads them."""

from collections.abc import Iterable, Sequence

from rich.cells import cell_len

from treebuilder.render.escaping import markdown


def dumps(blocks: Iterable[str]) -> bytes:
    """Return a file of the blocks that are not empty."""
    return ("\n\n".join(filter(None, blocks)) + "\n").encode()


def facts(lines: Iterable[tuple[str, str]]) -> str:
    """Return a list of labelled lines, which are plain text."""
    return "\n".join(f"- **{markdown(label)}** {markdown(fact)}" for label, fact in lines)


def table(rows: Iterable[Iterable[str]], is_number: Sequence[bool]) -> str:
    """Return a table that lines up unrendered too. Cells are Markdown; the first row heads it."""
    columns = map(_aligned, zip(*rows, strict=True), is_number)
    return "\n".join(f"| {' | '.join(line)} |" for line in zip(*columns, strict=True))


def _aligned(column: Sequence[str], is_number: bool) -> list[str]:
    width = max(3, *map(cell_len, column))
    heading, *cells = column
    rule = "-" * (width - 1) + (":" if is_number else "-")
    gaps = ((cell, " " * (width - cell_len(cell))) for cell in (heading, rule, *cells))
    return [gap + cell if is_number else cell + gap for cell, gap in gaps]
