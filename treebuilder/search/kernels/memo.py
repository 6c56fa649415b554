"""A table of fixed size that remembers bounds, shared by all threads without locks.

An entry is two int64s: `check ^ data`, then `data`. If two threads write at once and a reader
gets one half of each, the halves do not give back the key's check, and the entry is a miss.

    data = min(size, 511) << 54 | bound << 17 | exact << 16 | guess

A key picks a cache line of four entries with one half and is recognised by its other 64 bits,
so a look-up mistakes one position for another with probability at most 4 / 2**64.
"""

from treebuilder.search.kernels.arrays import Longs
from treebuilder.search.kernels.state import NO_WORD, Key, Known
from treebuilder.search.native.calls import kernel
from treebuilder.search.native.machine import prefetch, read_shared, write_shared

_ODD = 0x5851F42D4C957F2D
LINE = 8  # int64s in a set of four entries. The memo's length is this times a power of two.


@kernel
def mix(key: Key, bits: Longs) -> Key:
    """Add two random int64s to a hash."""
    return Key(key.slot ^ bits[0], key.check ^ bits[1])


@kernel
def chain(earlier: Key, later: Key) -> Key:
    """Join two hashes so that, unlike with `mix`, what they have in common does not cancel."""
    slot, check = (earlier.slot + 1) * _ODD, (earlier.check + 1) * _ODD
    return Key(later.slot ^ slot ^ check >> 32, later.check ^ check ^ slot >> 29)


@kernel
def expect(memo: Longs, key: Key) -> None:
    """Start to fetch a key's entries, so that several look-ups can wait at once."""
    prefetch(memo, key.slot & (len(memo) - LINE))


@kernel
def recall(memo: Longs, key: Key) -> Known:
    """Return what is stored, or a bound of 0 with NO_WORD."""
    line = key.slot & (len(memo) - LINE)
    for place in range(line, line + LINE, 2):
        data = read_shared(memo, place + 1)
        if read_shared(memo, place) ^ data == key.check:
            return Known(data >> 17 & (1 << 37) - 1, data >> 16 & 1 == 1, data & 0xFFFF)
    return Known(0, False, NO_WORD)


@kernel
def remember(memo: Longs, key: Key, size: int, known: Known) -> None:
    """Store a result for `size` candidates, over its own entry or else the smallest position's."""
    line = key.slot & (len(memo) - LINE)
    data = min(size, 511) << 54 | known.bound << 17 | known.exact << 16 | known.guess
    victim = line
    for place in range(line, line + LINE, 2):
        old = read_shared(memo, place + 1)
        if read_shared(memo, place) ^ old == key.check:
            if old >> 16 > data >> 16:
                return  # Another thread has learned more.
            victim = place
            break
        if old < read_shared(memo, victim + 1):
            victim = place
    write_shared(memo, victim, key.check ^ data)
    write_shared(memo, victim + 1, data)
