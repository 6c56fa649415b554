"""The operations of `machine` in LLVM IR."""

from collections.abc import Callable
from functools import reduce
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import models, register_model

from treebuilder.search.native import llvm, machine
from treebuilder.search.native.compiler.kinds import provide

_DEFINITIONS: dict[Any, Callable[..., Any]] = {}
_I32, _I64 = ir.IntType(32), ir.IntType(64)


def provide_all() -> None:
    """Let kernels call the operations."""
    for function, define in _DEFINITIONS.items():
        provide(function, define)


def _defines(function: Any) -> Callable[[Callable[..., Any]], Any]:
    """Mark what returns a call's signature and emitter, given its arguments' types."""
    return lambda define: _DEFINITIONS.setdefault(function, define)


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


def _filled(builder: Any, vector: Any, number: Any) -> Any:
    item = number if vector.element == _I64 else builder.trunc(number, vector.element)
    first = builder.insert_element(vector(None), item, _I64(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), vector.count)(None))


@_defines(machine.load)
def _load(array: Any, index: Any) -> Any:
    vector = _Vector(array.dtype)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        address = _address(context, builder, signature, args)
        pointer = builder.bitcast(address, vector.ir_type.as_pointer())
        return builder.load(pointer, align=1)

    return vector(array, types.int64), emit


@_defines(machine.prefetch)
def _prefetch(array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        address = builder.bitcast(_address(context, builder, signature, args), cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, _I32, _I32, _I32])
        fetch = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(fetch, [address, _I32(0), _I32(3), _I32(1)])  # To read, keep, as data.

    return types.none(array, types.int64), emit


@_defines(machine.store)
def _store(array: Any, index: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        address = _address(context, builder, signature, args)
        builder.store(args[2], builder.bitcast(address, vector.ir_type.as_pointer()), align=1)

    return types.none(array, types.int64, vector), emit


@_defines(machine.splat)
def _splat(array: Any, number: Any) -> Any:
    vector = _Vector(array.dtype)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _filled(builder, vector.ir_type, args[1])

    return vector(array, types.int64), emit


@_defines(machine.lanes_above)
def _lanes_above(vector: Any, number: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        flags = builder.icmp_unsigned(">", args[0], _filled(builder, vector.ir_type, args[1]))
        mask = builder.bitcast(flags, ir.IntType(vector.ir_type.count))
        return mask if mask.type == _I64 else builder.zext(mask, _I64)

    return types.int64(vector, types.int64), emit


def _lanewise(function: Any, operation: Callable[[Any, Any, Any], Any]) -> None:
    @_defines(function)
    def define(left: Any, right: Any) -> Any:
        return left(left, right), lambda _, builder, __, args: operation(builder, *args)


_lanewise(machine.add, lambda ir, a, b: ir.add(a, b))
_lanewise(machine.both, lambda ir, a, b: ir.and_(a, b))
_lanewise(machine.xor, lambda ir, a, b: ir.xor(a, b))
_lanewise(machine.least, lambda ir, a, b: ir.select(ir.icmp_unsigned("<", a, b), a, b))
_lanewise(machine.most, lambda ir, a, b: ir.select(ir.icmp_unsigned(">", a, b), a, b))
_lanewise(machine.equal, lambda ir, a, b: ir.zext(ir.icmp_unsigned("==", a, b), a.type))
_lanewise(machine.greater, lambda ir, a, b: ir.zext(ir.icmp_unsigned(">", a, b), a.type))


@_defines(machine.add_where_zero)
def _add_where_zero(total: Any, test: Any, amount: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        kind, zero = total.ir_type, total.ir_type(None)
        name = f"llvm.uadd.sat.v{kind.count}i{kind.element.width}"
        add = cgutils.get_or_insert_function(
            builder.module, ir.FunctionType(kind, [kind] * 2), name
        )
        added = builder.select(builder.icmp_unsigned("==", args[1], zero), args[2], zero)
        return builder.call(add, [args[0], added])

    return total(total, total, total), emit


@_defines(machine.widened)
def _widened(vector: Any) -> Any:
    wide = _Vector(types.uint16)
    return wide(vector), lambda _, ir, __, args: ir.zext(args[0], wide.ir_type)


@_defines(machine.high_bytes)
def _high_bytes(vector: Any) -> Any:
    return vector(vector), lambda _, ir, __, args: ir.lshr(args[0], vector.ir_type(8))


@_defines(machine.lowest_bit)
def _lowest_bit(mask: Any) -> Any:
    return types.int64(types.int64), lambda _, ir, __, args: ir.cttz(args[0], cgutils.true_bit)


@_defines(machine.count_bits)
def _count_bits(mask: Any) -> Any:
    return types.int64(types.int64), lambda _, ir, __, args: ir.ctpop(args[0])


@_defines(machine.count_distinct)
def _count_distinct(array: Any, count: Any) -> Any:
    """A few lanes take turns at the items. Each item sets a bit in one of its lane's four words."""
    lanes = 8 if "+avx512f" in llvm.processor() else 4
    items, longs = (
        ir.VectorType(ir.IntType(array.dtype.bitwidth), lanes),
        ir.VectorType(_I64, lanes),
    )

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        words = [cgutils.alloca_once_value(builder, longs(None)) for _ in range(4)]
        with cgutils.for_range_slice(builder, _I64(0), args[1], _I64(8)) as (index, _):
            for offset in range(0, 8, lanes):
                start = builder.add(index, _I64(offset))
                address = _address(context, builder, signature, [args[0], start])
                some = builder.load(builder.bitcast(address, items.as_pointer()), align=1)
                for number, word in enumerate(words):
                    places = builder.xor(builder.zext(some, longs), longs([64 * number] * lanes))
                    builder.store(builder.or_(builder.load(word), _bits_at(builder, places)), word)
        kind, name = ir.FunctionType(_I64, [longs]), f"llvm.vector.reduce.or.v{lanes}i64"
        union = cgutils.get_or_insert_function(builder.module, kind, name)
        counts = [builder.ctpop(builder.call(union, [builder.load(word)])) for word in words]
        return reduce(builder.add, counts)

    return types.int64(array, types.int64), emit


def _bits_at(builder: Any, places: Any) -> Any:
    """Set one bit in each lane, or none if its place is past the end."""
    longs, lanes = places.type, places.type.count
    ones = longs([1] * lanes)
    if "+avx2" in llvm.processor():  # One instruction does it, which LLVM fails to see.
        name = "llvm.x86.avx512.psllv.q.512" if lanes == 8 else "llvm.x86.avx2.psllv.q.256"
        shift = cgutils.get_or_insert_function(
            builder.module, ir.FunctionType(longs, [longs] * 2), name
        )
        return builder.call(shift, [ones, places])
    fits = builder.icmp_unsigned("<", places, longs([64] * lanes))
    return builder.select(fits, builder.shl(ones, places), longs(None))


@_defines(machine.read_shared)
def _read_shared(array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load_atomic(_address(context, builder, signature, args), "monotonic", 8)

    return types.int64(array, types.int64), emit


@_defines(machine.write_shared)
def _write_shared(array: Any, index: Any, number: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store_atomic(args[2], _address(context, builder, signature, args), "monotonic", 8)

    return types.none(array, types.int64, types.int64), emit


@_defines(machine.lower_shared)
def _lower_shared(array: Any, index: Any, number: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        address = _address(context, builder, signature, args)
        return builder.atomic_rmw("min", address, args[2], "monotonic")

    return types.int64(array, types.int64, types.int64), emit
