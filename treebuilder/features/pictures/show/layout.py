"""Running Graphviz: the system's, or the one inside pygraphviz."""

import os
import shutil
import subprocess
import sys
from importlib.util import find_spec

from treebuilder.errors import InputError
from treebuilder.extras import install_command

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


def lay_out(source: bytes, *options: str) -> bytes:
    """Return what dot makes of this source."""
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
