"""A folder for each thing that the program does. docs/architecture.md gives their shape."""
