"""The compiled kernels in this process: loaded once, and compiled first if need be."""

import threading
from collections.abc import Callable

from treebuilder.search.native import cache, llvm

# Told, at most once, that there is compiling to wait for, with a gauge of it from 0 to 1.
Notify = Callable[[Callable[[], float]], None]

_loading = threading.Lock()
_address_of: Callable[[str], int] | None = None
_was_compiled = False


def load(notify: Notify = lambda _: None) -> bool:
    """Make the kernels ready, so that no clock counts it. Return whether that meant compiling.

    It did too for a thread that only waited while another compiled.
    """
    global _address_of, _was_compiled
    if _address_of is not None:
        return False
    with _loading:
        if _address_of is None:
            llvm.check_execution()
            kept = cache.Cache(cache.key(), cache.folders)
            code = kept.read()
            _was_compiled = code is None
            _address_of = llvm.load(code or _compiled(kept, notify))
    return _was_compiled


def address_of(name: str) -> int:
    """Return where an entry's machine code starts."""
    load()
    assert _address_of is not None
    return _address_of(name)


def _compiled(kept: cache.Cache, notify: Notify) -> bytes:
    from treebuilder.search.native.compiling import Compilation

    compilation = Compilation()
    notify(compilation.fraction_done)
    return kept.fill(compilation.run)
