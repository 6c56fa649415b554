"""Past answers: fetching them, and playing strategies on them."""

import os
from collections.abc import Callable, Iterable, Mapping
from typing import Unpack, cast

from treebuilder.checking import checked
from treebuilder.errors import InputError
from treebuilder.features import trees
from treebuilder.features.history.result import Backtests, Puzzles
from treebuilder.features.trees import Strategy
from treebuilder.files import StrPath
from treebuilder.game.history import Day, Puzzle
from treebuilder.game.lists import split_opening
from treebuilder.game.words import display
from treebuilder.options import Options, Player
from treebuilder.output import phrases
from treebuilder.tree.tree import Tree

DEFAULT_SOURCE = "https://www.nytimes.com/svc/wordle/v2"


@checked
def history(
    path: StrPath,
    *,
    source: str = DEFAULT_SOURCE,
    until: Day | None = None,
    pause: float = 0.1,
    progress: Callable[[Puzzle], None] | None = None,
) -> Puzzles:
    """Fetch the answers that a file lacks, add them to it, and return all that it holds.

    source: the address of the folder that serves YYYY-MM-DD.json.
    until: the last day to fetch. By default it is the last day that has ended all over the world.
        Today's answer is never fetched.
    pause: the seconds between requests.
    progress: called with each puzzle once it is saved.

    A failure is an InputError, and leaves the file as it was or longer by whole days. Days
    that the source lacks are named in an InputWarning, and the next call asks for them again.
    """
    from treebuilder.features.history.compute.updating import update

    return Puzzles(update(path, source, until, pause, progress))


@checked
def backtest(
    strategies: Tree | StrPath | Iterable[Strategy] | Mapping[str, Strategy],
    *,
    start: Day,
    refit: int | None = None,
    unweighted: bool = False,
    player: Player | None = None,
    **options: Unpack[Options],
) -> Backtests:
    """Play strategies on the puzzles of a dated `history`, from the day `start` on.

    strategies: trees or their files, which are played as they are, and openers or fixed words,
        which get a tree weighted by the puzzles before `start`. The keys of a mapping name them.
    refit: build each opener's tree again every so many days, from the puzzles before that day.
    unweighted: after each opener, also play its tree with no weights.
    player: who plays the trees, as in `compare`.
    options: those of `build`, for each tree. `history` is needed: a file, or a list of words with
        their dates, such as Puzzles.
    """
    from treebuilder.features.history.compute.backtests import backtests
    from treebuilder.reading.histories import date_of

    if isinstance(strategies, Mapping):
        named = [(name, _named(given, options)[1]) for name, given in strategies.items()]
    else:
        several = [strategies] if isinstance(strategies, Tree | str | os.PathLike) else strategies
        named = [_named(given, options) for given in several]
    if not named:
        raise InputError("there are no strategies to play")
    return backtests(named, date_of(start), refit, unweighted, player, options)


def _named(strategy: Strategy, options: Options) -> tuple[str, str | Tree]:
    """Return a strategy's name, and its tree or else its opener."""
    if isinstance(strategy, Tree):
        return f"{phrases.name(strategy)} tree", strategy
    if not trees.is_opener(strategy):
        return str(strategy), trees.tree_for(strategy, {**options, "history": None})
    opener = "+".join(split_opening(cast(trees.Opener, strategy)))
    return display(opener), opener
