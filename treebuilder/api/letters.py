"""Letter statistics, from plain arguments."""

from treebuilder.api.arguments import lists_of
from treebuilder.files import StrPath
from treebuilder.game.letters import Letter, Over, count, words_of
from treebuilder.game.lists import DEFAULT_LISTS, WordLists
from treebuilder.render import formats


def letters(
    *,
    words: str | WordLists = DEFAULT_LISTS,
    over: Over = "answers",
    sort: str = "words",
    plot: StrPath | None = None,
) -> list[Letter]:
    """Count each letter that occurs in the "answers" or the "guesses".

    words: the name of built-in lists, or WordLists.
    sort: "words", "occurrences", "first", "last", "doubles" or "repeats", the highest first and
        ties by the alphabet; or "letter".
    plot: an .svg or .png file, for a bar chart over a heat map of the positions.
    """
    lists = lists_of(words)
    counts = count(words_of(lists, over), sort)
    if plot is not None:
        formats.choose(formats.LETTERS, plot).write(plot, counts, lists, over, sort)
    return counts
