"""A strategy tree: its nodes, its replay by the plain rules, and its files."""
