"""Finding the best few guesses in one position: each is priced only until it cannot be one."""

import threading
from bisect import insort
from collections.abc import Iterable

import numpy as np

from treebuilder.search.engine import Engine, Position
from treebuilder.search.objectives import METRICS
from treebuilder.search.pricing import Cost, Pricer


def likeliest_first(engine: Engine, position: Position) -> list[int]:
    """Return the guesses worth playing, those that make the most buckets first."""
    scores = engine.scores(position, METRICS["patterns"])
    scores[position.candidates] -= 1
    order: list[int] = np.argsort(scores, kind="stable")[: np.isfinite(scores).sum()].tolist()
    return order


class Leaders:
    """The `top` cheapest guesses so far, and all that tie with the last. Threads may share it."""

    def __init__(self, top: int) -> None:
        self._top, self._lock = top, threading.Lock()
        self.standings: list[tuple[Cost, int]] = []  # Cost and guess, in order of preference.
        self.rival: Cost | None = None  # A guess that costs more than this is out.

    def enter(self, guess: int, cost: Cost) -> None:
        with self._lock:
            insort(self.standings, (cost, guess))
            if len(self.standings) >= self._top:
                self.rival = self.standings[self._top - 1][0]
                while self.standings[-1][0] > self.rival:
                    self.standings.pop()

    def challenge(self, pricer: Pricer, position: Position, guesses: Iterable[int]) -> None:
        """Price the guesses against the leaders. Threads share the work by sharing an iterator."""
        for guess in guesses:
            if (cost := pricer.cost(position, guess, self.rival)) is not None:
                self.enter(guess, cost)
