"""The best plan so far for each guess of a position, and which guesses lead."""

import threading
from collections.abc import Collection

from treebuilder.analysis.advice.plans import Merit, Plan, Planner
from treebuilder.search.objectives.order import Cost


class Standings:
    """Plans are real trees, so even an unproven one is a cost to beat. Threads may share this.

    allowed: the guesses that may lead. Others are only kept.
    """

    def __init__(self, planner: Planner, top: int, allowed: Collection[int]) -> None:
        self._planner, self._top, self._allowed = planner, top, frozenset(allowed)
        self._lock = threading.Lock()
        self.plans: dict[int, Plan] = {}
        self._leaders: dict[int, Merit] = {}

    def offer(self, plan: Plan) -> None:
        """Keep a plan if it is the best so far for its guess."""
        merit = self._planner.merit(plan)
        with self._lock:
            held = self.plans.get(plan.guess)
            if (
                held
                and not plan.is_proven
                and (held.is_proven or self._planner.merit(held) < merit)
            ):
                return
            self.plans[plan.guess] = plan
            if plan.guess in self._allowed:
                entries = (self._leaders | {plan.guess: merit}).items()
                self._leaders = dict(sorted(entries, key=lambda entry: entry[1])[: self._top])

    @property
    def leaders(self) -> list[int]:
        """The best guesses, the best first."""
        return list(self._leaders)

    @property
    def rival(self) -> Cost | None:
        """A guess that costs more than this cannot lead."""
        last = self._last
        return None if last is None or last.is_ruled_out else last.cost

    def could_lead(self, guess: int, cost: Cost) -> bool:
        """Is a guess that was priced at this cost worth a plan?"""
        last = self._last
        return last is None or self._planner.best_case(guess, cost) <= last

    @property
    def _last(self) -> Merit | None:
        merits = list(self._leaders.values())
        return merits[-1] if len(merits) == self._top else None
