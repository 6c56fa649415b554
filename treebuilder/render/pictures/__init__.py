"""A tree as a picture, as a graph for other programs, and as a page to explore."""
