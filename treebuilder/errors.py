"""Everything that treebuilder raises on purpose. Each message is one line for the user."""


class TreebuilderError(Exception):
    """The base of the errors below."""


class InputError(TreebuilderError, ValueError):
    """A word, option or file cannot be used."""


class NoTreeError(TreebuilderError):
    """The search proved that no tree wins every game."""


class UndecidedError(TreebuilderError):
    """Time ran out with neither a tree that wins every game nor a proof that there is none."""


class VerificationError(TreebuilderError):
    """A tree makes an illegal move, misses an answer, or misstates its own results."""


def quoted(text: str) -> str:
    """Show the user's text in a message: short, and on one line."""
    text = text.strip()
    return repr(text[:40] + "..." * (len(text) > 40))
