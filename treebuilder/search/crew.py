"""Worker threads, and a main thread that stays free for the clock, progress and Ctrl-C."""

import os
import time
from collections.abc import Callable
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from typing import Self

from treebuilder.running import HeldInterrupts
from treebuilder.search.engine import Engine, Stopped

POLL_SECONDS = 0.1
TICK_SECONDS = 0.25
FIRST_TICK_SECONDS = 0.75  # A tick drafts trees, which a quick search can do without.


def usable_cores() -> int:
    """Return how many cores this process may run on."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Crew:
    """Threads that work on one engine. Its clock starts when it is made, and it holds Ctrl-C."""

    def __init__(self, engine: Engine, jobs: int, tick: Callable[[], None]) -> None:
        self._engine, self._jobs, self._tick = engine, jobs, tick
        self._threads = ThreadPoolExecutor(jobs, "treebuilder")
        self.interrupts = HeldInterrupts()
        self._started = time.monotonic()
        self._next_tick = FIRST_TICK_SECONDS

    def __enter__(self) -> Self:
        self.interrupts.__enter__()
        return self

    def __exit__(self, *_: object) -> None:
        self._engine.stop()
        self._threads.shutdown()
        self.interrupts.__exit__()

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._started

    def run(self, work: Callable[[], None], deadline: float) -> None:
        """Call `work` on every thread and wait for all. At the deadline, stop them: Stopped."""
        self.interrupts.raise_if_pressed()
        if self.seconds >= deadline:
            raise Stopped
        self._engine.resume()
        futures = [self._threads.submit(work) for _ in range(self._jobs)]
        try:
            while self.seconds < deadline:
                timeout = min(POLL_SECONDS, deadline - self.seconds)
                done, pending = wait(futures, max(0, timeout), FIRST_EXCEPTION)
                if not pending or any(future.exception() for future in done):
                    break
                self.interrupts.raise_if_pressed()
                if self._next_tick <= self.seconds < deadline:
                    self._tick()
                    self._next_tick = self.seconds + TICK_SECONDS
        finally:
            self._engine.stop()
            wait(futures)
        errors = [error for future in futures if (error := future.exception())]
        if errors:
            # One thread's error stops the others: report the cause, not the effect.
            raise min(errors, key=lambda error: isinstance(error, Stopped))
