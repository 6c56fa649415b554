"""Fixed openings: words played whatever the colours. Read `spelling`, `scores`, `search`."""
