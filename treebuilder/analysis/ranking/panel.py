"""Who judges the openers on an agenda: this machine's threads, or a cluster."""

from collections.abc import Callable
from typing import Protocol

from treebuilder.analysis.ranking.agenda import Agenda
from treebuilder.analysis.ranking.judges import Judge
from treebuilder.running import Budget, Runner
from treebuilder.search.engine import Engine


class Panel(Protocol):
    @property
    def is_waiting(self) -> bool:
        """Is there nobody to do the work?"""

    def hear(self, agenda: Agenda, seconds: float, tick: Callable[[], None]) -> None:
        """Empty the agenda, calling `tick` now and then. Raise Stopped if the seconds run out."""


class Threads:
    """Threads that each take the next opener, and share one memo."""

    is_waiting = False

    def __init__(self, engine: Engine, judge: Judge, jobs: int) -> None:
        self._engine, self._judge = engine, judge
        self._jobs = jobs if judge.gains_from_threads else 1

    def hear(self, agenda: Agenda, seconds: float, tick: Callable[[], None]) -> None:
        def work() -> None:
            while opener := agenda.take():
                agenda.record(self._judge.verdict(opener, agenda.bar))

        with Runner(Budget(max(0, seconds), self._jobs), self._engine.flag, tick) as runner:
            runner.run(work)
        runner.raise_if_pressed()
