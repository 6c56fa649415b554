"""The inner loops of the search: plain Python that `native` compiles. Read `state`, then `solve`.

Kernels allocate nothing: `state` describes the arrays that they work in. Python calls only those
marked `entry`, and only from `search/engine/`.
"""
