"""The verdicts so far, and the openers that lead."""

import threading
from bisect import insort
from collections.abc import Callable, Iterable

from treebuilder.analysis.ranking.verdict import Cost, Verdict, height


class Standings:
    """The `top` cheapest openers so far. Threads may share it.

    Once there are that many, the last one's cost is the bar, and it only ever falls. An opener
    worse than an earlier bar is therefore worse than the final one, and the leaders are the true
    leaders as soon as every opener has a verdict that answers the bar. That test asks nothing of
    where the verdicts came from, so they may be those of an earlier run with another `top`.

    keep: is given each new verdict before it counts, one at a time.
    """

    def __init__(self, top: int, known: Iterable[Verdict], keep: Callable[[Verdict], None]) -> None:
        self._top, self._keep, self._lock = top, keep, threading.Lock()
        self._verdicts: dict[str, Verdict] = {}
        self._bar: Cost | None = None
        self.leaders: list[Verdict] = []
        for verdict in known:
            self._count(verdict)

    def bar(self, ceiling: Cost | None = None) -> Cost | None:
        """Return what an opener must pass to join the leaders, or `ceiling` if that is lower."""
        return self._bar if ceiling is None else min(self._bar, ceiling, key=height)

    def is_settled(self, opener: str, bar: Cost | None) -> bool:
        verdict = self._verdicts.get(opener)
        return verdict is not None and verdict.answers(bar)

    def record(self, verdict: Verdict) -> None:
        with self._lock:
            self._keep(verdict)
            self._count(verdict)

    def _count(self, verdict: Verdict) -> None:
        if self.is_settled(verdict.opener, verdict.worse_than):
            return
        self._verdicts[verdict.opener] = verdict
        if verdict.cost is not None and (self._bar is None or verdict.cost < self._bar):
            insort(self.leaders, verdict, key=lambda leader: leader.cost or ())
            del self.leaders[self._top :]
            if len(self.leaders) == self._top:
                self._bar = self.leaders[-1].cost
