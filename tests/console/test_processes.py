"""What only a fresh process can show."""

import os
import signal
import subprocess
import sys

import pytest

from tests.samples import TREES
from treebuilder import verify

COMMAND = [sys.executable, "-m", "treebuilder"]


@pytest.mark.skipif(os.name != "posix", reason="sends SIGINT")
def test_ctrl_c_saves_a_partial_tree_and_replaces_nothing(folder):
    for name in "tree.json", "tree.partial.json":
        (folder / name).write_text("old")
    line = "build qajaq --mode hard --jobs 1 --time-limit 120 -o tree.json"  # A long proof.
    with subprocess.Popen(
        [*COMMAND, *line.split()],
        stderr=subprocess.PIPE,
        text=True,
        # A shell makes its background jobs ignore Ctrl-C, and their children too.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert any("lower bound" in line for line in process.stderr)
        process.send_signal(signal.SIGINT)
        assert "tree.partial-2.json" in process.stderr.read()
    assert process.returncode == 130
    assert (folder / "tree.json").read_text() == (folder / "tree.partial.json").read_text() == "old"
    tree = verify(folder / "tree.partial-2.json")
    assert (tree.proven, tree.summary.answers) == (False, 3158)


def test_a_closed_pipe_loses_nothing(folder):
    reader, writer = os.pipe()
    os.close(reader)
    line = ["build", "qajaq", "--time-limit", "0", "-o", "tree.json"]
    status = subprocess.call([*COMMAND, *line], stdout=writer, stderr=writer)
    os.close(writer)
    assert status == 0
    assert verify(folder / "tree.json").summary.answers == 3158


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_a_full_stdout_gets_one_line():
    with open("/dev/full", "w") as full:
        line = ["chart", TREES / "nyt-slate.json"]
        done = subprocess.run([*COMMAND, *line], stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 2
    assert done.stderr == "treebuilder: cannot print the result: No space left on device\n"


def test_verifying_loads_no_kernel():
    script = "import sys, treebuilder as t; t.verify(sys.argv[1]); print(*sys.modules)"
    arguments = [sys.executable, "-c", script, TREES / "nyt-slate.json"]
    modules = subprocess.check_output(arguments, text=True).split()
    assert "treebuilder.tree.replay" in modules
    assert not {"numba", "numpy"} & set(modules)
