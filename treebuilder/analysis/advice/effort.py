"""How long a question may take, on how many threads, and who hears of its progress."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from treebuilder.search.crew import usable_cores
from treebuilder.search.kernels.jit import on_compiling
from treebuilder.search.progress import Listener, compiling_notice

WINDING_UP_SECONDS = 0.15  # For the threads to stop, and the result to be put together.
LEAST_SECONDS = 0.25  # What a search gets even if loading it took all the time.


class Effort:
    """A time limit that runs from `started`. It counts loading the search, but not compiling it."""

    def __init__(
        self, seconds: float, jobs: int | None, listener: Listener, started: float
    ) -> None:
        self.jobs, self.listener = jobs or usable_cores(), listener
        self._seconds, self._deadline = seconds, started + seconds

    @property
    def left(self) -> float:
        """The seconds that a search may still take."""
        return max(0.0, self._deadline - WINDING_UP_SECONDS - time.monotonic())

    def share(self, fraction: float) -> "Effort":
        """Return a part of what is left."""
        return Effort(self.left * fraction, self.jobs, self.listener, time.monotonic())

    @contextmanager
    def loading(self) -> Iterator[None]:
        """Announce any compiling within this block, and start the clock again after it."""
        announce, seconds = compiling_notice(self.listener), min(self._seconds, LEAST_SECONDS)

        def compiling() -> None:
            nonlocal seconds
            seconds = self._seconds
            announce()

        with on_compiling(compiling):
            yield
        self._deadline = max(self._deadline, time.monotonic() + seconds)
