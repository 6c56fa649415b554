"""Turning each declared function into LLVM IR, with numba."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils, compiler, funcdesc, typed_passes, untyped_passes
from numba.core.callconv import create_error_model
from numba.core.compiler_machinery import PassManager
from numba.core.lowering import Lower
from numba.core.registry import cpu_target
from numba.cpython import slicing

from treebuilder.search.native import cache, layout
from treebuilder.search.native.calls import DECLARED, symbol
from treebuilder.search.native.compiler import kinds, operations

# What plain loops over arrays need of numba's front end. The rest of it would double the time.
_PASSES = (
    untyped_passes.TranslateByteCode,
    untyped_passes.FixupArgs,
    untyped_passes.IRProcessing,
    untyped_passes.GenericRewrites,
    untyped_passes.ReconstructSSA,
    typed_passes.NopythonTypeInference,
    typed_passes.PreLowerStripPhis,
)


@dataclass
class Lowered:
    """The IR of everything. To numba, this is the library that it lowers into."""

    name = "kernels"
    modules: list[Any] = field(default_factory=list)
    helpers: dict[Any, None] = field(default_factory=dict)  # numba's own libraries, in order.
    entries: list[str] = field(default_factory=list)

    def create_ir_module(self, name: str) -> Any:
        return cpu_target.target_context.create_module(name)

    def add_ir_module(self, module: Any) -> None:
        self.modules.append(module)

    def add_linking_library(self, library: Any) -> None:
        self.helpers[library] = None


def lower_all(report: Callable[[float], None]) -> Lowered:
    """Lower every entry and all that it calls, reporting the fraction done."""
    lowering = _Lowering(report)
    for function, role in DECLARED.items():
        if role == "entry":
            lowering.add_entry(function)
    lowering.finish()
    report(1)
    return lowering.lowered


class _TypingOnly(compiler.CompilerBase):  # type: ignore[misc]
    def typed(self, function: Any) -> Any:
        self.state.func_id = numba.core.bytecode.FunctionIdentity.from_function(function)
        untyped_passes.ExtractByteCode().run_pass(self.state)
        self.state.lifted, self.state.lifted_from = (), None
        passes = PassManager("typing")
        for step in _PASSES:
            passes.add_pass(step)
        passes.finalize()
        passes.run(self.state)
        return self.state


class _Lowering:
    """The functions lowered so far, and those that they call.

    A call needs only the callee's annotations, so functions may call one another in any order.
    """

    def __init__(self, report: Callable[[float], None]) -> None:
        self.lowered, self._report = Lowered(), report
        self._versions: dict[tuple[Any, Any], tuple[str, Any]] = {}  # Their names and results.
        self._waiting: list[tuple[Any, Any]] = []
        self._done: set[Any] = set()
        operations.provide_all()
        for function in DECLARED:
            kinds.provide(function, partial(self._define_call, function))
        for kind in {value for f in DECLARED for value in _named_tuples(f.__globals__)}:
            kinds.provide_constructor(kind)
        cpu_target.typing_context.refresh()
        cpu_target.target_context.refresh()
        # Kernels allocate nothing, so counting references would only make threads fight.
        self._context = cpu_target.target_context.subtarget(
            enable_nrt=False, enable_boundscheck=cache.checks_bounds()
        )
        self._context.error_model = create_error_model("numpy", self._context)
        slicing.fix_index = lambda builder, index, size: index  # No index counts from the end.

    def add_entry(self, function: Any) -> None:
        """Emit `status = entry(&result, &exception, words)`, in the calling convention of C."""
        parameters, _ = _annotations(function)
        signature, emit = self._define_call(function, *map(kinds.type_of, parameters))
        module, context = self.lowered.create_ir_module(symbol(function)), self._context
        # numba's own functions start with the same two arguments.
        usual = context.call_conv.get_function_type(signature.return_type, ())
        shape = ir.FunctionType(usual.return_type, [*usual.args, kinds.WORD.as_pointer()])
        wrapper = ir.Function(module, shape, symbol(function))
        builder = ir.IRBuilder(wrapper.append_basic_block())
        arguments = kinds.read_all(context, builder, parameters, wrapper.args[2])
        value = emit(context, builder, signature, arguments)
        context.call_conv.return_value(builder, value)
        self.lowered.add_ir_module(module)
        self.lowered.entries.append(wrapper.name)

    def finish(self) -> None:
        while self._waiting:
            self._lower(*self._waiting.pop())

    def _define_call(self, function: Any, *given: Any) -> tuple[Any, kinds.Emit]:
        """Return a call's signature, and what emits it."""
        parameters, returns = _annotations(function)
        if len(given) != len(parameters):
            raise numba.TypingError(f"{symbol(function)} takes {len(parameters)} arguments")
        taken = tuple(map(_parameter_type, parameters, given))
        if not any(map(kinds.has_either_width, taken)):
            return self._result(function, taken)(*taken), partial(self._emit_call, function)
        if returns is Any:
            raise numba.TypingError(f"{symbol(function)} must return one type for both widths")
        return kinds.type_of(returns)(*taken), partial(self._emit_call_by_width, function)

    def _result(self, function: Any, taken: Any) -> Any:
        return kinds.type_of(_annotations(function)[1]) or self._version(function, taken)[1]

    def _version(self, function: Any, taken: Any) -> tuple[str, Any]:
        """Return the name and result type of a function for these arguments."""
        version = function, taken
        if version not in self._versions:
            result = kinds.type_of(_annotations(function)[1])
            self._versions[version] = f"{symbol(function)}.{len(self._versions)}", result
            if result is None:
                self._lower(function, taken)
            else:
                self._waiting.append(version)
        return self._versions[version]

    def _emit_call(
        self, function: Any, context: Any, builder: Any, signature: Any, arguments: Any
    ) -> Any:
        name, result = self._version(function, signature.args)
        convention = context.call_conv
        callee = cgutils.get_or_insert_function(
            builder.module, convention.get_function_type(result, signature.args), name
        )
        status, value = convention.call_function(builder, callee, result, signature.args, arguments)
        if cache.checks_bounds():
            with cgutils.if_unlikely(builder, status.is_error):
                convention.return_status_propagate(builder, status)
        return value

    def _emit_call_by_width(
        self, function: Any, context: Any, builder: Any, signature: Any, arguments: Any
    ) -> Any:
        """Call the version for the width of the arrays that may have either."""
        pairs = list(zip(signature.args, arguments, strict=True))

        def call(width: Any) -> Any:
            fixed = [_with_width(context, builder, *pair, width) for pair in pairs]
            taken, values = zip(*fixed, strict=True)
            version = signature.return_type(*taken)
            return self._emit_call(function, context, builder, version, values)

        for declared, kind in zip(_annotations(function)[0], signature.args, strict=True):
            if kinds.has_either_width(kinds.type_of(declared)) and not kinds.has_either_width(kind):
                return call(np.dtype(kind.dtype.name))  # The caller was compiled for this width.
        kind, value = next(pair for pair in pairs if kinds.has_either_width(pair[0]))
        itemsize = context.make_array(kind)(context, builder, value).itemsize
        result = cgutils.alloca_once(builder, context.get_value_type(signature.return_type))
        is_narrow = builder.icmp_unsigned("==", itemsize, kinds.WORD(1))
        with builder.if_else(is_narrow, likely=True) as branches:
            for branch, width in zip(branches, layout.WIDTHS, strict=True):
                with branch:
                    builder.store(call(np.dtype(width)), result)
        return builder.load(result)

    def _lower(self, function: Any, taken: Any) -> None:
        name, result = self._versions[function, taken]
        flags = compiler.Flags()
        flags.nrt = True  # Or no kernel could return a slice.
        typing = _TypingOnly(
            cpu_target.typing_context, cpu_target.target_context, None, taken, result, flags, {}
        )
        with numba.core.targetconfig.ConfigStack().enter(flags):
            state = typing.typed(function)
            self._versions[function, taken] = name, state.return_type
            description = funcdesc.PythonFunctionDescriptor.from_specialized_function(
                state.func_ir,
                state.typemap,
                state.return_type,
                state.calltypes,
                mangler=lambda *_, **__: name,
                inline=DECLARED[function] in ("kernel", "entry"),
                noalias=False,
                abi_tags=(),
            )
            description.env_name = f"{name}.environment"
            with self._context.push_code_library(self.lowered):
                lower = Lower(self._context, self.lowered, description, state.func_ir, {})
                lower.lower()
        if DECLARED[function] == "scalar":
            lower.function.attributes.add("noimplicitfloat")  # LLVM's word for "make no vectors".
        _mark_records(lower.function, description.args, taken)
        self._done.add(function)
        self._report(len(self._done) / (len(DECLARED) + 1))


