"""The tree as a diagram. It runs from left to right, likeliest branch on top."""

import re
from collections.abc import Mapping
from html import escape
from math import sqrt
from textwrap import wrap
from typing import Any

from treebuilder.errors import InputError
from treebuilder.features.pictures.result import ROOT, View
from treebuilder.features.pictures.show.layout import lay_out
from treebuilder.game.feedback import Feedback
from treebuilder.game.words import display
from treebuilder.output.phrases import CAN_WIN, DOT, counted, share
from treebuilder.output.style import Palette, anchored, drawn, ems, squeeze
from treebuilder.output.typesetting import check_fonts

MAX_PNG_ROWS = 500  # Graphviz would shrink a picture over 32,767 pixels tall.

_FONT = "Arial,Helvetica,sans-serif"
_INK, _FAINT, _LINE, _FOLD_LINE = "#1b1f1c", "#5f6661", "#8fa396", "#8fa39650"
_TILE = 20  # Points.
_GAP = "\N{NO-BREAK SPACE}"  # A browser drops plain spaces at the ends of an SVG's text.
_LEGEND = (
    f"Find your colours and play the word beside them. {DOT} marks a word that can win.",
    "The numbers are the answers left and their {measure}; thicker lines are likelier.",
)


def svg(view: View) -> bytes:
    """Return the picture as SVG."""
    return lay_out(dot(view), "-Tsvg")


def png(view: View) -> bytes:
    """Return the picture as PNG, at two pixels a point."""
    rows = sum(not view.drawing[name] for name in view.drawing)
    if rows > MAX_PNG_ROWS:
        raise InputError(
            f"this picture has {rows:,} rows, over the limit of {MAX_PNG_ROWS} for PNG: "
            "show fewer, or write .svg, .pdf or .html"
        )
    return lay_out(_legible_source(view), "-Tpng", "-Gdpi=144")


def pdf(view: View) -> bytes:
    """Return the picture as one page, scaled down if it passes PDF's limit of 200 inches."""
    page = lay_out(_legible_source(view), "-Tpdf", "-Gsize=199,199")
    # Older versions ignore SOURCE_DATE_EPOCH. Spaces keep the file's offsets right.
    return re.sub(rb"/CreationDate \(D:[^)]*\)", lambda date: b" " * len(date[0]), page)


def _legible_source(view: View) -> bytes:
    """Return the DOT, unless it has a letter that Graphviz would silently draw as a box."""
    guesses = (node["guess"] for node in view.drawing.nodes.values() if "guess" in node)
    words = map(display, {*guesses, *(move.word for move in view.moves)})
    check_fonts(" ".join([view.heading, *(fact for _, fact in view.facts), *sorted(words)]))
    return dot(view)


def dot(view: View) -> bytes:
    """Return the DOT file."""
    import graphviz  # type: ignore[import-untyped]

    drawing = view.drawing
    picture = graphviz.Digraph(
        "strategy",
        graph_attr={
            "rankdir": "LR",
            "ordering": "out",
            "splines": "line",
            "nodesep": "0.04",
            "ranksep": "1.3",
            "pad": "0.3",
            "margin": "0",
            "bgcolor": "white",
            "fontname": _FONT,
            "label": _caption(view),
            "labelloc": "t",
            "labeljust": "l",
        },
        node_attr={"shape": "plain", "fontname": _FONT},
        edge_attr={"arrowhead": "none", "tailport": "e", "headport": "w"},
    )
    picture.node(ROOT, _root(view, drawing.nodes[ROOT]))
    # Room for wide letters, so that the columns line up.
    widest = max(ems(node.get("guess", "")) for node in drawing.nodes.values())
    width = max(12 * view.length, round(14 * widest)) + 14
    whole = drawing.nodes[ROOT]["weight"]
    for parent, name, edge in drawing.edges(data=True):
        node = drawing.nodes[name]
        guess = drawing.nodes[parent]["guess"]
        if pattern := edge.get("pattern"):
            cells = _tiles(Feedback(guess, pattern), view.style.palette) + _word(node, width)
        else:
            more = counted(node["folded"], "more pattern")
            cells = _cell(_text(_GAP + more, 11, _FAINT), view.length * (_TILE + 2) + width)
        picture.node(name, f"<{_table(cells + _numbers(node, whole))}>")
        picture.edge(
            parent,
            name,
            penwidth=f"{0.4 + 12 * sqrt(node['weight'] / whole):.2f}",
            color=_LINE if pattern else _FOLD_LINE,
        )
    return str(picture.source).encode()


def _caption(view: View) -> str:
    facts = [line for label, fact in view.facts for line in wrap(f"{label}: {fact}", 120)]
    lines = [
        *(_text(line, 22, bold=True) for line in wrap(view.heading, 56)),
        *(_text(line.format(measure=view.measure), 11) for line in _LEGEND),
        *(_text(line, 10, _FAINT) for line in facts),
        _text(" ", 8),
    ]
    return f"<{_table(*map(_cell, lines))}>"


def _root(view: View, node: Mapping[str, Any]) -> str:
    word = anchored(display(node["guess"])) + (f" {CAN_WIN}" if node["wins"] else "")
    lines = [
        *(_table(_tiles(move, view.style.palette)) for move in view.moves),
        _text(_GAP + word + _GAP, 22, bold=True),
        _text(counted(node["candidates"], "answer"), 11, _FAINT),
    ]
    rows = "".join(f"<TR><TD>{line}</TD></TR>" for line in lines)
    style = f'STYLE="rounded" COLOR="{_LINE}" BORDER="2" CELLBORDER="0" CELLPADDING="3"'
    return f'<<TABLE {style} CELLSPACING="3">{rows}</TABLE>>'


def _tiles(move: Feedback, palette: Palette) -> str:
    return "".join(
        f'<TD WIDTH="{_TILE}" HEIGHT="{_TILE}" BGCOLOR="{palette[colour].fill}">'
        f"{_text(letter, round(11 * squeeze(letter)), palette[colour].ink, bold=True)}</TD>"
        for letter, colour in drawn(*move)
    )


def _word(node: Mapping[str, Any], width: int) -> str:
    mark = f" {CAN_WIN}" if node["wins"] else ""
    return _cell(_text(_GAP + anchored(display(node["guess"])) + mark, 14, bold=True), width)


def _numbers(node: Mapping[str, Any], whole: int) -> str:
    percentage = share(node["weight"], whole)
    count = _text(f"{node['candidates']:,}", 11)
    return _cell(count, 30, "RIGHT") + _cell(_text(percentage + _GAP, 10, _FAINT), 42, "RIGHT")


def _table(*rows: str) -> str:
    body = "".join(f"<TR>{row}</TR>" for row in rows)
    return f'<TABLE BORDER="0" CELLSPACING="2" CELLPADDING="0">{body}</TABLE>'


def _cell(content: str, width: int = 0, align: str = "LEFT") -> str:
    return f'<TD ALIGN="{align}" WIDTH="{width}">{content}</TD>'


def _text(text: str, size: int, colour: str = _INK, *, bold: bool = False) -> str:
    """Set text literally. Even here Graphviz would expand a backslash, as in \\N."""
    literal = escape(text, quote=False).replace("\\", "\\\\")
    body = f"<B>{literal}</B>" if bold else literal
    return f'<FONT POINT-SIZE="{size}" COLOR="{colour}">{body}</FONT>'
