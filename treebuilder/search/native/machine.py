"""Machine operations that numba does not offer: vectors, bit counts and atomic access.

The bodies here are never run: they say what each means. The compiler puts its own instructions in
their place, which become AVX-512, AVX2 or NEON as the processor allows, and check no bounds.

A vector holds 64 consecutive array items, one lane for each guess, or eight 64-bit masks.
"""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import numpy as np

Vector = Any


def _lanes(array: Any) -> int:
    return 8 if array.itemsize == 8 else 64


def load(array: Any, index: int) -> Vector:
    """Return the vector that starts at `array[index]`."""
    return array[index : index + _lanes(array)].copy()


def prefetch(array: Any, index: int) -> None:
    """Start to bring `array[index]` into the cache. It may lie past the end."""


def store(array: Any, index: int, vector: Vector) -> None:
    """Write a vector from `array[index]` on."""
    array[index : index + len(vector)] = vector


def splat(array: Any, number: int) -> Vector:
    """Return a vector of the array's item type with `number` in every lane."""
    return np.full(_lanes(array), number, array.dtype)


def lanes_above(vector: Vector, number: int) -> int:
    """Return a mask with a bit for each lane above `number`. Both count as unsigned lanes."""
    lanes, number = vector.view(f"u{vector.itemsize}"), number % 256**vector.itemsize
    return sum(1 << lane for lane, item in enumerate(lanes) if item > number)


def add(left: Vector, right: Vector) -> Vector:
    return left + right


def add_where_zero(total: Vector, test: Vector, amount: Vector) -> Vector:
    """Add the amount in the lanes where `test` is 0, stopping at the most that a lane holds."""
    return total + np.minimum(amount * (test == 0), ~total)


def both(left: Vector, right: Vector) -> Vector:
    return left & right


def xor(left: Vector, right: Vector) -> Vector:
    return left ^ right


def least(left: Vector, right: Vector) -> Vector:
    return np.minimum(left, right)


def most(left: Vector, right: Vector) -> Vector:
    return np.maximum(left, right)


def equal(left: Vector, right: Vector) -> Vector:
    """Return 1 in the lanes that are equal, and 0 elsewhere."""
    return (left == right).astype(left.dtype)


def greater(left: Vector, right: Vector) -> Vector:
    """Return 1 in the lanes where `left` is greater, and 0 elsewhere."""
    return (left > right).astype(left.dtype)


def widened(vector: Vector) -> Vector:
    """Return the vector with 16 bits a lane."""
    return vector.astype(np.uint16)


def high_bytes(vector: Vector) -> Vector:
    """Return each lane of 16 bits without its lower eight."""
    return vector >> 8


def lowest_bit(mask: int) -> int:
    """Return the place of the lowest bit that is set."""
    return count_bits(~mask & (mask - 1))


def count_bits(mask: int) -> int:
    """Return how many bits are set."""
    return (int(mask) % 2**64).bit_count()


def count_distinct(array: Any, count: int) -> int:
    """Return how many different items are among the first `count`, a multiple of eight.

    All must be below 256.
    """
    return len(set(array[:count]))


def read_shared(array: Any, index: int) -> int:
    """Read, whole and afresh, an int64 that another thread may be writing."""
    return int(array[index])


def write_shared(array: Any, index: int, number: int) -> None:
    """Write, whole, an int64 that another thread may be reading."""
    array[index] = number


def lower_shared(array: Any, index: int, number: int) -> int:
    """Set an int64 to `number` if that is less, in one indivisible step. Return the old value."""
    old = read_shared(array, index)
    array[index] = min(old, number)
    return old
