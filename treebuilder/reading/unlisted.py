"""Words that a user asks to leave out, but that no list holds: most likely slips of the hand."""

from collections.abc import Iterable

from treebuilder.files import StrPath, remark
from treebuilder.game.lists import WordLists
from treebuilder.game.words import display

_NAMED = 10


def remark_on_unlisted(source: StrPath, words: Iterable[str], lists: WordLists) -> None:
    """Name those of the words that are neither answers nor guesses."""
    unlisted = [word for word in dict.fromkeys(map(lists.word, words)) if word not in lists]
    if unlisted:
        named = ", ".join(map(display, unlisted[:_NAMED]))
        more = f" and {len(unlisted) - _NAMED:,} more" * (len(unlisted) > _NAMED)
        remark(source, f"no list holds {named}{more}; check the spelling")
