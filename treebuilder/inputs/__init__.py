"""Users' files and typing, turned into the values of `game`."""
