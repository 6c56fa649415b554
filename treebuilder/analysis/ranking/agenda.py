"""One pass over the openers: which are still to be judged, and how long that may take."""

from bisect import bisect_right
from collections import deque
from collections.abc import Sequence

from treebuilder.analysis.ranking.standings import Standings
from treebuilder.analysis.ranking.verdict import Cost, Verdict


class Agenda:
    """The openers whose verdicts do not answer the bar, held under a ceiling. Threads share it."""

    def __init__(self, openers: Sequence[str], standings: Standings, ceiling: Cost | None) -> None:
        self._standings, self._ceiling = standings, ceiling
        bar = self.bar
        self._queue = deque(word for word in openers if not standings.is_settled(word, bar))
        self._open = set(self._queue)
        self._history: list[tuple[float, int]] = []  # Seconds, and how many were then left.

    @property
    def bar(self) -> Cost | None:
        return self._standings.bar(self._ceiling)

    @property
    def left(self) -> int:
        """How many openers are waiting or being judged."""
        return len(self._open)

    def take(self) -> str | None:
        """Return the next opener to judge, or None if none is waiting."""
        while True:
            try:
                opener = self._queue.popleft()
            except IndexError:
                return None
            if not self._standings.is_settled(opener, self.bar):
                return opener
            self._open.discard(opener)

    def put_back(self, openers: Sequence[str]) -> None:
        self._queue.extendleft(reversed(openers))

    def record(self, verdict: Verdict) -> None:
        self._standings.record(verdict)
        self._open.discard(verdict.opener)

    def seconds_left(self, now: float) -> float | None:
        """Estimate from the last third of the time, as the first openers are much the slowest."""
        history, left = self._history, self.left
        history.append((now, left))
        since = now - (now - history[0][0]) / 3
        then, left_then = history[max(0, bisect_right(history, since, key=lambda at: at[0]) - 1)]
        if left_then == left:
            then, left_then = history[0]
        return left * (now - then) / (left_then - left) if left_then > left else None
