"""How kernels are compiled and cached."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, cast

import numba
from numba.core import event

from treebuilder.running import HeldInterrupts
from treebuilder.search.kernels.cache import KernelCache

Function = TypeVar("Function", bound=Callable[..., Any])

# Kernels allocate nothing, so reference counting (_nrt) would only make threads fight over the
# counts of the arrays that they share.
_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """Compile a function into the kernels that call it: passing the state costs more than most."""
    compiled = numba.njit(function, no_cpython_wrapper=True, forceinline=True, **_OPTIONS)
    return cast(Function, compiled)


def routine(function: Function) -> Function:
    """Compile a large function that only kernels call, and keep one copy of it."""
    return cast(Function, numba.njit(function, no_cpython_wrapper=True, **_OPTIONS))


def pasted(function: Function) -> Function:
    """Paste a function into its callers before their types are inferred.

    numba can cache a function that calls itself, but crashes on loading two that call each other.
    Pasting turns the second kind into the first. It also lets a function return a slice.
    """
    return cast(Function, numba.njit(function, inline="always", **_OPTIONS))


def entry(function: Function) -> Function:
    """Compile a function that Python calls, and keep it on disk with all that it calls."""
    compiled = numba.njit(function, **_OPTIONS)
    compiled._cache = KernelCache(function)
    return cast(Function, compiled)


def direct(function: Function) -> Function:
    """Return an entry for callers whose argument types never change after the first call.

    It skips numba's choice among compiled versions, which takes longer than most calls do.
    """
    dispatcher: Any = function
    compiled = None

    def call(*arguments: Any) -> Any:
        nonlocal compiled
        if compiled is None:
            compiled = dispatcher.compile(tuple(map(numba.typeof, arguments)))
        return compiled(*arguments)

    return cast(Function, call)


@contextmanager
def on_compiling(notify: Callable[[], None]) -> Iterator[None]:
    """Call `notify` whenever something has to be compiled, rather than loaded from the cache.

    Ctrl-C is taken between functions: inside LLVM's callbacks it would be lost, or do damage.
    """

    class Listener(event.Listener):  # type: ignore[misc]
        def on_start(self, _: object) -> None:
            notify()
            interrupts.raise_if_pressed()

        def on_end(self, _: object) -> None:
            interrupts.raise_if_pressed()

    with HeldInterrupts() as interrupts, event.install_listener("numba:compile", Listener()):
        yield
    interrupts.raise_if_pressed()
