"""Keeping compiled kernels, shown with one that compiles in an instant."""

import errno
import os
import subprocess
import sys

import pytest

from tests.samples import IGHT, ROOT
from treebuilder.search.kernels import cache
from treebuilder.search.kernels.jit import entry, on_compiling


def double(number):
    return 2 * number


def compiles(number=21):
    """Call the kernel as a new process would. Did it have to be compiled?"""
    notices = []
    with on_compiling(lambda: notices.append(True)):
        result = entry(double)(number)
    assert (result, type(result)) == (2 * number, type(number))
    return bool(notices)


def files(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


@pytest.fixture
def places(tmp_path, monkeypatch):
    """An empty install and home."""
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    monkeypatch.setattr(cache, "_HERE", tmp_path / "install")
    monkeypatch.setattr(cache, "user_cache_dir", lambda *_, **__: str(tmp_path / "home"))
    cache._warn_once.cache_clear()
    return tmp_path / "install", tmp_path / "home"


def test_each_version_is_compiled_once_and_has_its_own_file(places):
    assert [compiles(21), compiles(0.25), compiles(21), compiles(0.25)] == [1, 1, 0, 0]
    assert [len(files(place)) for place in places] == [2, 0]


def test_a_read_only_install_uses_the_home_folder_and_notices_an_upgrade(places, monkeypatch):
    install, home = places
    install.touch()  # Not even root can make a folder in a file.
    assert [compiles(), compiles()] == [True, False]
    assert len(files(home)) == 1
    monkeypatch.setattr(cache, "_FINGERPRINT", "another-release")
    assert compiles()


def test_with_nowhere_to_write_it_works_and_warns_once(places, caplog):
    for place in places:
        place.touch()
    assert [compiles(), compiles()] == [True, True]
    [warning] = caplog.messages
    assert "Set NUMBA_CACHE_DIR" in warning


def test_a_full_disk_leaves_no_file(places, tmp_path, monkeypatch, caplog):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    assert compiles()
    assert not files(tmp_path)
    assert "free space" in caplog.text


@pytest.mark.parametrize("kept", [0, 1000])
def test_a_damaged_file_is_replaced(kept, places, tmp_path):
    compiles()
    [path] = files(tmp_path)
    path.write_bytes(path.read_bytes()[:kept])
    assert [compiles(), compiles()] == [True, False]


def test_two_first_runs_share_a_cache_and_an_output(folder):
    (folder / "words.txt").write_text(" ".join(IGHT))
    line = "-m treebuilder build might --answers words.txt --objective entropy -o tree.json"

    def start():
        settings = {"NUMBA_CACHE_DIR": str(folder / "cache"), "PYTHONPATH": str(ROOT)}
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        return subprocess.Popen([sys.executable, *line.split()], env=os.environ | settings, **pipes)

    both = start(), start()
    (first, one), (second, other) = (process.communicate() for process in both)
    saved = (folder / "tree.json").read_bytes()
    third, remarks = start().communicate()
    assert [process.returncode for process in both] == [0, 0]
    assert "Compiling" in one + other
    assert "Compiling" not in remarks
    assert first == second == third
    assert saved == (folder / "tree.json").read_bytes()
    assert not list(folder.rglob("*.tmp"))