def _annotations(function: Any) -> tuple[list[Any], Any]:
    *parameters, returns = function.__annotations__.values()
    return parameters, returns


def _named_tuples(namespace: dict[str, Any]) -> list[Any]:
    """Return the NamedTuples of values that a module can build."""
    return [v for v in namespace.values() if layout.is_named_tuple(v) and v is not layout.Array]


def _parameter_type(kind: Any, given: Any) -> Any:
    """Return the declared type, or the given one where the annotation leaves it open."""
    declared = kinds.type_of(kind)
    if declared is None or (kinds.has_either_width(declared) and isinstance(given, types.Array)):
        return given
    if not cpu_target.typing_context.can_convert(given, declared):
        raise numba.TypingError(f"{given} is given for {declared}")
    return declared


def _with_width(context: Any, builder: Any, kind: Any, value: Any, width: Any) -> tuple[Any, Any]:
    """Return the type and value of an argument in the version for one width."""
    if not kinds.has_either_width(kind):
        return kind, value
    fixed = types.Array(numba.from_dtype(width), kind.ndim, "C")
    array = context.make_array(kind)(context, builder, value)
    shape = cgutils.unpack_tuple(builder, array.shape)
    return fixed, kinds.array_at(context, builder, fixed, array.data, shape)


def _mark_records(function: Any, names: Any, taken: Any) -> None:
    """Tell LLVM that a record's words can be read early, as before a loop."""
    arguments = {argument.name: argument for argument in function.args}
    for name, kind in zip(names, taken, strict=True):
        if isinstance(kind, kinds.RecordType):
            attributes = arguments[f"arg.{name}"].attributes
            attributes.dereferenceable, attributes.align = 8 * kind.words, 8
