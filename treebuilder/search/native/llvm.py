"""What LLVM knows of this machine, and its loader, which serves on any system."""

from collections.abc import Callable
from typing import Any

import llvmlite.binding as llvm


def processor() -> str:
    return f"{llvm.get_process_triple()} {llvm.get_host_cpu_name()} {_features()}"


def target_machine() -> Any:
    """Describe this machine to LLVM as numba does, for code that may be loaded at any address."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    return target.create_target_machine(
        cpu=llvm.get_host_cpu_name(),
        features=_features(),
        opt=3,
        reloc="static" if target.name.startswith("x86") else "default",
        codemodel="jitdefault",
        jit=True,
    )


def load(code: bytes) -> Callable[[str], int]:
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target_machine())
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    return lambda name: int(engine.get_function_address(name))


def _features() -> str:
    try:
        return str(llvm.get_host_cpu_features().flatten())
    except RuntimeError:  # LLVM cannot tell on every system.
        return ""
