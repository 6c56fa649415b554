"""Putting machine code into this process's memory.

Loading LLVM takes as long as a short search. On x86-64 Linux, where an object file needs no more
than a few addresses filled in, this module does without it.
"""

import ctypes
import mmap
import struct
import sys
from collections.abc import Callable
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

# As the System V ABI defines ELF files.
_HEADER = struct.Struct("<6s12xH20xQ12xH2x")  # Identity, machine, sections' offset and count.
_SECTION = struct.Struct("<4xIQ8xQQIIQ8x")
_SYMBOL = struct.Struct("<I2xHQ8x")  # Name, section, offset in that.
_RELOCATION = struct.Struct("<QIIq")  # Offset, kind, symbol, addend.
_X86_64 = b"\x7fELF\x02\x01", 62
_SYMBOLS, _RELOCATIONS = 2, 4  # Kinds of section.
_WRITABLE = 1
_WHOLE_ADDRESS = 1  # R_X86_64_64

_IDENTITY = ("vendor_id", "cpu family", "model", "flags")  # In /proc/cpuinfo, on x86.


class _Section(NamedTuple):
    kind: int
    flags: int
    start: int
    size: int
    link: int  # For symbols, the section with their names.
    target: int  # For relocations, the section that they change.
    alignment: int


class _Unusual(Exception):
    """The object file needs a full loader."""


def processor() -> str:
    """Describe this machine well enough that code made for one like it runs here."""
    with suppress(OSError, KeyError), open("/proc/cpuinfo", errors="replace") as lines:
        first_core = (line.partition(":") for line in takewhile(str.strip, lines))
        facts = {name.strip(): value.strip() for name, _, value in first_core}
        return " ".join([sys.platform, str(sys.maxsize), *(facts[name] for name in _IDENTITY)])
    from treebuilder.search.native import llvm

    return llvm.processor()


def load(code: bytes) -> Callable[[str], int]:
    """Load an object file for good, and return what finds a function in it by name."""
    with suppress(_Unusual, OSError):
        return _Image(code).address_of
    from treebuilder.search.native import llvm

    return llvm.load(code)


class _Image:
    """An x86-64 ELF file in memory, where each section runs at its place in the file."""

    def __init__(self, code: bytes) -> None:
        identity, machine, start, count = _HEADER.unpack_from(code)
        if sys.platform != "linux" or (identity, machine) != _X86_64:
            raise _Unusual
        headers = _SECTION.iter_unpack(code[start : start + count * _SECTION.size])
        self._code, self._sections = code, list(map(_Section._make, headers))
        if any(it.flags & _WRITABLE or it.start % (it.alignment or 1) for it in self._sections):
            raise _Unusual
        self._memory = mmap.mmap(-1, len(code), mmap.MAP_PRIVATE)
        self._memory[:] = code
        self._base = ctypes.addressof(ctypes.c_char.from_buffer(self._memory))
        self._libc = ctypes.CDLL(None)
        symbols = self._symbols()
        self._relocate([address for _, address in symbols])
        self._addresses = dict(symbols)
        extent = ctypes.c_void_p(self._base), ctypes.c_size_t(len(code))
        if self._libc.mprotect(*extent, mmap.PROT_READ | mmap.PROT_EXEC):
            raise _Unusual

    def address_of(self, name: str) -> int:
        return self._addresses[name]

    def _symbols(self) -> list[tuple[str, int]]:
        """Return names and addresses. One that is in no section, such as memset, is libc's."""
        [table] = [section for section in self._sections if section.kind == _SYMBOLS]
        names, symbols = self._contents(self._sections[table.link]), []
        for start, section, address in _SYMBOL.iter_unpack(self._contents(table)):
            name = names[start : names.index(0, start)].decode()
            if 0 < section < len(self._sections):
                address += self._base + self._sections[section].start
            elif name and not section:
                if not hasattr(self._libc, name):
                    raise _Unusual
                address = ctypes.cast(self._libc[name], ctypes.c_void_p).value
            symbols.append((name, address))
        return symbols

    def _relocate(self, addresses: list[int]) -> None:
        for section in self._sections:
            if section.kind == _RELOCATIONS:
                start = self._sections[section.target].start
                for at, kind, symbol, addend in _RELOCATION.iter_unpack(self._contents(section)):
                    if kind != _WHOLE_ADDRESS:
                        raise _Unusual
                    struct.pack_into("<Q", self._memory, start + at, addresses[symbol] + addend)

    def _contents(self, section: _Section) -> bytes:
        return self._code[section.start : section.start + section.size]
