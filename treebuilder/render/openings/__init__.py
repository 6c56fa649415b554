"""Letter counts and fixed openings, as tables, records and plots."""
