"""What LLVM knows of this machine, and its loader."""

from collections.abc import Callable
from typing import Any

import llvmlite.binding as llvm

from treebuilder.errors import InputError


def processor() -> str:
    """Describe this machine well enough that code made for one like it runs here."""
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


def check_execution() -> None:
    """Refuse a process in which loaded code would crash."""
    try:
        llvm.check_jit_execution()
    except OSError:
        raise InputError(
            "the search cannot run, as this process may not make memory executable; "
            "allow that in SELinux (execmem), systemd (MemoryDenyWriteExecute) or the sandbox"
        ) from None


def load(code: bytes) -> Callable[[str], int]:
    """Load an object file, and return what finds a function in it. That keeps the code alive."""
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target_machine())
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    return lambda name: int(engine.get_function_address(name))


def _features() -> str:
    try:
        return str(llvm.get_host_cpu_features().flatten())
    except RuntimeError:  # LLVM cannot tell on every system.
        return ""
