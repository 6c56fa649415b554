"""The kinds of compiled function. Each is compiled for the types in its annotations."""

import ctypes
from collections.abc import Callable
from functools import cache, wraps
from typing import Any, Literal, TypeVar, cast

from treebuilder.search.native import layout, library

Function = TypeVar("Function", bound=Callable[..., Any])

# Filled as the kernels' modules are imported. Only the compiler reads it.
DECLARED: dict[Callable[..., Any], Literal["kernel", "routine", "scalar", "entry"]] = {}

_RESULTS: dict[Any, Any] = {None: ctypes.c_int64, int: ctypes.c_int64, float: ctypes.c_double}
# Takes places for the result and an exception, and the arguments' words. It releases the GIL.
_ENTRY = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_char_p)
_UNREAD = ctypes.byref(ctypes.c_void_p())


def kernel(function: Function) -> Function:
    """Compile a function into each of the compiled functions that call it."""
    DECLARED[function] = "kernel"
    return function


def routine(function: Function) -> Function:
    """Compile one copy of a function that is large or recursive."""
    DECLARED[function] = "routine"
    return function


def scalar_routine(function: Function) -> Function:
    """Compile a routine whose loops are so short that LLVM would slow them by making vectors."""
    DECLARED[function] = "scalar"
    return function


def entry(function: Function) -> Function:
    """Compile a function that only Python calls. It returns an int, a float or nothing."""
    DECLARED[function] = "entry"
    kinds = dict(function.__annotations__)
    returns = kinds.pop("return")
    result_type = _RESULTS[returns]

    @cache
    def prepared() -> tuple[Any, Any]:
        return _ENTRY(library.address_of(symbol(function))), layout.packer(kinds.values())

    @wraps(function)
    def call(*arguments: Any) -> Any:
        compiled, pack = prepared()
        result = result_type()
        if compiled(ctypes.byref(result), _UNREAD, pack(arguments)):
            # Nothing else raises, and this only with NUMBA_BOUNDSCHECK.
            raise IndexError(f"an index is out of bounds in {symbol(function)}, or what it calls")
        return result.value if returns else None

    return cast(Function, call)


def symbol(function: Callable[..., Any]) -> str:
    """Return a function's name in the machine code."""
    return f"{function.__module__.rpartition('.')[2]}.{function.__name__}"
