"""Finding trees. Every module here but `progress` and `objectives` loads numpy and numba."""
