"""`python -m treebuilder` is the `treebuilder` command."""

from treebuilder.cli import main

if __name__ == "__main__":
    main()
