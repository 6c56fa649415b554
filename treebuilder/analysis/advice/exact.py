"""The best guesses of a position under an exact objective, with an answer ready at any moment."""

import threading
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile

import numpy as np

from treebuilder.analysis.advice.plans import Planner
from treebuilder.analysis.advice.spot import LEAST_SECONDS, Spot, Verdict
from treebuilder.analysis.advice.standings import Standings
from treebuilder.results.advice import Suggestion
from treebuilder.running import Runner, Stopped
from treebuilder.search.engine import UNBOUNDED, Engine, Position
from treebuilder.search.objectives.exact import Average
from treebuilder.search.objectives.greedy import Patterns
from treebuilder.search.objectives.order import Cost, Stage
from treebuilder.search.pricing import price
from treebuilder.search.problem import Problem

FAVOURITES = 100  # This many of the likeliest guesses are priced first, to set a cost to beat.
# If that takes longer than this (or than a share of the time), a search that proves nothing looks
# for good trees first.
PATIENCE_SECONDS = 1.5
PATIENCE_SHARE = 0.25
QUICK_WIDTH = 4
QUICK_SHARE = 0.7


class Ranking:
    """One search for the `top` guesses of a position, and for what the `tries` cost."""

    def __init__(self, spot: Spot, top: int, tries: Sequence[int]) -> None:
        self._spot, self._engine, self._position = spot, spot.engine, spot.position
        self._problem, self._top, self._tries = spot.problem, top, tries
        self._guesses = _likeliest_first(self._engine, self._position)
        self._planner = Planner(spot, spot.problem)
        self._standings = Standings(self._planner, top, self._guesses)
        self._settled: set[int] = set()  # Guesses that are proven, or shown not to lead.

    def run(self) -> Verdict:
        """Return the ranking, proven unless time runs out."""
        effort = self._spot.budget
        self._draft(time.monotonic() + max(effort.left, LEAST_SECONDS))
        is_proven = False
        self._budget = effort.share(1)
        with Runner(self._budget, self._engine.flag) as self._crew, suppress(Stopped):
            self._search(effort.left)
            is_proven = True
        self._crew.raise_if_pressed()
        return Verdict(
            tuple(map(self._suggestion, self._standings.leaders)),
            tuple(map(self._suggestion, self._tries)),
            "proven" if is_proven else "best-found",
        )

    def _draft(self, deadline: float) -> None:
        """Have an answer ready. It is better short than padded with plans that took no thought."""
        for guess in dict.fromkeys([self._guesses[0], *self._tries, *self._guesses[: self._top]]):
            if time.monotonic() < deadline or not self._standings.plans:
                self._standings.offer(self._planner.drafted(guess, self._engine))
            elif guess in self._tries:
                self._standings.offer(self._planner.hasty(guess))

    def _search(self, seconds: float) -> None:
        favourites = [*self._tries, *self._guesses[: FAVOURITES + self._top]]
        try:
            self._share(self._settle, favourites, min(PATIENCE_SECONDS, seconds * PATIENCE_SHARE))
        except Stopped:
            if seconds > PATIENCE_SECONDS:
                self._engine.enlarge_memo()
            with suppress(Stopped):
                self._share(self._quick_planner(), favourites, seconds * QUICK_SHARE)
            self._share(self._settle, [*self._standings.leaders, *favourites], seconds)
        self._share(self._settle, self._contenders(seconds), seconds)

    def _share(self, task: Callable[[int], None], guesses: Iterable[int], deadline: float) -> None:
        """Have the threads do a task for each guess that is not yet settled."""
        queue = iter([guess for guess in dict.fromkeys(guesses) if guess not in self._settled])

        def work() -> None:
            for guess in queue:
                task(guess)

        self._crew.run(work, self._budget.part(max(0, deadline - self._budget.elapsed)))

    def _settle(self, guess: int) -> None:
        """Give a guess its optimal plan, or show that it needs none."""
        standings, planner, is_tried = self._standings, self._planner, guess in self._tries
        rival = None if is_tried else standings.rival
        cost = price(self._engine, planner.order, self._position, guess, rival)
        if cost is None and is_tried:
            # It cannot avoid a loss: show the best that it can do.
            planner = Planner(self._spot, replace(self._problem, no_losses=False))
            cost = price(self._engine, planner.order, self._position, guess)
        if cost is not None and (is_tried or standings.could_lead(guess, cost)):
            for plan in planner.optimal(guess, cost):
                standings.offer(plan)
        self._settled.add(guess)

    def _quick_planner(self) -> Callable[[int], None]:
        """Return a task that plans a guess by trying only the likeliest guesses after it."""
        engine = self._engine.drafting(QUICK_WIDTH)
        # With no cap to keep, a narrow search always finds a tree.
        objective = Average() if self._problem.order.seeks_cap else self._problem.objective
        planner = Planner(self._spot, Problem(self._spot.game, objective))
        standings = Standings(planner, self._top, self._guesses)

        def task(guess: int) -> None:
            rival = None if guess in self._tries else standings.rival
            if price(engine, planner.order, self._position, guess, rival) is not None:
                plan = planner.drafted(guess, engine)
                standings.offer(plan)
                self._standings.offer(plan)

        return task

    def _contenders(self, deadline: float) -> list[int]:
        """Return guesses that include all that could still lead.

        Where only the total is at stake, one kernel sifts them several times faster than pricing
        each, for it narrows the table first. Meanwhile the other threads go on pricing.
        """
        rival, order, made = self._standings.rival, self._planner.order, len(self._spot.moves)
        if rival is None or not order.stages(made)[-1].is_total:
            return self._guesses
        if order.seeks_cap:
            cap, total = rival
            # Any guess that ends sooner, and those that end as soon at no greater total.
            sooner, as_soon = (order.capped(last).whole(made) for last in (cap - 1, cap))
            goals: list[tuple[Stage, Cost]] = [(sooner, (UNBOUNDED - 1,)), (as_soon, (total,))]
        elif not any(rival[:-1]):
            goals = [(order.whole(made), rival)]
        else:
            return self._guesses

        found: set[int] = set()
        sifter, is_sifted = threading.Lock(), threading.Event()
        queue = iter([guess for guess in self._guesses if guess not in self._settled])

        def work() -> None:
            if sifter.acquire(blocking=False):
                for goal, cost in goals:
                    every = len(self._spot.words)
                    found.update(self._engine.optimal_guesses(self._position, goal, cost, every))
                is_sifted.set()
            for guess in takewhile(lambda _: not is_sifted.is_set(), queue):
                self._settle(guess)

        self._crew.run(work, self._budget.part(max(0, deadline - self._budget.elapsed)))
        return [guess for guess in self._guesses if guess in found]

    def _suggestion(self, guess: int) -> Suggestion:
        plan = self._standings.plans[guess]
        return self._spot.suggestion(guess, plan.wins, "proven" if plan.is_proven else "best-found")


def _likeliest_first(engine: Engine, position: Position) -> list[int]:
    """Return the guesses worth playing, those that make the most buckets first."""
    scores = engine.scores(position, Patterns())
    scores[position.candidates] -= 1
    order: list[int] = np.argsort(scores, kind="stable")[: np.isfinite(scores).sum()].tolist()
    return order
