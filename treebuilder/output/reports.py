"""An Overview in a terminal of any width, and in every kind of file."""

import textwrap
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING, Any

import rich.table
from rich.console import Group, RenderableType
from rich.text import Text

from treebuilder.output import figure, markdown, typesetting
from treebuilder.output.formats import COLOURED, TITLED, Format, plots
from treebuilder.output.overview import Bar, Facts, Overview, Section
from treebuilder.output.style import Palette, Style, drawn
from treebuilder.output.table import GUTTER, as_csv
from treebuilder.output.terminal import MoveRows, labelled, paragraphs, titled

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_PLAIN = Style()
_WORDS_ON_SCREEN, _WORDS_ON_PAPER = 10, 60  # A page names them all.
_BAR_WIDTH = 16
_TITLE_LETTERS, _VERDICT_LETTERS, _NOTE_LETTERS = 6.5, 10, 13  # To an inch.
_NOTE_LINE = 0.17  # Inches.


def formats(overview: Callable[[Any], Overview]) -> dict[str, Format]:
    """Return the files of a result, given its `overview`. Each writes `(result, style=Style())`.

    The CSV holds the result's `records()`. SVG and PNG need an overview with a plot.
    """

    def of(lay_out: Callable[..., bytes]) -> Callable[..., bytes]:
        def dumps(result: object, style: Style = _PLAIN, **more: object) -> bytes:
            return lay_out(_headed(overview(result), style), style.palette, **more)

        return dumps

    return {
        ".html": Format(of(_page), COLOURED),
        ".pdf": Format(of(_pdf), COLOURED, typesetting.check_fonts),
        **plots(of(_picture), TITLED),
        ".csv": Format(lambda result, *_: as_csv(result.records())),
        ".md": Format(of(_markdown), TITLED),
    }


def terminal(overview: Overview, width: int, style: Style = _PLAIN) -> RenderableType:
    """Return the whole report, with no number cut off."""
    title, moves = style.heading(overview.title), MoveRows(overview.moves, style.palette)
    blocks = [titled(title, moves, labelled(_cut(overview.facts, _WORDS_ON_SCREEN)))]
    if overview.verdict:
        blocks.append(Text(overview.verdict, "bold"))
    for section in overview.sections:
        body = _on_screen(section, width)
        blocks.append(titled(section.heading, body) if section.heading else body)
        if section.note:
            blocks.append(Text(section.note, "dim"))
    return paragraphs(blocks)


def _headed(overview: Overview, style: Style) -> Overview:
    return replace(overview, title=style.heading(overview.title))


def _cut(facts: Facts, words: int) -> list[tuple[str, str]]:
    return [(label, fact if isinstance(fact, str) else fact.cut(words)) for label, fact in facts]


def _on_screen(section: Section, width: int) -> RenderableType:
    parts = [labelled(_cut(section.facts, _WORDS_ON_SCREEN))] if section.facts else []
    if section.bars:
        return Group(*parts, _histograms(section, width))
    if table := section.table:
        is_prose = section.moves or section.games
        return Group(*parts, table.wrapped() if is_prose else table.terminal(width))
    return Group(*parts)


