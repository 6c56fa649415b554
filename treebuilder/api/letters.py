"""Letter statistics, from plain arguments."""

from treebuilder.api.arguments import lists_of
from treebuilder.files import StrPath, choose_format, write_bytes
from treebuilder.game.letters import Letter, Over, count, words_of
from treebuilder.game.lists import DEFAULT_LISTS, WordLists
from treebuilder.render.openings import letter_plot
from treebuilder.render.openings.shared import PLOT_FORMATS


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
        format = choose_format(plot, PLOT_FORMATS)
        write_bytes(plot, letter_plot.dumps(counts, lists, over, sort, format))
    return counts
