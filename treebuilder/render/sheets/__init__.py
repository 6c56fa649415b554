"""Cheat sheets: `table` finds the rows, `sheet` words them, and a module draws each format."""