def _histograms(section: Section, width: int) -> RenderableType:
    """Set as many histograms side by side as fit."""
    digits = max(len(bar.text) for bars in section.bars for bar in bars)
    letters = max(len(bar.name) for bar in section.bars[0])
    each = letters + len(": ") + digits + len(" ") + _BAR_WIDTH
    across = max(1, (width + GUTTER) // (each + GUTTER))

    def line(bar: Bar) -> Text:
        mark, colour = ("#", "green") if bar.is_won else ("x", "red")
        marks = mark * ceil(_BAR_WIDTH * bar.size), colour
        return Text.assemble(f"{bar.name:>{letters}}: {bar.text:>{digits}} ", marks)

    rows = []
    for start in range(0, len(section.bars), across):
        row, part = rich.table.Table.grid(padding=(0, GUTTER)), slice(start, start + across)
        for _ in section.bars[part]:
            row.add_column(width=each, overflow="fold")
        if any(section.names):
            row.add_row(*map(Text, section.names[part]))
        row.add_row(*(Text("\n").join(map(line, bars)) for bars in section.bars[part]))
        rows.append(row)
    return paragraphs(rows)


def _page(overview: Overview, palette: Palette) -> bytes:
    return overview.dumps("output/overview_page.html", palette)


def _markdown(overview: Overview, _: Palette) -> bytes:
    blocks = [
        f"# {markdown.escaped(overview.title)}",
        markdown.escaped(", ".join(map(str, overview.moves))),
        markdown.facts(_cut(overview.facts, _WORDS_ON_PAPER)),
        overview.verdict and f"**{markdown.escaped(overview.verdict)}**",
    ]
    for section in overview.sections:
        blocks += [
            section.heading and f"## {markdown.escaped(section.heading)}",
            markdown.facts(_cut(section.facts, _WORDS_ON_PAPER)),
            section.table.markdown() if section.table else "",
            markdown.escaped(section.note),
        ]
    return markdown.dumps(blocks)


def _pdf(overview: Overview, palette: Palette) -> bytes:
    """Return the report on A4. The template is fixed, and all text reaches it as data."""
    contents = {
        "title": overview.title,
        "moves": _tiles(overview.moves),
        "facts": _cut(overview.facts, _WORDS_ON_PAPER),
        "verdict": overview.verdict,
        "sections": list(map(_for_typst, overview.sections)),
        "palette": {colour: tile._asdict() for colour, tile in palette.items()},
    }
    return typesetting.pdf(Path(__file__).with_name("overview.typ").read_bytes(), contents)[0]


def _for_typst(section: Section) -> dict[str, object]:
    columns = [
        {
            "heading": column.heading,
            "cells": column.marked(),
            "is_number": column.is_number,
            "best": sorted(column.best),
        }
        for column in (section.table.columns if section.table else ())
    ]
    return {
        "heading": section.heading,
        "facts": _cut(section.facts, _WORDS_ON_PAPER),
        "note": section.note,
        "names": section.names,
        "columns": columns,
        "span": section.table.span() if section.table else 0,
        "moves": list(map(_tiles, section.moves)),
        "plots": [plot.svg() for plot in section.plots],
        "plot_notes": [plot.note for plot in section.plots],
        "splits": section.splits,
        "bars": [[bar._asdict() for bar in bars] for bars in section.bars],
        "games": [[(caption, _tiles(moves)) for caption, moves in row] for row in section.games],
    }


def _tiles(moves: Sequence[tuple[str, str]]) -> list[list[tuple[str, str]]]:
    return [drawn(*move) for move in moves]


def _picture(overview: Overview, _: Palette, format: figure.Format) -> bytes:
    assert overview.plot is not None
    plot, (width, height) = overview.plot, overview.plot.inches
    facts = [f"{label}: {fact}." for label, fact in _cut(overview.facts, _WORDS_ON_SCREEN)]
    wrap = partial(_lines, width)
    title, verdict = wrap(overview.title, _TITLE_LETTERS), wrap(overview.verdict, _VERDICT_LETTERS)
    notes = wrap(" ".join([*facts, plot.note]), _NOTE_LETTERS)

    def draw(page: "Figure") -> None:
        figure.head(page, title, verdict)
        page.supxlabel("\n".join(notes), x=0.01, ha="left", size=9, color=figure.FAINT_INK)
        plot.draw(page)

    height += figure.head_inches(title, verdict) + _NOTE_LINE * (len(notes) + 1)
    return figure.dumps(draw, format, (width, height))


def _lines(inches: float, text: str, letters_to_an_inch: float) -> list[str]:
    return textwrap.wrap(text, int(inches * letters_to_an_inch))
