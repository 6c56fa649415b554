"""Tree files: our own, and three that other solvers use. docs/formats.md describes them."""
