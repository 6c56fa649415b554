"""Checking that a tree is optimal: by a certificate, or by a new search."""
