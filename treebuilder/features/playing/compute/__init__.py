"""Advice, following a strategy, and reviews. The search loads slowly, so none is imported here."""
