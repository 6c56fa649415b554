"""The best openers: the search for the best guesses, kept in a file and shared among machines."""
