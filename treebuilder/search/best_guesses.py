"""The best few guesses of a position. Ranking the openers is the case at the first position.

A guess's *cost* is a tuple of integers, compared in order, the lowest best. It ends with the
guess's place in the order of preference, so no two are equal. A *bar* is a cost, or the start of
one: a guess is worse than the bar if that much of its own cost is greater.
"""

import math
import threading
from abc import ABC, abstractmethod
from bisect import insort
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from treebuilder.search.objectives.order import Cost
from treebuilder.tree.figures import Summary


class Verdict(NamedTuple):
    """A fact about a guess, which holds whatever other guesses are ranked.

    It has this `cost`; or it is `worse_than` this bar; or, with neither, it loses a game where
    none may be lost.

    summary: the results of a tree that starts with the guess.
    is_draft: all this is said only of that tree, and a better one may yet be found.
    """

    guess: str
    cost: Cost | None = None
    worse_than: Cost | None = None
    summary: Summary | None = None
    is_draft: bool = False

    def answers(self, bar: Cost | None) -> bool:
        """Does this give the guess's cost, or show that it does not pass the bar?"""
        return self.worse_than is None or _height(self.worse_than) >= _height(bar)


class Valuer(ABC):
    """Values the guesses of one position, from any thread. The engine's flag stops it.

    places: each word's place in the order of preference.
    """

    places: Mapping[str, int]
    gains_from_threads = True

    @abstractmethod
    def verdict(self, guess: str, bar: Cost | None) -> Verdict:
        """Return a verdict that answers the bar."""

    def ceilings(self) -> list[Cost]:
        """Return bars to try first, as they are quick to test and enough guesses often pass."""
        return []


class BestGuesses:
    """The search for the `top` cheapest of some guesses. Threads may share it.

    Once there are that many leaders, the last one's cost is the bar, and it only ever falls. A
    guess worse than an earlier bar is therefore worse than the final one, and the leaders are the
    true leaders as soon as every guess has a verdict that answers the bar. That test asks nothing
    of where the verdicts came from, so they may be those of an earlier run with another `top`.
    A draft is a real tree, so it too sets a cost to beat, but it settles nothing.

    known: verdicts to start from.
    keep: is given each new verdict before it counts, one at a time.
    """

    def __init__(
        self,
        valuer: Valuer,
        guesses: Sequence[str],
        top: int,
        known: Iterable[Verdict] = (),
        keep: Callable[[Verdict], None] = lambda _: None,
    ) -> None:
        self.guesses, self._entered = guesses, frozenset(guesses)
        self._valuer, self._top, self._keep = valuer, top, keep
        self._lock = threading.Lock()
        self._proven: dict[str, Verdict] = {}
        self._open = set(guesses)
        self._last_cost: Cost | None = None
        self._ceiling: Cost | None = None
        self.valued: dict[str, Verdict] = {}  # The best for each guess, even one not entered.
        self.leaders: list[Verdict] = []
        for verdict in known:
            self._count(verdict)

    def run(self, settle_all: Callable[[list[str]], None]) -> None:
        """Find the leaders. `settle_all` must get each guess that it is given a verdict."""
        ceilings = self._valuer.ceilings() if self._top < len(self.guesses) else []
        for ceiling in *ceilings, None:
            self._ceiling, self._open = ceiling, set(self.guesses)
            if unsettled := list(filter(self.needs_verdict, self.guesses)):
                settle_all(unsettled)

    def settle(self, guess: str) -> None:
        """Value a guess or show that it does not pass the bar, unless that is done."""
        if self.needs_verdict(guess):
            self.record(self._valuer.verdict(guess, self.bar))

    def needs_verdict(self, guess: str) -> bool:
        if self.is_settled(guess, self.bar):
            self._open.discard(guess)
            return False
        return True

    def record(self, verdict: Verdict) -> None:
        with self._lock:
            self._keep(verdict)
            self._count(verdict)
            if not verdict.is_draft:
                self._open.discard(verdict.guess)

    def is_settled(self, guess: str, bar: Cost | None) -> bool:
        verdict = self._proven.get(guess)
        return verdict is not None and verdict.answers(bar)

    @property
    def bar(self) -> Cost | None:
        """What a guess must pass to join the leaders, or a ceiling that is lower."""
        if self._ceiling is None:
            return self._last_cost
        return min(self._last_cost, self._ceiling, key=_height)

    @property
    def left(self) -> int:
        """How many guesses await a verdict. It rises if too few of them pass a ceiling."""
        return len(self._open)

    @property
    def settled(self) -> int:
        """How many guesses are valued, or shown to be worse than the leaders."""
        return sum(self.is_settled(guess, self._last_cost) for guess in self.guesses)

    def _count(self, verdict: Verdict) -> None:
        if self.is_settled(verdict.guess, verdict.worse_than):
            return
        held = self.valued.get(verdict.guess)
        if not verdict.is_draft:
            self._proven[verdict.guess] = verdict
        elif held and _height(held.cost) < _height(verdict.cost):
            return
        if verdict.cost or verdict.summary:
            self.valued[verdict.guess] = verdict
        if verdict.cost and verdict.guess in self._entered:
            self._place(verdict, held)

    def _place(self, verdict: Verdict, instead_of: Verdict | None) -> None:
        if instead_of and instead_of in self.leaders:
            self.leaders.remove(instead_of)
        insort(self.leaders, verdict, key=lambda leader: leader.cost or ())
        del self.leaders[self._top :]
        if len(self.leaders) == self._top:
            self._last_cost = self.leaders[-1].cost


def _height(bar: Cost | None) -> tuple[float, ...]:
    """Return a key that orders bars: a higher one lets more guesses pass, and None lets all."""
    return (*(bar or ()), math.inf)
