"""Questions asked of the search."""
