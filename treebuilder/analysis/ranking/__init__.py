"""The best openers. Read `standings` for why the ranking is sound, then `run`."""
