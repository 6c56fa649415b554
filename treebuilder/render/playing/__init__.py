"""Advice and reviews, for a terminal and as JSON."""
