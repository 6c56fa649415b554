"""The compiler's process, which `compiling` starts."""

import gc
import importlib
import os
import pkgutil
from pathlib import Path


def main(source: str, output: str) -> None:
    """Compile a module or a package to a file and exit, printing how much is lowered so far."""
    gc.disable()  # Little of what numba makes is garbage, and this process is short.
    from numba.core.compiler_lock import global_compiler_lock

    from treebuilder.search.native.compiler.linking import machine_code
    from treebuilder.search.native.compiler.lowering import lower_all

    package = importlib.import_module(source)
    for module in pkgutil.iter_modules(getattr(package, "__path__", [])):
        importlib.import_module(f"{source}.{module.name}")
    with global_compiler_lock:
        lowered = lower_all(lambda fraction: print(f"lowered {fraction:f}", flush=True))
        code = machine_code(lowered)
    try:
        Path(output).write_bytes(code)
    except OSError as error:  # Standard error is a file on the same disk.
        print(f"unwritten {error.errno}", flush=True)
    os._exit(0)  # Spares taking all those objects apart.
