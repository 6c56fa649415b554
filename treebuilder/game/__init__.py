"""The rules of the game in plain Python: the specification that the kernels are tested against."""
