"""The command that adds an extra. `make test-install` meets it in real installs."""

import json
import os
import shlex
import sys
from importlib import metadata
from types import SimpleNamespace

import pytest

from tests.samples import ROOT
from treebuilder import extras

pytestmark = pytest.mark.skipif(os.name != "posix", reason="reads a POSIX shell's quoting")


def requirement():
    words = shlex.split(extras.install_command("cluster"))
    assert words[:4] == [sys.executable, "-m", "pip", "install"]
    return words[4:]


def test_a_checkout_stays_editable():
    assert requirement() == ["-e", f"{ROOT}[cluster]"]


def test_an_install_names_where_it_came_from(tmp_path, monkeypatch):
    def installed(origin):
        record = SimpleNamespace(read_text=lambda _: origin and json.dumps(origin))
        monkeypatch.setattr(metadata, "distribution", lambda _: record)
        return requirement()

    monkeypatch.setattr(extras, "_CHECKOUT", tmp_path)
    wheel = tmp_path / "it's a.whl"
    wheel.touch()
    assert installed({"url": wheel.as_uri()}) == [f"{wheel}[cluster]"]
    git = {"url": "file:///src", "vcs_info": {"vcs": "git", "commit_id": "abc"}}
    assert installed(git) == ["treebuilder[cluster] @ git+file:///src@abc"]
    wheel.unlink()
    assert installed({"url": wheel.as_uri()}) == installed(None) == ["PATH/TO/treebuilder[cluster]"]
