"""Help, the version, completion, and the first instants of a run."""

import os
import re
import shlex
import signal
import subprocess
import sys
from importlib import metadata

import pytest

from tests.samples import ROOT, TREES
from treebuilder.cli import treebuilder

TREE = TREES / "original-salet.json"
HEAVY = {"distributed", "jinja2", "matplotlib", "networkx", "numba", "numpy", "typst", "wordfreq"}
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals or a shell")


def python(script, *arguments):
    return subprocess.run(
        [sys.executable, "-c", script, *arguments],
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
        # A shell makes its background jobs ignore Ctrl-C, and their children too.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


RUN = "import runpy; runpy.run_module('treebuilder', run_name='__main__')"


def imported_by(*line):
    done = python(f"import atexit, sys; atexit.register(lambda: print(*sys.modules)); {RUN}", *line)
    assert done.returncode == 0, done.stderr
    return set(done.stdout.splitlines()[-1].split())


@posix_only
@pytest.mark.parametrize(
    "line",
    [
        ["--help"],
        ["verify", TREE],
        ["convert", TREE, "-o", "tree.txt"],
        ["chart", TREE],
        ["compare", TREE, TREE],
        ["draw", TREE, "-o", "tree.dot"],
    ],
    ids=lambda line: line[0],
)
def test_help_and_reading_a_tree_load_nothing_heavy(line, folder):
    modules = imported_by(*line)
    assert "treebuilder.cli" in modules
    assert HEAVY & modules <= {
        {"draw": "networkx", "chart": "numpy", "compare": "numpy"}.get(line[0])
    }


@posix_only
@pytest.mark.parametrize("line", ["next slate:gg...", "build --after slate:gg..."])
def test_a_search_on_built_in_lists_loads_no_compiler_reader_or_other_command(line):
    unwanted = HEAVY - {"numpy"} | {"chardet", "dateutil", "filelock", "msgspec", "regex", "safer"}
    unwanted |= {
        f"treebuilder.{name}" for name in ("features.sheets", "reading.reader", "tree.storage")
    }
    assert not unwanted & imported_by(*line.split())


@posix_only
@pytest.mark.parametrize("start", ["--after slate:gg...", "salet --words original"])
def test_an_exact_tree_as_json_needs_neither_numpy_nor_the_terminal(start):
    assert not {"numpy", "rich"} & imported_by("build", *start.split(), "--json")


@pytest.mark.parametrize("name", treebuilder.commands)
def test_each_command_has_a_short_summary_and_examples_that_parse(name, cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    command = treebuilder.commands[name]
    assert f"{name} {command.help.splitlines()[0]}" in re.sub(" +", " ", cli("--help").out)
    examples = re.findall(rf"^ +treebuilder {name}\b(.*)", cli(f"{name} --help").out, re.MULTILINE)
    assert examples
    for example in examples:
        command.make_context(name, shlex.split(example, comments=True))


def test_the_version(cli):
    assert cli("--version") == (0, f"treebuilder, version {metadata.version('treebuilder')}\n", "")


@posix_only
@pytest.mark.parametrize("shell", ["bash", "zsh", "fish"])
def test_completion(shell, cli, monkeypatch):
    monkeypatch.setenv("_TREEBUILDER_COMPLETE", f"{shell}_source")
    assert f"_TREEBUILDER_COMPLETE={shell}_complete" in cli("").out
    monkeypatch.setenv("_TREEBUILDER_COMPLETE", f"{shell}_complete")
    for typed, offered in {
        "ver": "verify",
        "build --mode h": "hard",
        "build --objective ent": "entropy",
        "verify sl": "file",
        "chart sl": "file",
        "chart slate -o sl": "file",
    }.items():
        words = typed.split()
        monkeypatch.setenv("COMP_WORDS", f"treebuilder {typed}")
        monkeypatch.setenv("COMP_CWORD", words[-1] if shell == "fish" else str(len(words)))
        assert offered in cli("").out, typed


CTRL_C_AT_IMPORT = """
import signal, sys
module, how = sys.argv.pop(1), sys.argv.pop(1)

class Finder:
    def find_spec(self, name, *_):
        if name == module:
            try:
                signal.raise_signal(signal.SIGINT)
            except KeyboardInterrupt:
                if how == "disguised":  # As extension modules do.
                    raise ImportError("initialization failed")
                raise

sys.meta_path.insert(0, Finder())
"""


@posix_only
@pytest.mark.parametrize(
    ("module", "how"),
    [
        ("treebuilder.errors", "plain"),
        ("click", "plain"),
        ("llvmlite", "plain"),
        ("llvmlite", "disguised"),
    ],
)
def test_ctrl_c_during_an_import(module, how):
    done = python(CTRL_C_AT_IMPORT + RUN, module, how, "build", "slate")
    assert (done.returncode, done.stderr.strip()) == (130, "treebuilder: interrupted")
