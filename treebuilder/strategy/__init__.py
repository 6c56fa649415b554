"""Finished strategies: the tree, its verification and statistics, and its file formats."""
