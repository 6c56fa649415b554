"""The compiled kernels on disk: one file, named after everything that went into it."""

import hashlib
import os
import stat
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, suppress
from importlib.util import find_spec
from pathlib import Path

from treebuilder.search.native import llvm

_HERE = Path(__file__).parent
_KERNELS = _HERE.with_name("kernels")
_CHECKSUM_BYTES = 32
_USER = None if sys.platform == "win32" else os.geteuid()
SHIPPED = _HERE / "shipped"  # Where a wheel holds the code of the machine that built it.


def checks_bounds() -> bool:
    """Is a build that checks every index asked for?"""
    return os.environ.get("NUMBA_BOUNDSCHECK", "0") not in ("", "0")


def key() -> str:
    """Name the code that these sources and this compiler make for this processor."""
    sources = sorted([*_KERNELS.glob("*.py"), *_HERE.glob("*.py"), *_HERE.glob("compiler/*.py")])
    digest = hashlib.sha256(f"{llvm.processor()} {checks_bounds()}".encode())
    for path in *sources, _version_file("numba"), _version_file("llvmlite"):
        digest.update(path.read_bytes())
    return f"treebuilder-{digest.hexdigest()[:32]}"


def _version_file(package: str) -> Path:
    """Find where a package states its version. Importing it, or its metadata, takes too long."""
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(f"No module named {package!r}", name=package)
    return Path(spec.origin).with_name("_version.py")


def folders() -> Iterator[Path]:
    """Yield the places for the code, the preferred one first."""
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(chosen)
        return
    yield _KERNELS / "__pycache__"
    from platformdirs import user_cache_path

    own = user_cache_path("treebuilder", appauthor=False)
    if own.is_absolute():  # Else there is no home.
        yield own


def sealed(code: bytes) -> bytes:
    """Return the code as it is stored: behind its checksum."""
    return hashlib.sha256(code).digest() + code


def _is_safe(status: os.stat_result) -> bool:
    """Can only this user, or root, change the file or folder?"""
    if _USER is None:  # Windows' permissions do not show in a status.
        return True
    is_shared = status.st_mode & (stat.S_IWGRP | stat.S_IWOTH)
    return status.st_uid in (0, _USER) and not is_shared


def _safe_places(folders: Iterable[Path], *, make: bool = False) -> Iterator[Path]:
    """Yield each folder or, where others may write in it, this user's own folder inside."""
    for folder in folders:
        for place in folder, folder / f"treebuilder-user-{_USER}":
            try:
                if make:
                    place.mkdir(0o755, parents=True, exist_ok=True)
                if not _is_safe(place.stat()):
                    continue
            except OSError:
                break
            yield place
            break


def _unsealed(stored: bytes) -> bytes | None:
    code = stored[_CHECKSUM_BYTES:]
    return code if stored == sealed(code) else None


class Cache:
    """The code with one key. What cannot be read, trusted or written is compiled again.

    shipped: a folder to read before the others, and never to write in. It is trusted as the
        sources beside it are, whoever installed them.
    """

    def __init__(
        self, key: str, folders: Callable[[], Iterable[Path]], shipped: Path = SHIPPED
    ) -> None:
        self._key, self._folders, self._shipped = key, folders, shipped

    def read(self) -> bytes | None:
        """Return the code, if any folder holds it undamaged and out of other users' reach."""
        with suppress(OSError):
            if code := _unsealed((self._shipped / self._key).read_bytes()):
                return code
        for place in _safe_places(self._folders()):
            with suppress(OSError), (place / self._key).open("rb") as file:
                if _is_safe(os.fstat(file.fileno())) and (code := _unsealed(file.read())):
                    return code
        return None

    def fill(self, compile_code: Callable[[], bytes]) -> bytes:
        """Compile and keep the code, or wait for another process that is doing so."""
        from filelock import FileLock

        with ExitStack() as held:
            for place in _safe_places(self._folders(), make=True):
                with suppress(OSError, NotImplementedError):  # Some file systems have no locks.
                    held.enter_context(FileLock(place / f"{self._key}.lock"))
                    break
            if (code := self.read()) is None:
                code = compile_code()
                self._write(code)
            return code

    def _write(self, code: bytes) -> None:
        import logging

        for place in _safe_places(self._folders(), make=True):
            # Nobody else can open the draft in there, whatever the umask.
            with suppress(OSError), tempfile.TemporaryDirectory(dir=place) as private:
                draft = Path(private, self._key)
                draft.write_bytes(sealed(code))
                draft.chmod(0o644)
                os.replace(draft, place / self._key)
                return
        logging.getLogger("treebuilder").warning(
            "Warning: cannot keep the compiled search in %s, so the next run will compile it "
            "again. Set NUMBA_CACHE_DIR to a folder of your own with free space.",
            " or ".join(map(str, self._folders())),
        )
