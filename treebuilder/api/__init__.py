"""The public functions: plain arguments in, finished values out."""
