"""Compiling all the kernels into one object file.

numba infers each function's types and lowers it to LLVM IR, once, for the types in its
annotations. Then LLVM optimises the whole, once. Importing this package changes numba's
registries, so only the compiler's own process does.
"""
