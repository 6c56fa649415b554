"""The engine's answers about the checker's positions."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from treebuilder.game.game import Game
from treebuilder.proof import checker
from treebuilder.proof.checker import INFINITE, Position, Scan, members
from treebuilder.search import engine as search
from treebuilder.search.objectives.order import Stage

Moves = tuple[tuple[int, int], ...]  # Guesses and patterns, as the checker numbers them.


class EngineRules(checker.Game):
    """The checker's rules, spared the work of colouring: they copy the engine's patterns."""

    def __init__(self, stated: dict[str, Any], engine: search.Engine) -> None:
        self.engine = engine
        super().__init__(stated)

    @cached_property
    def numbers(self) -> list[int]:
        """The engine's number for each word."""
        return [self.engine.table.number[word] for word in self.words]

    @cached_property
    def patterns(self) -> NDArray[Any]:
        rows = self.engine.table.patterns[self.numbers[: len(self.weights)]]
        return np.asarray(rows.take(self.numbers, axis=1))


class Oracle:
    """Says which bounds are true, and so worth proving.

    If it is wrong, no certificate is written or the checker refuses it: nothing false is proven.
    """

    def __init__(self, game: Game, rules: EngineRules) -> None:
        self._rules, self._engine, self._numbers = rules, rules.engine, rules.numbers
        self._before = rules.engine.start(game).played

    def scan(self, position: Position, moves: Moves) -> tuple[int, int]:
        """Return the lowest floor and the top score that the checker's scan will find."""
        # The engine knows no fixed words, and has a sharper floor where an answer is reserved.
        if position.fixed or not self._rules.reserved.isdisjoint(position.candidates):
            scan = Scan(self._rules, position)
            return int(scan.floors.min()), scan.top_score
        floor = self._engine.scanned_floor(self._at(position, moves))
        top_score = 3 * self._rules.weight(position.candidates) - floor
        if position.left <= 2:  # Then the rule Scan is exact.
            floor = self.cost(position, moves, search.UNBOUNDED)
        return INFINITE if floor == search.UNBOUNDED else floor, top_score

    def cost(self, position: Position, moves: Moves, beta: int) -> int:
        """Return a position's cost, or `beta` if that is less."""
        if position.left < min(2, len(position.candidates)):
            return beta
        if fixed := self._rules.fixed_now(position):
            return min(beta, self._cost_after(position, moves, int(members(fixed)[0]), beta))
        at, left, least_cost = self._at(position, moves), position.left, self._engine.least_cost
        # The limit only takes trees away, so most questions are settled without it.
        if least_cost(at, Stage(True, 0, 0), beta) >= beta:
            return beta
        if least_cost(at, Stage(False, left, left), 1):
            return beta
        return min(beta, least_cost(at, Stage(True, 0, 0, left), beta))

    def _cost_after(self, position: Position, moves: Moves, guess: int, beta: int) -> int:
        cost = self._rules.weight(position.candidates)
        for pattern, bucket in self._rules.buckets(position, guess):
            child = self._rules.child(position, guess, pattern, bucket)
            cost += self.cost(child, (*moves, (guess, pattern)), beta)
        return cost

    def _at(self, position: Position, moves: Moves) -> search.Position:
        played = (*self._before, *(self._numbers[guess] for guess, _ in moves))
        return search.Position(played, sorted(map(self._numbers.__getitem__, position.candidates)))
