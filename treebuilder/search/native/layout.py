"""How Python hands a value to compiled code: as 64-bit words, laid out by its annotation.

int, bool, float    one word
an array            its address, the bytes in an item, and its shape
a NamedTuple        its fields, one after another
a Record            the address of its fields' words
"""

import ctypes
import struct
from array import array
from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property
from typing import Any, NamedTuple, Self, dataclass_transform

Packer = Callable[[Any], Sequence[Any]]

WIDTHS = "B", "H"
# NumPy calls an integer a long wherever that has its size.
_AS_LONG = {"q": "l", "Q": "L"} if struct.calcsize("l") == 8 else {"i": "l", "I": "L"}
_start_of = (ctypes.c_char * 0).from_buffer  # It refuses what is not contiguous, or only readable.


class Array(NamedTuple):
    """Annotates a contiguous array.

    item: a `struct` code or a ctypes structure; None for any of the WIDTHS.
    """

    item: Any
    ndim: int = 1


@dataclass_transform(kw_only_default=True, frozen_default=True)
class Record:
    """The base of classes that kernels take by reference, however many fields they annotate."""

    def __init__(self, **values: Any) -> None:
        if odd := values.keys() ^ fields(type(self)).keys():
            raise TypeError(f"{type(self).__name__} has fields missing or unknown: {sorted(odd)}")
        vars(self).update(values)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("kernels would not see the change: use replace")

    def replace(self, **values: Any) -> Self:
        """Return a record with these fields changed."""
        return type(self)(**{name: getattr(self, name) for name in fields(type(self))} | values)

    @cached_property
    def _words(self) -> "array[int]":
        kinds = fields(type(self))
        return array("q", packer(kinds.values())([getattr(self, name) for name in kinds]))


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
    if wanted := detail(kind):
        return "q" * int(2 + wanted.ndim)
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
    if wanted := detail(kind):
        return _words_of_array(wanted)
    if is_named_tuple(kind):
        return _words_of_all(fields(kind).values())
    if is_record(kind):
        return _address_of(kind)
    return lambda number: (number,)


def _words_of_array(wanted: Array) -> Packer:
    if isinstance(item := wanted.item, type):
        item = memoryview(item()).format
    formats = WIDTHS if item is None else (item, _AS_LONG.get(item))

    def words(buffer: Any) -> tuple[int, ...]:
        view = memoryview(buffer)
        if view.format not in formats or view.ndim != wanted.ndim:
            raise TypeError(f"a kernel takes an {wanted}, not {Array(view.format, view.ndim)}")
        return ctypes.addressof(_start_of(view)), view.itemsize, *(view.shape or ())

    return words


def _address_of(kind: type[Record]) -> Packer:
    def words(record: Record) -> tuple[int]:
        if not isinstance(record, kind):
            raise TypeError(f"a kernel takes a {kind.__name__}, not a {type(record).__name__}")
        return record._words.buffer_info()[:1]

    return words
