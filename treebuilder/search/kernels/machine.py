"""Machine operations that numba does not offer: vectors, bit counts and atomic access.

They are written in portable LLVM IR, which becomes AVX-512, AVX2 or NEON as the processor allows.
A vector holds 64 consecutive array items, one lane for each guess, or eight 64-bit masks.
Nothing here checks bounds.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

_intrinsic: Callable[[Callable[..., Any]], Callable[..., Any]] = intrinsic
_I32, _I64 = ir.IntType(32), ir.IntType(64)


class _Vector(types.Type):  # type: ignore[misc]
    def __init__(self, item: Any) -> None:
        self.item = item
        self.ir_type = ir.VectorType(ir.IntType(item.bitwidth), 8 if item.bitwidth == 64 else 64)
        super().__init__(f"Vector({item})")


register_model(_Vector)(lambda manager, kind: models.PrimitiveModel(manager, kind, kind.ir_type))


def _address(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """Point at `array[index]`, the first two arguments. The array is flat and contiguous."""
    return builder.gep(
        context.make_array(signature.args[0])(context, builder, args[0]).data, [args[1]]
    )


def _splat(builder: Any, vector: Any, number: Any) -> Any:
    item = number if vector.element == _I64 else builder.trunc(number, vector.element)
    first = builder.insert_element(vector(None), item, _I64(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), vector.count)(None))


@_intrinsic
def load(_: Any, array: Any, index: Any) -> Any:
    """Return the vector that starts at `array[index]`."""
    vector = _Vector(array.dtype)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        address = _address(context, builder, signature, args)
        pointer = builder.bitcast(address, vector.ir_type.as_pointer())
        return builder.load(pointer, align=1)

    return vector(array, types.int64), emit


@_intrinsic
def prefetch(_: Any, array: Any, index: Any) -> Any:
    """Start to bring `array[index]` into the cache. It may lie past the end."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        address = builder.bitcast(_address(context, builder, signature, args), cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, _I32, _I32, _I32])
        fetch = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(fetch, [address, _I32(0), _I32(3), _I32(1)])  # To read, keep, as data.

    return types.none(array, types.int64), emit


@_intrinsic
def store(_: Any, array: Any, index: Any, vector: Any) -> Any:
    """Write a vector from `array[index]` on."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        address = _address(context, builder, signature, args)
        builder.store(args[2], builder.bitcast(address, vector.ir_type.as_pointer()), align=1)

    return types.none(array, types.int64, vector), emit


@_intrinsic
def splat(_: Any, array: Any, number: Any) -> Any:
    """Return a vector of the array's item type with `number` in every lane."""
    vector = _Vector(array.dtype)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _splat(builder, vector.ir_type, args[1])

    return vector(array, types.int64), emit


@_intrinsic
def lanes_above(_: Any, vector: Any, number: Any) -> Any:
    """Return a mask with a bit set for each lane above `number`, which must fit in a lane."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        flags = builder.icmp_unsigned(">", args[0], _splat(builder, vector.ir_type, args[1]))
        mask = builder.bitcast(flags, ir.IntType(vector.ir_type.count))
        return mask if mask.type == _I64 else builder.zext(mask, _I64)

    return types.int64(vector, types.int64), emit


def _lanewise(operation: Callable[[Any, Any, Any], Any]) -> Callable[..., Any]:
    def apply(_: Any, left: Any, right: Any) -> Any:
        return left(left, right), lambda _, builder, __, args: operation(builder, *args)

    return _intrinsic(apply)


add = _lanewise(lambda ir, a, b: ir.add(a, b))
both = _lanewise(lambda ir, a, b: ir.and_(a, b))
xor = _lanewise(lambda ir, a, b: ir.xor(a, b))
least = _lanewise(lambda ir, a, b: ir.select(ir.icmp_unsigned("<", a, b), a, b))
# These two give 1 in the lanes where they hold, and 0 elsewhere.
equal = _lanewise(lambda ir, a, b: ir.zext(ir.icmp_unsigned("==", a, b), a.type))
greater = _lanewise(lambda ir, a, b: ir.zext(ir.icmp_unsigned(">", a, b), a.type))


@_intrinsic
def widened(_: Any, vector: Any) -> Any:
    """Return the vector with 16 bits a lane."""
    wide = _Vector(types.uint16)
    return wide(vector), lambda _, ir, __, args: ir.zext(args[0], wide.ir_type)


@_intrinsic
def unsigned(_: Any, index: Any) -> Any:
    """Promise that an index is not negative, which saves the test for counting from the end."""
    return types.uint64(types.int64), lambda _, __, ___, args: args[0]


@_intrinsic
def lowest_bit(_: Any, mask: Any) -> Any:
    """Return the place of the lowest bit that is set."""
    return types.int64(types.int64), lambda _, ir, __, args: ir.cttz(args[0], cgutils.true_bit)


@_intrinsic
def count_bits(_: Any, mask: Any) -> Any:
    """Return how many bits are set."""
    return types.int64(types.int64), lambda _, ir, __, args: ir.ctpop(args[0])


@_intrinsic
def read_shared(_: Any, array: Any, index: Any) -> Any:
    """Read, whole and afresh, an int64 that another thread may be writing."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load_atomic(_address(context, builder, signature, args), "monotonic", 8)

    return types.int64(array, types.int64), emit


@_intrinsic
def write_shared(_: Any, array: Any, index: Any, number: Any) -> Any:
    """Write, whole, an int64 that another thread may be reading."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store_atomic(args[2], _address(context, builder, signature, args), "monotonic", 8)

    return types.none(array, types.int64, types.int64), emit


@_intrinsic
def lower_shared(_: Any, array: Any, index: Any, number: Any) -> Any:
    """Set an int64 to `number` if that is less, in one indivisible step. Return the old value."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        address = _address(context, builder, signature, args)
        return builder.atomic_rmw("min", address, args[2], "monotonic")

    return types.int64(array, types.int64, types.int64), emit
