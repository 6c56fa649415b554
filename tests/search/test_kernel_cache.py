"""Keeping the compiled kernels."""

import errno
import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.samples import IGHT, ROOT
from treebuilder.search.native import cache, library, llvm
from treebuilder.search.native.cache import Cache
from treebuilder.search.native.compiling import Compilation

CODE = bytes(range(256)) * 8
TINY = """
from treebuilder.search.native.calls import entry
@entry
def twice(number: int) -> int:
    return 2 * number
"""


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
    return subprocess.run(
        [sys.executable, "-m", "treebuilder", *line.split()],
        env=os.environ | {"PYTHONPATH": str(ROOT)} | settings,
        capture_output=True,
        text=True,
        check=True,
    )


def test_one_compile_serves_every_objective_and_word_length(folder):
    """`first_runs` makes that compile."""
    library.load()
    code = Cache(cache.key(), cache.folders).read()
    Cache(cache.key(), lambda: [folder / "cache"]).fill(lambda: code)
    (folder / "short.txt").write_text(" ".join(IGHT))
    (folder / "long.txt").write_text("bright flight fright")
    lines = [
        "build might --answers short.txt",
        "build might --answers short.txt --objective entropy",
        "build fright --answers long.txt",
        "openings --answers long.txt --score entropy",
    ]
    runs = [command(line, NUMBA_CACHE_DIR=str(folder / "cache")) for line in lines]
    assert not any("Compiling" in run.stderr for run in runs)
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
    monkeypatch.setattr(llvm, "processor", lambda: "another")
    assert cache.key() != here


posix_only = pytest.mark.skipif(os.name != "posix", reason="needs owners, modes or limits")


@posix_only
@pytest.mark.parametrize("mode", [0o775, 0o757, 0o1777], ids=oct)
@pytest.mark.parametrize("opened", ["install", "install/key"])
def test_code_that_others_may_write_is_compiled_again_once(opened, mode, places, tmp_path):
    compiles(places[:1])
    (tmp_path / opened).chmod(mode)
    assert [compiles(places[:1]), compiles(places[:1])] == [True, False]


@pytest.mark.skipif(cache._USER != 0, reason="only root can give a file away")
@pytest.mark.parametrize("given", ["install", "install/key"])
def test_another_users_code_is_compiled_again_once(given, places, tmp_path):
    compiles(places[:1])
    os.chown(tmp_path / given, 4321, -1)
    assert [compiles(places[:1]), compiles(places[:1])] == [True, False]


@posix_only
def test_only_roots_and_shipped_code_serve_another_user(places, monkeypatch):
    compiles(places)
    monkeypatch.setattr(cache, "_USER", os.geteuid() + 1)
    assert Cache("key", lambda: places).read() == (CODE if os.geteuid() == 0 else None)
    assert Cache("key", list, shipped=places[0]).read() == CODE


@posix_only
@pytest.mark.parametrize("exists", [False, True])
@pytest.mark.parametrize("umask", [0o002, 0o000, 0o077], ids=oct)
def test_any_umask_compiles_once(umask, exists, places):
    usual = os.umask(umask)
    try:
        if exists:
            places[0].mkdir()
        assert [compiles(places[:1]), compiles(places[:1])] == [True, False]
    finally:
        os.umask(usual)


def refusal(setup, cache_folder):
    """Return what a first search says after some lines of Python have restricted its process."""
    done = subprocess.run(
        [sys.executable, "-c", f"{setup}\nfrom treebuilder.__main__ import run; run()", "next"],
        # Python may leave its own bytecode cut short under a limit on the size of files.
        env=os.environ | {"NUMBA_CACHE_DIR": str(cache_folder), "PYTHONDONTWRITEBYTECODE": "1"},
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    if done.returncode == 77:
        pytest.skip("this system lacks the restriction")
    assert (done.returncode, done.stdout) == (2, ""), done.stderr
    [line] = [line for line in done.stderr.splitlines() if not line.startswith("Compiling")]
    return line


@pytest.mark.skipif(sys.platform != "linux", reason="needs PR_SET_MDWE")
def test_a_process_that_may_not_make_memory_executable_is_told_so(tmp_path):
    setup = "import ctypes\nif ctypes.CDLL(None).prctl(65, 1, 0, 0, 0): raise SystemExit(77)"
    assert "may not make memory executable" in refusal(setup, tmp_path)


@posix_only
@pytest.mark.parametrize("room", [0, 100])
def test_a_first_compile_on_a_full_disk_is_told_so(room, tmp_path):
    (tmp_path / "tiny.py").write_text(TINY)
    setup = f"""
import resource, sys
from treebuilder.search.native.compiling import Compilation
sys.path.append({str(tmp_path)!r})
Compilation.__init__.__defaults__ = ("tiny",)
resource.setrlimit(resource.RLIMIT_FSIZE, ({room}, {room}))
"""
    assert "cannot compile the search" in refusal(setup, tmp_path)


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
    monkeypatch.setattr(llvm, "load", lambda code: len)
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
    (tmp_path / "tiny.py").write_text(TINY)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    assert llvm.load(Compilation("tiny").run())("tiny.twice")
