"""How Python hands a value to compiled code: as 64-bit words, laid out by its annotation.

int, bool, float    one word
an array            its address, the bytes in an item, and its shape
a NamedTuple        its fields, one after another
a Record            the address of its fields' words
"""

import struct
from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property
from typing import Any, NamedTuple

import numpy as np

Packer = Callable[[Any], Sequence[Any]]

WIDTHS = np.dtype(np.uint8), np.dtype(np.uint16)


class Array(NamedTuple):
    """Annotates a contiguous array. With no dtype, its items may have any of the WIDTHS."""

    dtype: Any
    ndim: int = 1


class Record:
    """The base of frozen dataclasses that kernels take by reference, however many fields."""

    @cached_property
    def _words(self) -> Any:
        kinds = fields(type(self))
        packed = packer(kinds.values())([getattr(self, name) for name in kinds])
        return np.frombuffer(packed, np.int64).copy()

    @cached_property
    def _address(self) -> tuple[int]:
        return (self._words.ctypes.data,)


def fields(kind: Any) -> dict[str, Any]:
    """Return the annotations of a NamedTuple or a Record."""
    return dict(kind.__annotations__)


def detail(kind: Any) -> Any:
    """Return what `Annotated` adds to a type, if anything."""
    return getattr(kind, "__metadata__", [None])[-1]


def is_record(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Record)


def is_named_tuple(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, tuple)


@cache
def format_of(kind: Any) -> str:
    """Return a `struct` code for each of a value's words."""
    if array := detail(kind):
        return "q" * int(2 + array.ndim)
    if is_named_tuple(kind):
        return "".join(map(format_of, fields(kind).values()))
    return "d" if kind is float else "q"


def packer(kinds: Iterable[Any]) -> Callable[[Iterable[Any]], bytes]:
    """Return a function that lays out values of these kinds, one after another."""
    kinds = tuple(kinds)
    pack, words = struct.Struct("".join(map(format_of, kinds))).pack, _words_of_all(kinds)
    return lambda values: pack(*words(values))


def _words_of_all(kinds: Iterable[Any]) -> Packer:
    parts = [_words_of(kind) for kind in kinds]

    def words(values: Iterable[Any]) -> list[Any]:
        found: list[Any] = []
        for part, value in zip(parts, values, strict=True):
            found += part(value)
        return found

    return words


@cache
def _words_of(kind: Any) -> Packer:
    if array := detail(kind):
        return _words_of_array(array)
    if is_named_tuple(kind):
        return _words_of_all(fields(kind).values())
    if is_record(kind):
        return _address_of(kind)
    return lambda number: (number,)


def _words_of_array(wanted: Array) -> Packer:
    dtypes = WIDTHS if wanted.dtype is None else (np.dtype(wanted.dtype),)

    def words(array: Any) -> tuple[int, ...]:
        if array.dtype not in dtypes or array.ndim != wanted.ndim or not array.flags.c_contiguous:
            raise TypeError(f"a kernel takes a contiguous {wanted}, not {array!r}")
        return array.ctypes.data, array.itemsize, *array.shape

    return words


def _address_of(kind: type[Record]) -> Packer:
    def words(record: Record) -> tuple[int]:
        if not isinstance(record, kind):
            raise TypeError(f"a kernel takes a {kind.__name__}, not a {type(record).__name__}")
        return record._address

    return words
