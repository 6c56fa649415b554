"""The compiled kernels on disk: one file, named after everything that went into it."""

import hashlib
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, suppress
from importlib.util import find_spec
from itertools import chain
from pathlib import Path

from treebuilder.errors import InputError
from treebuilder.search.native import loader

_HERE = Path(__file__).parent
_KERNELS = _HERE.with_name("kernels")
_CHECKSUM_BYTES = 32
SHIPPED = _HERE / "shipped"  # Where a wheel holds the code of the machine that built it.


def checks_bounds() -> bool:
    """Is a build that checks every index asked for?"""
    return os.environ.get("NUMBA_BOUNDSCHECK", "0") not in ("", "0")


def key() -> str:
    """Name the code that these sources and this compiler make for this processor."""
    sources = sorted([*_KERNELS.glob("*.py"), *_HERE.glob("*.py"), *_HERE.glob("compiler/*.py")])
    digest = hashlib.sha256(f"{loader.processor()} {checks_bounds()}".encode())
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


class Cache:
    """The code with one key. What cannot be read or written is compiled again.

    shipped: a folder to read before the others, and never to write in.
    """

    def __init__(
        self, key: str, folders: Callable[[], Iterable[Path]], shipped: Path = SHIPPED
    ) -> None:
        self._key, self._folders, self._shipped = key, folders, shipped

    def read(self) -> bytes | None:
        """Return the code, if any folder holds it undamaged."""
        for folder in chain([self._shipped], self._folders()):
            with suppress(OSError):
                stored = (folder / self._key).read_bytes()
                code = stored[_CHECKSUM_BYTES:]
                if stored == sealed(code):
                    return code
        return None

    def fill(self, compile_code: Callable[[], bytes]) -> bytes:
        """Compile and keep the code, or wait for another process that is doing so."""
        from filelock import FileLock

        with ExitStack() as held:
            for folder in self._folders():
                with suppress(OSError, NotImplementedError):  # Some file systems have no locks.
                    folder.mkdir(parents=True, exist_ok=True)
                    held.enter_context(FileLock(folder / f"{self._key}.lock"))
                    break
            if (code := self.read()) is None:
                code = compile_code()
                self._write(code)
            return code

    def _write(self, code: bytes) -> None:
        import logging

        from treebuilder.files import write_bytes

        for folder in self._folders():
            with suppress(OSError, InputError):
                folder.mkdir(parents=True, exist_ok=True)
                write_bytes(folder / self._key, sealed(code))
                return
        logging.getLogger("treebuilder").warning(
            "Warning: cannot keep the compiled search in %s, so the next run will compile it "
            "again. Set NUMBA_CACHE_DIR to a writable folder with free space.",
            " or ".join(map(str, self._folders())),
        )
