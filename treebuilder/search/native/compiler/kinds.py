"""The numba type of each annotation, and reading such values from the words of `layout`."""

import typing
from collections.abc import Callable
from functools import cache
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.core import imputils
from numba.core.typing import templates
from numba.extending import lower_builtin, models, register_model, typeof_impl
from numba.np.arrayobj import populate_array

from treebuilder.search.native import layout

Emit = Callable[[Any, Any, Any, Any], Any]  # numba's (context, builder, signature, arguments).

WORD = ir.IntType(64)
EITHER_WIDTH = types.Opaque("code")  # The item of such an array: nothing can be done with one.
_SCALARS = {int: types.int64, float: types.float64, bool: types.boolean, None: types.none}


class RecordType(types.Type):  # type: ignore[misc]
    """A pointer to the words of a `layout.Record`."""

    def __init__(self, kind: Any) -> None:
        self.fields, self.words = {}, 0
        for name, field in layout.fields(kind).items():
            self.fields[name] = field, self.words
            self.words += len(layout.format_of(field))
        super().__init__(kind.__qualname__)


register_model(RecordType)(
    lambda manager, kind: models.PrimitiveModel(manager, kind, WORD.as_pointer())
)


@templates.infer_getattr
class _RecordFields(templates.AttributeTemplate):  # type: ignore[misc]
    key = RecordType

    def generic_resolve(self, record: RecordType, name: str) -> Any:
        return type_of(record.fields[name][0]) if name in record.fields else None


def _read_field(context: Any, builder: Any, record: RecordType, words: Any, name: str) -> Any:
    kind, offset = record.fields[name]
    return read(context, builder, kind, builder.gep(words, [WORD(offset)]))


imputils.lower_getattr_generic(RecordType)(_read_field)


@cache
def type_of(kind: Any) -> Any:
    """Return an annotation's numba type, or None if it leaves that open."""
    detail = layout.detail(kind)
    if isinstance(detail, type):
        return numba.from_dtype(np.dtype(detail))
    if detail and detail.item is None:
        return types.Array(EITHER_WIDTH, detail.ndim, "A")  # So that numba goes by the strides.
    if detail:
        return types.Array(numba.from_dtype(np.dtype(detail.item)), detail.ndim, "C")
    if layout.is_record(kind):
        return RecordType(kind)
    if layout.is_named_tuple(kind):
        return types.BaseTuple.from_types([*map(type_of, layout.fields(kind).values())], kind)
    if typing.get_origin(kind) is tuple:
        members = [*map(type_of, typing.get_args(kind))]
        return None if None in members else types.BaseTuple.from_types(members)
    return None if kind is Any else _SCALARS[kind]


def has_either_width(numba_type: Any) -> bool:
    return isinstance(numba_type, types.Array) and numba_type.dtype == EITHER_WIDTH


def read(context: Any, builder: Any, kind: Any, words: Any) -> Any:
    """Emit the reading of a value from its words."""

    def word(index: int) -> Any:
        value = builder.load(builder.gep(words, [WORD(index)]))
        # Nothing writes them, so LLVM may keep them in registers across any store.
        value.set_metadata("invariant.load", builder.module.add_metadata([]))
        return value

    wanted = type_of(kind)
    if isinstance(wanted, types.Array):
        shape = [word(2 + axis) for axis in range(wanted.ndim)]
        return array_at(context, builder, wanted, word(0), shape, word(1))
    if layout.is_named_tuple(kind):
        return context.make_tuple(
            builder, wanted, read_all(context, builder, layout.fields(kind).values(), words)
        )
    if layout.is_record(kind):
        return builder.inttoptr(word(0), WORD.as_pointer())
    if kind is float:
        return builder.bitcast(word(0), ir.DoubleType())
    return builder.icmp_signed("!=", word(0), WORD(0)) if kind is bool else word(0)


def read_all(context: Any, builder: Any, kinds: Any, words: Any) -> list[Any]:
    """Emit the reading of values that lie one after another."""
    values, offset = [], 0
    for kind in kinds:
        values.append(read(context, builder, kind, builder.gep(words, [WORD(offset)])))
        offset += len(layout.format_of(kind))
    return values


def array_at(
    context: Any, builder: Any, wanted: Any, address: Any, shape: list[Any], itemsize: Any = None
) -> Any:
    """Emit a contiguous array. `itemsize` is heeded only if the type leaves it open."""
    if not has_either_width(wanted):
        itemsize = WORD(context.get_abi_sizeof(context.get_data_type(wanted.dtype)))
    strides = [itemsize]
    for extent in reversed(shape[1:]):
        strides.insert(0, builder.mul(strides[0], extent))
    array = context.make_array(wanted)(context, builder)
    to_pointer = builder.inttoptr if address.type == WORD else builder.bitcast
    populate_array(array, to_pointer(address, array.data.type), shape, strides, itemsize, None)
    return array._getvalue()


def provide(function: Any, define: Callable[..., tuple[Any, Emit]]) -> Any:
    """Let kernels call `function`. Given the arguments' types, `define` says what a call is."""
    emitters = {}

    class Template(templates.AbstractTemplate):  # type: ignore[misc]
        key = function

        def generic(self, arguments: Any, keywords: Any) -> Any:
            if keywords:
                raise numba.TypingError("kernels take no keyword arguments")
            signature, emit = define(*map(types.unliteral, arguments))
            emitters[signature.args] = emit
            return signature

    def emit_call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return emitters[signature.args](context, builder, signature, arguments)

    lower_builtin(function, types.VarArg(types.Any))(emit_call)
    _PROVIDED[function] = types.Function(Template)


def provide_constructor(kind: Any) -> None:
    """Make a NamedTuple's fields take their declared types, whatever it is built from."""
    wanted = type_of(kind)

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return context.make_tuple(builder, wanted, values)

    provide(kind, lambda *_: (wanted(*wanted.types), emit))


_PROVIDED: dict[Any, Any] = {}


def _prefer_provided(python_type: type) -> None:
    usual = typeof_impl.dispatch(python_type)
    typeof_impl.register(python_type)(lambda value, c: _PROVIDED.get(value) or usual(value, c))


for _python_type in type, type(_prefer_provided), type(min):
    _prefer_provided(_python_type)
