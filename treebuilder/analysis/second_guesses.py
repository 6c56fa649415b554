"""What each word would cost after each pattern of the opener: estimated for all, exact for some."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from treebuilder.analysis.rule_lists import Costs
from treebuilder.game.feedback import Feedback
from treebuilder.game.game import Game
from treebuilder.game.patterns import feedback
from treebuilder.game.rules import breach
from treebuilder.running import Runner
from treebuilder.search.engine import Engine, Position
from treebuilder.search.pricing import price
from treebuilder.search.problem import Problem

# Costs are in hundredths of a guess. A lost game outweighs any total that a card could save.
_GUESS = 100
_LOSS = 10**9
_CELLS_AT_ONCE = 2**21


class SecondGuesses:
    """A table by row and word, in which a word that may not be played costs infinity."""

    def __init__(self, engine: Engine, game: Game, opener: str) -> None:
        self._engine = engine
        self._order = Problem(game).order
        self._priced: set[tuple[int, int]] = set()
        children = engine.children(engine.start(game), engine.table.number[opener])
        self.patterns, self.positions = list(children), list(children.values())
        self.costs: Costs = np.full((len(children), len(engine.table.words)), np.inf)
        for row, words in enumerate(self._playable(game, opener)):
            step = max(1, _CELLS_AT_ONCE // self.positions[row].size)
            for part in np.split(words, range(step, len(words), step)):
                self.costs[row, part] = self._estimates(self.positions[row], part)

    def worst_candidate(self, row: int) -> int:
        """Return the possible answer that costs most."""
        candidates = self.positions[row].candidates
        return candidates[int(self.costs[row, candidates].argmax())]

    def price(self, cells: Iterable[tuple[int, int]], runner: Runner) -> None:
        """Make these costs exact, or raise Stopped."""

        def settle(cell: tuple[int, int]) -> None:
            cost = price(self._engine, self._order, self.positions[cell[0]], cell[1])
            assert cost is not None
            lost, total = cost
            self.costs[cell] = lost * _LOSS + total * _GUESS
            self._priced.add(cell)

        runner.each(settle, sorted(set(cells) - self._priced))

    def _playable(self, game: Game, opener: str) -> Iterable[NDArray[np.int64]]:
        """Yield each row's legal words. Words that colour the moves alike are legal alike."""
        played = [*(move.word for move in game.after), opener]
        alike: dict[tuple[str, ...], list[int]] = {}
        for number, word in enumerate(self._engine.table.words):
            if word in game.pool:
                alike.setdefault(tuple(feedback(each, word) for each in played), []).append(number)
        for pattern, position in zip(self.patterns, self.positions, strict=True):
            moves = (*game.after, Feedback(opener, pattern))
            legal = np.zeros(self.costs.shape[1], bool)
            legal[position.candidates] = True
            for numbers in alike.values():
                if not breach(game.rules.mode, moves, self._engine.table.words[numbers[0]]):
                    legal[numbers] = True
            yield np.flatnonzero(legal)

    def _estimates(self, position: Position, words: NDArray[np.int64]) -> Costs:
        """Judge each word by the sizes of its buckets."""
        codes = self._engine.table.patterns[position.candidates][:, words]
        codes = np.sort(np.ascontiguousarray(codes.T), axis=1, kind="stable")
        starts_bucket = np.ones(codes.shape, bool)
        starts_bucket[:, 1:] = codes[:, 1:] != codes[:, :-1]
        starts = np.flatnonzero(starts_bucket)
        sizes = np.diff(starts, append=codes.size)
        later = np.bincount(starts // position.size, _usual_costs(position.size)[sizes], len(words))
        now = _GUESS * (position.size - np.isin(words, position.candidates))
        return np.asarray(later + now, np.float64)


def _usual_costs(largest: int) -> Costs:
    """Return what a bucket of each size tends to cost: the floor of 2k - 1, and more as k grows."""
    sizes = np.arange(largest + 1)
    usual: Costs = 2 * sizes - 1 + 0.17 * sizes * np.log(np.maximum(sizes, 2) / 2)
    return np.round(_GUESS * usual)
