import gc
import json
from typing import NamedTuple

import pytest

import treebuilder
from tests.samples import IGHT, TREES
from treebuilder.cli import main

pytest_plugins = ["tests.browser"]


def pytest_collection_finish():
    """Collect garbage as seldom as the command does, and never among the tests' own modules."""
    gc.freeze()
    gc.set_threshold(100_000)


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty working folder."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def cli(folder, capsys):
    """Run a command line, given as one string, in the working folder."""

    def run(line, *more):
        with pytest.raises(SystemExit) as stopped:
            main([*line.split(), *more])
        return Outcome(stopped.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture
def prompt_progress(monkeypatch):
    """Report progress from the start: on a quick machine, work may end before the usual first."""
    for name in "_FIRST_TICK_SECONDS", "_TICK_SECONDS", "_POLL_SECONDS":
        monkeypatch.setattr(f"treebuilder.running.{name}", 0.02)


@pytest.fixture(scope="session")
def slate():
    return treebuilder.load(TREES / "nyt-slate.json")


@pytest.fixture(scope="session")
def small():
    """MIGHT, then CRANE or else FIGHT and NIGHT in turn: a total of 8."""
    return treebuilder.build("might", words=treebuilder.WordLists([*IGHT, "crane"]))
