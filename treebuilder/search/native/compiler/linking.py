"""Linking the functions' IR into one module, optimising that, and emitting it."""

import llvmlite.binding as llvm

from treebuilder.search.native.compiler.lowering import Lowered
from treebuilder.search.native.llvm import target_machine


def machine_code(lowered: Lowered) -> bytes:
    """Return an object file that exports the entries."""
    machine = target_machine()
    whole = llvm.parse_assembly(str(lowered.create_ir_module("kernels")))
    for module in lowered.modules:
        whole.link_in(llvm.parse_assembly(str(module)))
    for helper in lowered.helpers:
        whole.link_in(helper._get_module_for_linking(), preserve=True)
    for value in *whole.functions, *whole.global_variables:
        if not value.is_declaration and value.name not in lowered.entries:
            value.linkage = "internal"
    whole.verify()

    options = llvm.create_pipeline_tuning_options(speed_level=3)
    options.loop_vectorization, options.slp_vectorization = True, False
    options.loop_unrolling = False  # Unrolled, the scans no longer fit in the registers.
    passes = llvm.create_pass_builder(machine, options)
    passes.getModulePassManager().run(whole, passes)
    return bytes(machine.emit_object(whole))
