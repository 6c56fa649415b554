"""Finding trees. Importing anything here loads numpy and numba."""
