"""What the commands other than `build` return: values only."""
