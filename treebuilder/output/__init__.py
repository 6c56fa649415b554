"""What features show their results with. Nothing here searches or prints."""
