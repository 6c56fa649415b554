"""Keeping the compiled kernels."""

import errno
import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.samples import IGHT, ROOT
from treebuilder.search.native import cache, library, loader
from treebuilder.search.native.cache import Cache
from treebuilder.search.native.compiling import Compilation

CODE = bytes(range(256)) * 8


@pytest.fixture
def places(tmp_path):
    """An empty install and home."""
    return tmp_path / "install", tmp_path / "home"


def compiles(places, key="key"):
    """Get the code as a new process would. Did it have to be compiled?"""
    runs, kept = [], Cache(key, lambda: places)
    assert (kept.read() or kept.fill(lambda: runs.append(1) or CODE)) == CODE
    return bool(runs)


def files(folder):
    return [path for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock"]


def test_each_key_is_compiled_once_and_has_its_own_file(places):
    assert [compiles(places, key) for key in "abab"] == [True, True, False, False]
    assert [len(files(place)) for place in places] == [2, 0]


def test_a_build_with_bounds_checks_has_its_own_key(monkeypatch):
    monkeypatch.setenv("NUMBA_BOUNDSCHECK", "0")
    plain = cache.key()
    monkeypatch.setenv("NUMBA_BOUNDSCHECK", "1")
    assert cache.key() != plain


def test_a_read_only_install_uses_the_home_folder(places):
    install, home = places
    install.touch()  # Not even root can make a folder in a file.
    assert [compiles(places), compiles(places)] == [True, False]
    assert len(files(home)) == 1


def test_with_nowhere_to_write_it_works_and_warns(places, caplog):
    for place in places:
        place.touch()
    assert compiles(places)
    [warning] = caplog.messages
    assert "Set NUMBA_CACHE_DIR" in warning


def test_a_full_disk_leaves_no_file(places, tmp_path, monkeypatch, caplog):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "replace", full)
    assert compiles(places)
    assert not files(tmp_path)
    assert "free space" in caplog.text


@pytest.mark.parametrize("kept", [0, 1000])
def test_a_damaged_file_is_replaced(kept, places, tmp_path):
    compiles(places)
    [path] = files(tmp_path)
    path.write_bytes(path.read_bytes()[:kept])
    assert [compiles(places), compiles(places)] == [True, False]


def test_of_first_runs_at_once_only_one_compiles(places):
    runs, all_missed = [], threading.Barrier(4)

    def first_run(_):
        kept = Cache("key", lambda: places)
        assert kept.read() is None
        all_missed.wait()
        return kept.fill(lambda: runs.append(1) or CODE)

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(first_run, range(4))) == [CODE] * 4
    assert runs == [1]


def command(line, **settings):
    script = "import atexit, sys; atexit.register(lambda: print('numba' in sys.modules)); "
    script += "from treebuilder.__main__ import run; run()"
    return subprocess.run(
        [sys.executable, "-c", script, *line.split()],
        env=os.environ | {"PYTHONPATH": str(ROOT)} | settings,
        capture_output=True,
        text=True,
        check=True,
    )


def test_a_search_does_not_import_numba(folder):
    (folder / "words.txt").write_text(" ".join(IGHT))
    assert command("build might --answers words.txt").stdout.endswith("False\n")


@pytest.mark.slow
def test_one_compile_serves_every_objective_and_word_length(folder):
    (folder / "short.txt").write_text(" ".join(IGHT))
    (folder / "long.txt").write_text("bright flight fright")
    lines = [
        "build might --answers short.txt --time-limit 2",
        "build might --answers short.txt --objective entropy",
        "build fright --answers long.txt",
        "openings --answers long.txt --score entropy",
    ]
    runs = [command(line, NUMBA_CACHE_DIR=str(folder / "cache")) for line in lines]
    assert ["Compiling" in run.stderr for run in runs] == [True, False, False, False]
    assert "proven optimal" in runs[0].stdout  # The time limit leaves out compiling.
    assert len(files(folder / "cache")) == 1


def test_shipped_code_serves_only_its_own_key_and_only_undamaged(places, tmp_path):
    shipped = tmp_path / "shipped"
    shipped.mkdir()
    (shipped / "whole").write_bytes(cache.sealed(CODE))
    (shipped / "damaged").write_bytes(cache.sealed(CODE)[:-1])
    found = [Cache(key, lambda: places, shipped).read() for key in ("whole", "damaged", "other")]
    assert found == [CODE, None, None]


def test_another_processor_has_its_own_key(monkeypatch):
    here = cache.key()
    monkeypatch.setattr(loader, "processor", lambda: "another")
    assert cache.key() != here


WITH_LLVM = """
from treebuilder.search.native import llvm, loader
loader.load = llvm.load
from treebuilder import build
print(build("salet", words="original", jobs=1).summary.total)
"""


def test_the_loader_of_other_systems_runs_the_same_code():
    assert subprocess.check_output([sys.executable, "-c", WITH_LLVM], cwd=ROOT) == b"7920\n"


def test_a_thread_that_waits_for_a_compile_is_told_so(places, monkeypatch):
    begun, waiting = threading.Event(), threading.Event()

    class Lock:
        inner = threading.Lock()

        def __enter__(self):
            if begun.is_set():
                waiting.set()
            self.inner.acquire()

        def __exit__(self, *_):
            self.inner.release()

    def compiled(*_):
        begun.set()
        waiting.wait()
        return CODE

    monkeypatch.setattr(cache, "folders", lambda: places)
    monkeypatch.setattr(cache, "key", lambda: "key")
    monkeypatch.setattr(loader, "load", lambda code: len)
    fresh = {"_address_of": None, "_was_compiled": False, "_loading": Lock(), "_compiled": compiled}
    for name, value in fresh.items():
        monkeypatch.setattr(library, name, value)
    with ThreadPoolExecutor(1) as threads:
        first = threads.submit(library.load)
        begun.wait()
        assert [library.load(), first.result(), library.load()] == [True, True, False]


@pytest.mark.slow
def test_compiling_is_not_upset_by_the_users_python_settings(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(
        "import sys; print('Hello'); sys.path.remove(sys.path[0])"
    )
    (tmp_path / "tiny.py").write_text(
        "from treebuilder.search.native.calls import entry\n"
        "@entry\n"
        "def twice(number: int) -> int:\n"
        "    return 2 * number\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    assert loader.load(Compilation("tiny").run())("tiny.twice")
