"""How the kernels become machine code, and how Python calls it.

`compiler` runs once, in a process of its own, and is the only code that imports numba. `cache`
keeps what it makes, `library` has `llvm` put that in memory, and `calls` hands it arguments in
the form that `layout` derives from their annotations. See docs/architecture.md.
"""
