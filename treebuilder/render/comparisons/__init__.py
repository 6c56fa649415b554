"""Comparisons in every format. `content` says what they hold, and the rest lay it out."""
