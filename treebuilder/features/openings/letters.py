"""Letter statistics, from plain arguments."""

from collections.abc import Iterable

from treebuilder.arguments import lists_of
from treebuilder.features.openings.show import LETTERS
from treebuilder.files import StrPath
from treebuilder.game.history import History
from treebuilder.game.letters import Letter, Over, count, weights_of
from treebuilder.game.lists import WordLists
from treebuilder.output import formats
from treebuilder.reading.lists import Weights


def letters(
    *,
    words: str | Iterable[str] | WordLists | None = None,
    weights: Weights | None = None,
    history: History | None = None,
    fold: str | None = None,
    over: Over = "answers",
    sort: str = "words",
    plot: StrPath | None = None,
) -> list[Letter]:
    """Count each letter that occurs in the "answers" or the "guesses".

    words: the name of built-in lists, the answers themselves, or WordLists.
    weights, history: as for `build`. They add the counts by weight, which then decide the order.
    sort: "words", "occurrences", "first", "last", "doubles" or "repeats", the highest first and
        ties by the alphabet; or "letter".
    plot: an .svg or .png file, for a bar chart over a heat map of the positions.
    """
    lists = lists_of(words, weights, history, fold)
    counts = count(weights_of(lists, over), sort)
    if plot is not None:
        formats.choose(LETTERS, plot).write(plot, counts, lists, over, sort)
    return counts
