"""What a piece of work may spend, and the threads that spend it."""

import copy
import math
import os
import signal
import threading
import time
import traceback
from array import array
from collections.abc import Callable, Iterable
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from typing import Any, Literal, Self, TypeVar

from treebuilder.errors import InputError

Item = TypeVar("Item")

MAX_THREADS = 256
_POLL_SECONDS = 0.1
_TICK_SECONDS = 0.25
_FIRST_TICK_SECONDS = 1.0  # A tick may draft trees, which quick work can do without.
_NOTHING: Any = object()


class Stopped(Exception):
    """The work was told to stop before it had its answer."""


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a search. `so_far` is its best result: a `tree`, a `ranking` or another."""

    def __init__(self, so_far: Any) -> None:
        super().__init__()
        self.so_far = self.tree = self.ranking = so_far


@dataclass(frozen=True, kw_only=True)
class Progress:
    """A moment in some work. Figures that the stage does not have are 0 or None.

    stage: "compiling" is reported once if the kernels are not yet cached, and "resuming" once if a
        results file has lines. "waiting" replaces "ranking" while a cluster has no worker.
    gauge: while compiling, a function that any thread may ask how much is done, from 0 to 1.
    total, lost: while "searching", those of the best tree so far, by weight.
    lower_bound: the optimal tree's total is no less.
    weight: that of all the answers, if they have weights, to turn those three into means.
    claims: while "certifying" or "checking" a certificate, how many are done.
    done, todo: how many openers or games are dealt with, and of how many. `done` falls back if too
        few openers win every game, so that the others have to be valued after all.
    seconds_left: an estimate from the recent pace.
    leader: the best opener so far.
    damaged: how many lines of the results file could not be used.
    """

    stage: Literal[
        "compiling",
        "searching",
        "certifying",
        "checking",
        "resuming",
        "ranking",
        "waiting",
        "playing",
    ]
    seconds: float = 0.0
    gauge: Callable[[], float] | None = field(default=None, repr=False, compare=False)
    total: int = 0
    lost: int = 0
    lower_bound: int = 0
    weight: int = 0
    claims: int = 0
    done: int = 0
    todo: int = 0
    seconds_left: float | None = None
    leader: str | None = None
    damaged: int = 0

    @property
    def openers(self) -> int:
        """In a ranking, how many are entered."""
        return self.todo


Listener = Callable[[Progress], None]


def usable_cores() -> int:
    """Return how many cores this process may run on."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Budget:
    """How long some work may take, on how many threads, and who hears of its progress.

    Its clock starts when it is made.
    """

    def __init__(
        self,
        seconds: float = math.inf,
        threads: int | None = None,
        listener: Listener | None = None,
    ) -> None:
        if not seconds >= 0:
            raise InputError(f"the time limit must be 0 or more seconds, or inf, not {seconds}")
        if threads is not None and not 1 <= threads <= MAX_THREADS:
            raise InputError(f"the number of jobs must be from 1 to {MAX_THREADS}, not {threads}")
        self.seconds, self.threads = seconds, threads or usable_cores()
        self.report = listener or (lambda _: None)
        self.reserve = 0.0  # Seconds that are kept back for what follows the work.
        self.restart()

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self._started

    @property
    def left(self) -> float:
        return max(0.0, self.seconds - self.reserve - self.elapsed)

    def restart(self) -> None:
        """Start the clock again, after a wait that is not the work's own, such as compiling."""
        self._started = time.monotonic()

    def report_compiling(self, progress: Progress) -> None:
        """Listen to a search whose figures are not this work's, and pass on only a compile."""
        if progress.stage == "compiling":
            self.report(progress)

    def part(self, seconds: float) -> Self:
        """Return a budget for the next so many seconds, or for what is left if that is less."""
        part = copy.copy(self)
        part.seconds, part.reserve = min(seconds, self.left), 0.0
        part.restart()
        return part

    def share(self, fraction: float) -> Self:
        """Return a budget for a fraction of what is left."""
        return self.part(self.left * fraction)


