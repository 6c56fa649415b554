"""Choosing a guess in the middle of a game, and judging the guesses afterwards."""
