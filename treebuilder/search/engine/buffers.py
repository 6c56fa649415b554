"""Arrays for the kernels. A code is an item's type, as `struct` and NumPy both spell it.

An exact search uses these in place of NumPy's, since importing NumPy would take an eighth of a
whole `build`. `numpy.asarray` views any of them without a copy.
"""

import math
import mmap
import struct
import sys
from array import array
from collections.abc import Iterable
from contextlib import suppress
from typing import Any


def listed(code: str, items: Iterable[int] = ()) -> Any:
    """Return a flat array of these items."""
    return array(code, items)


def zeros(code: str, *shape: int) -> Any:
    """Return a small array."""
    return shaped(bytearray(_size(code, shape)), code, *shape)


def paged_zeros(code: str, *shape: int, is_sparse: bool = False) -> Any:
    """Return an array on pages of its own: they take no memory until used, and none once freed.

    is_sparse: so little of it is used that huge pages would be a waste.
    """
    size = _size(code, shape)
    try:
        pages = mmap.mmap(-1, size + 64, access=mmap.ACCESS_COPY)  # A vector may pass the end.
    except OSError:
        raise MemoryError from None
    if sys.platform == "linux" and not is_sparse:
        with suppress(OSError):
            pages.madvise(mmap.MADV_HUGEPAGE)
    return shaped(memoryview(pages)[:size], code, *shape)


def shaped(buffer: Any, code: Any, *shape: int) -> Any:
    """View the same bytes as an array of this shape, or as a flat one."""
    view = memoryview(buffer).cast("B")
    return view.cast(code, shape) if shape else view.cast(code)


def _size(code: str, shape: tuple[int, ...]) -> int:
    return math.prod(shape) * struct.calcsize(code)
