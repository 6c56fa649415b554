"""The compiled part of the search, and the only code that imports numba.

Kernels allocate nothing: `state` describes the arrays that they work in. Python calls only the
functions in `entries` and `colour`.
"""
