"""Threads that share a search's steps, while the caller's thread watches the clock and Ctrl-C."""

import threading
import time
from collections.abc import Callable, Iterable
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait

from treebuilder.results.progress import Listener, Progress
from treebuilder.running import HeldInterrupts

Step = Callable[[], None]

_POLL_SECONDS = 0.2


class OutOfTime(Exception):
    """The search was stopped. What it had found is on its board."""


class Team:
    """Its clock starts when it is made."""

    def __init__(self, jobs: int | None, time_limit: float, progress: Listener) -> None:
        self._jobs, self._time_limit, self._progress = jobs, time_limit, progress
        self._started = time.monotonic()
        self._is_stopped = False

    def check(self) -> None:
        """Raise OutOfTime if the work must end."""
        if self._is_stopped or self._seconds >= self._time_limit:
            raise OutOfTime

    def run_here(self, steps: Iterable[Step]) -> None:
        """Take the steps in turn, on this thread."""
        self.check()
        for step in steps:
            self.check()
            step()

    def run(self, steps: Iterable[Step]) -> None:
        """Share the steps among the threads. Each is drawn only when a thread is free for it."""
        from treebuilder.running import usable_cores  # Only now: it loads numba.

        jobs = self._jobs or usable_cores()
        remaining, drawing = iter(steps), threading.Lock()

        def draw() -> Step | None:
            with drawing:
                return next(remaining, None)

        with HeldInterrupts() as interrupts, ThreadPoolExecutor(jobs) as threads:
            futures = [threads.submit(self.run_here, iter(draw, None)) for _ in range(jobs)]
            try:
                while True:
                    done, pending = wait(futures, _POLL_SECONDS, FIRST_EXCEPTION)
                    interrupts.raise_if_pressed()
                    for future in done:
                        future.result()
                    if not pending:
                        return
                    self._progress(Progress(stage="searching", seconds=self._seconds))
            except BaseException:
                self._is_stopped = True
                raise

    @property
    def _seconds(self) -> float:
        return time.monotonic() - self._started
