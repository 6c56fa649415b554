"""A panel of Dask workers, and this end of the connection to them."""

import math
import pickle
import time
import zlib
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any, Self

from treebuilder.analysis.ranking.agenda import Agenda
from treebuilder.analysis.ranking.question import Question
from treebuilder.analysis.ranking.worker import hear_batch, release
from treebuilder.errors import InputError, TreebuilderError
from treebuilder.extras import install_command
from treebuilder.running import HeldInterrupts, Stopped

CONNECT_SECONDS = 10
MAX_BATCH = 500
POLL_SECONDS = 0.1
TICK_SECONDS = 0.25


class Cluster:
    """Hands out batches of openers, each with the bar of the moment.

    Workers keep nothing that matters: if one dies, the scheduler gives its batches to another.
    """

    def __init__(self, address: str, question: Question) -> None:
        self._address = address
        self._brief = release(), zlib.compress(pickle.dumps(question))
        self._threads = 0

    def __enter__(self) -> Self:
        if not self._address.strip():
            raise InputError("the scheduler's address is empty")
        try:
            from distributed import Client
        except ImportError:
            raise InputError(
                f"a scheduler needs Dask distributed: run {install_command('cluster')}"
            ) from None
        try:
            connect: Callable[..., Any] = Client
            self._client = connect(self._address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, RuntimeError) as error:
            raise InputError(f"cannot reach a scheduler at {self._address}: {error}") from None
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(OSError):
            self._client.close()  # That cancels the batches still out.

    @property
    def is_waiting(self) -> bool:
        return self._threads == 0

    def hear(self, agenda: Agenda, seconds: float, tick: Callable[[], None]) -> None:
        deadline, next_tick = time.monotonic() + seconds, -math.inf
        out: dict[Any, list[str]] = {}
        back: SimpleQueue[Any] = SimpleQueue()
        size = 1  # The first openers are slow, and set the bar for the rest.
        with HeldInterrupts() as interrupts:
            while agenda.left:
                interrupts.raise_if_pressed()
                if time.monotonic() >= deadline:
                    raise Stopped
                if time.monotonic() >= next_tick:
                    self._count_threads()
                    tick()
                    next_tick = time.monotonic() + TICK_SECONDS
                while len(out) < self._threads and (batch := self._batch(agenda, size)):
                    future = self._submit(batch, agenda)
                    out[future] = batch
                    future.add_done_callback(back.put)
                with suppress(Empty):
                    future = back.get(timeout=POLL_SECONDS)
                    size = min(MAX_BATCH, 2 * self._collect(future, out.pop(future), agenda))

    def _batch(self, agenda: Agenda, size: int) -> list[str]:
        share = -(-agenda.left // self._threads)
        return [opener for _ in range(min(size, share)) if (opener := agenda.take())]

    def _count_threads(self) -> None:
        try:
            if self._client.status != "running":
                raise self._lost()
            self._threads = sum(self._client.nthreads().values())
        except (OSError, RuntimeError, CancelledError):
            raise self._lost() from None

    def _submit(self, batch: list[str], agenda: Agenda) -> Any:
        # As bytes, for Dask would search lists and tuples for the names of other tasks.
        task = pickle.dumps((*self._brief, batch, agenda.bar))
        try:
            return self._client.submit(hear_batch, task, pure=False)
        except Exception:
            self._count_threads()  # Names the cause, if the scheduler has gone.
            raise

    def _collect(self, future: Any, batch: list[str], agenda: Agenda) -> int:
        """Record a batch's verdicts, put back the openers it had no time for, and count them."""
        try:
            verdicts = future.result()
        except TreebuilderError:
            raise
        except Exception as error:
            self._count_threads()
            cause = f"{type(error).__name__}: {str(error).strip().partition(chr(10))[0]}"
            raise InputError(f"the workers at {self._address} failed: {cause}") from error
        for verdict in verdicts:
            agenda.record(verdict)
        agenda.put_back(batch[len(verdicts) :])
        return len(verdicts)

    def _lost(self) -> InputError:
        return InputError(f"lost the connection to the scheduler at {self._address}")
