"""Build Wordle strategy trees, prove them optimal, and print cheat sheets.

The names in `__all__` are the whole public interface; the modules below are private.
"""

# They load on first use, so that the command can take charge of Ctrl-C before any long import.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from treebuilder.public import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        from importlib import import_module

        public = import_module("treebuilder.public")
        globals().update({key: getattr(public, key) for key in ("__all__", *public.__all__)})
        if name not in globals():
            raise AttributeError(f"module 'treebuilder' has no attribute {name!r}")
        return globals()[name]

    def __dir__() -> list[str]:
        return __getattr__("__all__")
