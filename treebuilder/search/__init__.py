"""Finding trees. Every module here but `progress` loads numpy and numba."""
