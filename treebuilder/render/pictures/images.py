"""SVG, PNG and PDF, laid out by the system's Graphviz or by the one inside pygraphviz."""

import os
import re
import shutil
import subprocess
import sys
from importlib.util import find_spec

from treebuilder.errors import InputError
from treebuilder.extras import install_command
from treebuilder.game.words import display
from treebuilder.render.pictures import dot
from treebuilder.render.pictures.folding import Drawing, fold
from treebuilder.render.pictures.view import View
from treebuilder.render.typesetting import check_fonts

MAX_PNG_ROWS = 500  # Graphviz would shrink a picture over 32,767 pixels tall.

# pygraphviz gets its own process too, so that Ctrl-C stops it and its warnings are not printed.
_PYGRAPHVIZ = """
import sys, pygraphviz
graph = pygraphviz.AGraph(string=sys.stdin.buffer.read().decode())
graph.graph_attr.update(option[2:].split("=") for option in sys.argv[2:])
sys.stdout.buffer.write(graph.draw(format=sys.argv[1][2:], prog="dot"))
"""


def graphviz_command() -> list[str]:
    """Return a command that takes dot's -T and -G options, or say what to install."""
    if program := shutil.which("dot"):
        return [program]
    if find_spec("pygraphviz"):
        return [sys.executable, "-P", "-c", _PYGRAPHVIZ]
    raise InputError(
        "SVG, PNG and PDF pictures need Graphviz: install it (https://graphviz.org/download/), "
        f"or write .html, or run {install_command('pictures')}"
    )


def svg(view: View) -> bytes:
    """Return the picture as SVG."""
    return _lay_out(dot.dumps(view), "-Tsvg")


def png(view: View) -> bytes:
    """Return the picture as PNG, at two pixels a point."""
    drawing = fold(view)
    rows = sum(not drawing[name] for name in drawing)
    if rows > MAX_PNG_ROWS:
        raise InputError(
            f"this picture has {rows:,} rows, over the limit of {MAX_PNG_ROWS} for PNG: "
            "show fewer, or write .svg, .pdf or .html"
        )
    return _lay_out(_legible_source(view, drawing), "-Tpng", "-Gdpi=144")


def pdf(view: View) -> bytes:
    """Return the picture as one page, scaled down if it passes PDF's limit of 200 inches."""
    page = _lay_out(_legible_source(view, fold(view)), "-Tpdf", "-Gsize=199,199")
    # Older versions ignore SOURCE_DATE_EPOCH. Spaces keep the file's offsets right.
    return re.sub(rb"/CreationDate \(D:[^)]*\)", lambda date: b" " * len(date[0]), page)


def _legible_source(view: View, drawing: Drawing) -> bytes:
    """Return the DOT, unless it has a letter that Graphviz would silently draw as a box."""
    guesses = (node["guess"] for node in drawing.nodes.values() if "guess" in node)
    words = map(display, {*guesses, *(move.word for move in view.moves)})
    check_fonts(" ".join([view.heading, *(fact for _, fact in view.facts), *sorted(words)]))
    return dot.source(view, drawing)


def _lay_out(source: bytes, *options: str) -> bytes:
    try:
        done = subprocess.run(
            [*graphviz_command(), *options],
            input=source,
            capture_output=True,
            env=os.environ | {"SOURCE_DATE_EPOCH": "0"},
        )
    except OSError as error:
        raise InputError(f"cannot run Graphviz: {error.strerror}") from None
    if done.returncode or not done.stdout:
        complaint = done.stderr.decode(errors="replace").strip() or f"status {done.returncode}"
        raise InputError(f"Graphviz could not draw the picture: {complaint.splitlines()[-1]}")
    return done.stdout
