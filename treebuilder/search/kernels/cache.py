"""Compiled kernels on disk, one file each, named after everything that went into it.

numba's own cache notices edits only to an entry's own file, fails on a full disk or a damaged
file, and keeps an index in which two runs at once can give different kernels the same number.
"""

import hashlib
import inspect
import logging
import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
from numba.core import caching, compiler, serialize
from numba.misc.appdirs import user_cache_dir

from treebuilder.errors import InputError
from treebuilder.files import write_bytes

_HERE = Path(__file__).parent
_SOURCES = b"".join(path.read_bytes() for path in sorted(_HERE.glob("*.py")))
_FINGERPRINT = f"treebuilder-{hashlib.sha256(_SOURCES).hexdigest()[:16]}"
_CHECKSUM_BYTES = 32


class KernelCache(caching.NullCache):  # type: ignore[misc]
    """One function's compiled versions. What cannot be read or written is compiled again."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._name = function.__name__
        self._source = hashlib.sha256(Path(inspect.getfile(function)).read_bytes()).hexdigest()

    def load_overload(self, signature: object, context: Any) -> Any:
        context.refresh()
        for path in self._paths(signature, context):
            with suppress(OSError):
                stored = path.read_bytes()
                checksum, code = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
                if checksum == hashlib.sha256(code).digest():
                    return compiler.CompileResult._rebuild(context, *pickle.loads(code))
        return None

    def save_overload(self, signature: object, compiled: Any) -> None:
        if compiled.library.has_dynamic_globals:
            return  # It holds addresses that mean nothing to another process.
        code = serialize.dumps(compiled._reduce())
        for path in self._paths(signature, compiled.target_context):
            with suppress(OSError, InputError):
                path.parent.mkdir(parents=True, exist_ok=True)
                write_bytes(path, hashlib.sha256(code).digest() + code)
                return
        _warn_once()

    def _paths(self, signature: object, context: Any) -> list[Path]:
        tools = sys.version, numba.__version__, numba.config.BOUNDSCHECK
        key = self._source, str(signature), context.codegen().magic_tuple(), tools
        name = f"{self._name}-{hashlib.sha256(repr(key).encode()).hexdigest()[:32]}"
        return [folder / _FINGERPRINT / name for folder in _folders()]


def _folders() -> list[Path]:
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        return [Path(chosen)]
    own = Path(user_cache_dir("treebuilder", appauthor=False))
    return [_HERE / "__pycache__", *([own] if own.is_absolute() else [])]  # Else there is no home.


@cache
def _warn_once() -> None:
    logging.getLogger("treebuilder").warning(
        "Warning: cannot keep the compiled search in %s, so the next run will compile it again. "
        "Set NUMBA_CACHE_DIR to a writable folder with free space.",
        " or ".join(map(str, _folders())),
    )
