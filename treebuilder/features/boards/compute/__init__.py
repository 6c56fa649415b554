"""Play on several boards. Read `rules`, then `player`."""
