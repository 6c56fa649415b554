"""Fetching past answers, and playing strategies on them."""