class StopFlag:
    """Tells threads to stop. Compiled code polls `cell`, where any value but 0 means stop."""

    def __init__(self) -> None:
        self.cell = array("q", [0])

    def set(self) -> None:
        self.cell[0] = 1

    def clear(self) -> None:
        self.cell[0] = 0

    def check(self) -> None:
        """Raise Stopped if the flag is set."""
        if self.cell[0]:
            raise Stopped


class HeldInterrupts:
    """Within this block Ctrl-C only sets `pressed`, so pressing it again cannot lose work.

    A program that has its own handler, or calls from another thread, is left alone.
    """

    def __init__(self) -> None:
        self.pressed = False
        self._is_holding = False

    def __enter__(self) -> Self:
        self._is_holding = (
            threading.current_thread() is threading.main_thread()
            and signal.getsignal(signal.SIGINT) is signal.default_int_handler
        )
        if self._is_holding:
            signal.signal(signal.SIGINT, self._press)
        return self

    def __exit__(self, *_: object) -> None:
        if self._is_holding:
            signal.signal(signal.SIGINT, signal.default_int_handler)

    def _press(self, *_: object) -> None:
        self.pressed = True

    def raise_if_pressed(self) -> None:
        if self.pressed:
            raise KeyboardInterrupt


class Runner(HeldInterrupts):
    """Worker threads, while the caller's thread stays free for the clock, progress and Ctrl-C.

    flag: what the work polls. It is set at the deadline, at Ctrl-C, and when any thread fails.
    tick: called on the caller's thread a few times a second. If it raises, the work stops.
    """

    def __init__(
        self, budget: Budget, flag: StopFlag, tick: Callable[[], None] = lambda: None
    ) -> None:
        super().__init__()
        self._budget, self._flag, self._tick = budget, flag, tick
        self._threads = ThreadPoolExecutor(budget.threads, "treebuilder")
        self._next_tick = time.monotonic() + _FIRST_TICK_SECONDS

    def __exit__(self, *_: object) -> None:
        self._threads.shutdown()
        super().__exit__()

    def run(self, work: Callable[[], None], within: Budget | None = None) -> None:
        """Call `work` on every thread and wait for all. Raise Stopped if the time runs out.

        within: a part of the runner's budget.
        """
        budget = within or self._budget
        self.raise_if_pressed()
        if not budget.left:
            raise Stopped
        futures = [self._threads.submit(work) for _ in range(self._budget.threads)]
        try:
            while budget.left:
                done, pending = wait(futures, min(_POLL_SECONDS, budget.left), FIRST_EXCEPTION)
                if not pending or any(future.exception() for future in done):
                    break
                self.raise_if_pressed()
                if time.monotonic() >= self._next_tick and budget.left:
                    self._tick()
                    self._next_tick = time.monotonic() + _TICK_SECONDS
        finally:
            self._flag.set()
            wait(futures)
            self._flag.clear()
        if errors := [error for future in futures if (error := future.exception())]:
            for error in errors:  # Or they keep what the work used until the collector runs.
                traceback.clear_frames(error.__traceback__)
            # One thread's error stops the others: report the cause, not the effect.
            raise min(errors, key=lambda error: isinstance(error, Stopped))

    def each(
        self, task: Callable[[Item], object], items: Iterable[Item], within: Budget | None = None
    ) -> None:
        """Share the items among the threads. Each is drawn only when a thread is free for it."""
        remaining, drawing = iter(items), threading.Lock()

        def draw() -> Item:
            with drawing:
                return next(remaining, _NOTHING)

        def work() -> None:
            while (item := draw()) is not _NOTHING:
                self._flag.check()
                task(item)

        self.run(work, within)


def is_from_ctrl_c(error: BaseException | None) -> bool:
    """Did Ctrl-C cause this error? During an import it can come out as another kind."""
    while error is not None and not isinstance(error, KeyboardInterrupt):
        error = error.__context__
    return error is not None
