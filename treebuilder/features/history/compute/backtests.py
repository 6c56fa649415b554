"""Playing strategies on real puzzles, each with only what was known before it."""

import datetime
from collections.abc import Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from treebuilder.errors import InputError
from treebuilder.features.comparisons.compute.players import (
    certain,
    chances,
    games_found,
)
from treebuilder.features.history.result import Backtest, Backtests
from treebuilder.game.history import Puzzle, weighted_by
from treebuilder.game.lists import WordLists
from treebuilder.game.unaided import Chances
from treebuilder.options import Options, Player, budget_from, game_from, lists_from, problem_from
from treebuilder.reading.histories import puzzles_of
from treebuilder.reading.lists import check_one_weighting
from treebuilder.search import build_tree
from treebuilder.tree.tree import Tree


class _Stretch(NamedTuple):
    """Puzzles to play with one tree, and the earlier ones, which are all that it may know of."""

    past: tuple[Puzzle, ...]
    puzzles: tuple[Puzzle, ...]


def backtests(
    named: Sequence[tuple[str, str | Tree]],
    start: datetime.date,
    refit: int | None,
    unweighted: bool,
    player: Player | None,
    options: Options,
) -> Backtests:
    """Play each tree as it is, and each opener with trees that are fitted to the past."""
    if (history := options.get("history")) is None:
        raise InputError("a backtest needs a history with dates")
    check_one_weighting(options.get("weights"), history)
    trees = [tree for _, tree in named if isinstance(tree, Tree)]
    if len(trees) < len(named):
        lists = lists_from(options | {"history": None})
    elif refit is not None or unweighted:
        raise InputError("a tree is played as it is; give an opener to refit or to play unweighted")
    else:
        lists = trees[0].game.lists
    puzzles = puzzles_of(history, lists, options.get("encoding"), to_come=True)
    stretches = _stretches(puzzles, start, refit)
    for name, strategy in named:
        _check(name, strategy, lists)

    def built(opener: str, lists: WordLists) -> Tree:
        game = game_from(options, opener, lists=lists)
        return build_tree(problem_from(options, game), budget_from(options))

    results, played = Backtests(), partial(_played, stretches, player or "perfect")
    for name, strategy in named:
        if isinstance(strategy, Tree):
            results.append(played(name, [strategy], fitted=False))
            continue
        trees = [built(strategy, weighted_by(stretch.past, lists)) for stretch in stretches]
        results.append(played(name, trees, fitted=True))
        if unweighted:
            results.append(played(f"{name} unweighted", [built(strategy, lists)], fitted=False))
    return results


def _check(name: str, strategy: str | Tree, lists: WordLists) -> None:
    """Refuse, before the first search, a strategy that could not play these puzzles."""
    if isinstance(strategy, str):
        if lists.weights is not None:
            raise InputError("a backtest takes its weights from the history, so give no others")
        game_from({}, strategy, lists=lists)
    elif strategy.game.after:
        raise InputError(f"{name} starts in mid-game, so it cannot play a whole puzzle")
    elif (length := strategy.game.lists.length) != lists.length:
        raise InputError(f"{name} plays words of {length} letters, not {lists.length}")


def _stretches(
    puzzles: Sequence[Puzzle], start: datetime.date, refit: int | None
) -> list[_Stretch]:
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
        stretches.append(_Stretch(tuple(past), tuple(run)))
        past += stretches[-1].puzzles
    return stretches


def _played(
    stretches: Sequence[_Stretch], player: Player, name: str, trees: Sequence[Tree], *, fitted: bool
) -> Backtest:
    """Play each stretch with its tree if they are fitted, and else all with the one."""

    def chances_of(tree: Tree, run: Sequence[Puzzle]) -> Chances:
        answers = [puzzle.word for puzzle in run]
        if player == "perfect":  # Who has nothing but the tree, so what that lacks is missing.
            return certain(games_found(tree, answers))
        return chances(tree, answers, player)

    puzzles = tuple(puzzle for stretch in stretches for puzzle in stretch.puzzles)
    runs = [stretch.puzzles for stretch in stretches] if fitted else [puzzles]
    played = list(map(chances_of, trees, runs))
    return Backtest(
        strategy=name,
        player=player,
        exact=all(each.exact for each in played),
        fitted=fitted,
        trees=tuple(trees),
        puzzles=puzzles,
        won_on=tuple(
            each.won_on.get(word, ())
            for each, run in zip(played, runs, strict=True)
            for word, _ in run
        ),
    )
