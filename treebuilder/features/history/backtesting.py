"""Playing strategies on real puzzles, each with only what was known before it."""

import datetime
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any

from treebuilder.arguments import game_from, lists_of
from treebuilder.errors import InputError
from treebuilder.features.history.result import Backtest, Stretch, play
from treebuilder.features.trees import build
from treebuilder.game.history import Day, History, Puzzle, weighted_by
from treebuilder.game.lists import DEFAULT_LISTS, WordLists, split_opening
from treebuilder.game.words import display
from treebuilder.output import phrases
from treebuilder.reading.histories import date_of, puzzles_of
from treebuilder.reading.lists import check_one_weighting
from treebuilder.tree.tree import Tree, game_of

Strategy = str | Tree
Strategies = Strategy | Iterable[Strategy | list[str]] | Mapping[str, Strategy]


def backtest(
    strategies: Strategies,
    *,
    history: History,
    start: Day,
    refit: int | None = None,
    unweighted: bool = False,
    words: str | Iterable[str] | WordLists = DEFAULT_LISTS,
    **options: Any,
) -> list[Backtest]:
    """Play strategies on the puzzles of a dated history, from the day `start` on.

    strategies: trees, which are played as they are, and openers or fixed words, which get a tree
        weighted by the puzzles before `start`. The keys of a mapping name them.
    history: a file, or a list of words with their dates, such as Puzzles.
    refit: build each opener's tree again every so many days, from the puzzles before that day.
    unweighted: after each opener, also play its tree with no weights.
    options: those of `build`, for each tree.
    """
    check_one_weighting(options.get("weights"), history)
    named = _named(strategies)
    openers = [strategy for _, strategy in named if isinstance(strategy, str)]
    if not openers and (refit is not None or unweighted):
        raise InputError("a tree is played as it is; give an opener to refit or to play unweighted")
    lists = lists_of(words, fold=options.get("fold")) if openers else _first_lists(named)
    stretches = _stretches(puzzles_of(history, lists, to_come=True), date_of(start), refit)
    for name, strategy in named:
        _check(name, strategy, lists)

    def fitted(opener: str, stretch: Stretch) -> Tree:
        return build(opener, words=weighted_by(stretch.past, lists), **options)

    results = []
    for name, strategy in named:
        if isinstance(strategy, Tree):
            results.append(play(name, [strategy] * len(stretches), stretches, fitted=False))
            continue
        trees = [fitted(strategy, stretch) for stretch in stretches]
        results.append(play(name, trees, stretches, fitted=True))
        if unweighted:
            trees = [build(strategy, words=lists, **options)] * len(stretches)
            results.append(play(f"{name} unweighted", trees, stretches, fitted=False))
    return results


def _named(strategies: Strategies) -> list[tuple[str, Strategy]]:
    if isinstance(strategies, Mapping):
        named = [(name, _strategy(given)) for name, given in strategies.items()]
    else:
        several = [strategies] if isinstance(strategies, Strategy) else strategies
        named = [(_name(strategy), strategy) for strategy in map(_strategy, several)]
    if not named:
        raise InputError("there are no strategies to play")
    return named


def _strategy(given: Strategy | Iterable[str]) -> Strategy:
    if isinstance(given, Tree):
        return given
    if not isinstance(given, Iterable):
        raise InputError(f"a strategy is a tree, an opener or fixed words, not {given!r:.40}")
    return "+".join(split_opening(given))


def _name(strategy: Strategy) -> str:
    return f"{phrases.name(strategy)} tree" if isinstance(strategy, Tree) else display(strategy)


def _first_lists(named: Sequence[tuple[str, Strategy]]) -> WordLists:
    return next(game_of(tree).lists for _, tree in named if isinstance(tree, Tree))


def _check(name: str, strategy: Strategy, lists: WordLists) -> None:
    """Refuse, before the first search, a strategy that could not play these puzzles."""
    if isinstance(strategy, str):
        if lists.weights is not None:
            raise InputError("a backtest takes its weights from the history, so give no others")
        game_from(lists, opener=strategy)
    elif game_of(strategy).after:
        raise InputError(f"{name} starts in mid-game, so it cannot play a whole puzzle")
    elif (length := game_of(strategy).lists.length) != lists.length:
        raise InputError(f"{name} plays words of {length} letters, not {lists.length}")


def _stretches(puzzles: Sequence[Puzzle], start: datetime.date, refit: int | None) -> list[Stretch]:
    """Divide the puzzles from `start` on into runs of `refit` days."""
    if refit is not None and refit < 1:
        raise InputError(f"the days between refits must be at least 1, not {refit}")
    days = {puzzle: (puzzle.date - start).days for puzzle in puzzles if puzzle.date}
    if not days:
        raise InputError("a backtest needs a history with dates")
    if days[puzzles[-1]] < 0:
        raise InputError(f"the history ends on {puzzles[-1].date}, before {start}")

    past = [puzzle for puzzle in puzzles if days[puzzle] < 0]
    stretches = []
    for _, run in groupby(puzzles[len(past) :], lambda puzzle: refit and days[puzzle] // refit):
        stretches.append(Stretch(tuple(past), tuple(run)))
        past += stretches[-1].puzzles
    return stretches
