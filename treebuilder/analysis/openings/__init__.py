"""Fixed openings: words played whatever the colours. Read `spelling`, `score`, `search`."""
