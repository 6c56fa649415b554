"""Valuing openers on Dask workers: this end of the connection, and what runs at the other."""

import hashlib
import logging
import pickle
import threading
import zlib
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import CancelledError
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any, Self

from treebuilder.errors import InputError, TreebuilderError
from treebuilder.extras import install_command
from treebuilder.features.ranking.compute.question import Question
from treebuilder.features.ranking.compute.valuers import OpenerMeasures, make_room, valuer_for
from treebuilder.game import vocabulary
from treebuilder.running import Budget, Runner, StopFlag, Stopped
from treebuilder.search.best_guesses import BestGuesses, Verdict
from treebuilder.search.engine import Engine
from treebuilder.search.objectives.order import Cost

_MAX_BATCH = 500
_BATCH_SECONDS = 2.0  # No opener is started after this, so that a worker's death loses little.
_POLL_SECONDS = 0.1
_RECOUNT_SECONDS = 0.25

# The code that decides a verdict. Its hash catches a stale copy, not a worker that lies.
_SOURCES = "game/*.py", "search/**/*.py", "features/ranking/compute/*.py", "tree/*.py", "running.py"

_building = threading.Lock()


def source_hash() -> str:
    """Return a hash of the code on disk that decides a verdict, and of the words that it knows."""
    package = Path(__file__).parents[3]
    paths = [path for pattern in _SOURCES for path in package.glob(pattern)]
    code = {path.relative_to(package).as_posix(): path.read_text("utf-8") for path in paths}
    words = vocabulary.sizes().items(), vocabulary.familiar(), vocabulary.offensive()
    parts = [sorted(part) for part in (code.items(), *words)]
    return hashlib.sha256(ascii(parts).encode()).hexdigest()


# A worker may outlive an upgrade, so this is taken as its first task imports the search.
_LOADED_HASH = source_hash()


class Cluster:
    """Hands out batches of openers, each with the bar of the moment.

    Workers keep nothing that matters: if one dies, the scheduler gives its batches to another.
    If it gives up on a batch, each of its openers is tried once more, with nothing else running.

    unfinished: the openers whose workers died even then.
    """

    def __init__(self, address: str, question: Question, connect_seconds: float = 10) -> None:
        self._address, self._connect_seconds = address, connect_seconds
        self._question = zlib.compress(pickle.dumps(question))
        self._threads = 0
        self.unfinished: list[str] = []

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
            self._client = connect(
                self._address, timeout=self._connect_seconds, set_as_default=False
            )
        except (OSError, ValueError, RuntimeError) as error:
            raise InputError(f"cannot reach a scheduler at {self._address}: {error}") from None
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(OSError):
            self._client.close()  # That cancels the batches still out.

    @property
    def is_empty(self) -> bool:
        """Is there no worker?"""
        return self._threads == 0

    def settle(self, best: BestGuesses, openers: Iterable[str], flag: StopFlag) -> None:
        """Get each of the openers a verdict or call it unfinished, unless the flag is set first."""
        wanted = [opener for opener in openers if opener not in self.unfinished]
        for suspect in self._hand_out(best, wanted, flag):
            self.unfinished += self._hand_out(best, [suspect], flag)

    def _hand_out(self, best: BestGuesses, openers: Iterable[str], flag: StopFlag) -> list[str]:
        """Record verdicts on the openers, and return those whose workers kept dying."""
        waiting, out, back = deque(openers), dict[Any, list[str]](), SimpleQueue[Any]()
        given_up: list[str] = []
        size = 1  # The first openers are slow, and set the bar for the rest.
        until_recount = Budget(0)
        while waiting or out:
            flag.check()
            if not until_recount.left:
                self._count_threads()
                until_recount = Budget(_RECOUNT_SECONDS)
            while len(out) < self._threads and (batch := self._batch(best, waiting, size)):
                future = self._submit(batch, best.bar)
                out[future] = batch
                future.add_done_callback(back.put)
            try:
                future = back.get(timeout=_POLL_SECONDS)
            except Empty:
                continue
            batch, verdicts = out.pop(future), self._result(future)
            if verdicts is None:
                given_up += batch
                continue
            for verdict in verdicts:
                best.record(verdict)
            waiting.extendleft(reversed(batch[len(verdicts) :]))
            size = min(_MAX_BATCH, 2 * len(verdicts))
        return given_up

    def _batch(self, best: BestGuesses, waiting: deque[str], size: int) -> list[str]:
        batch: list[str] = []
        share = -(-best.left // self._threads)
        while waiting and len(batch) < min(size, share):
            if best.needs_verdict(opener := waiting.popleft()):
                batch.append(opener)
        return batch

    def _count_threads(self) -> None:
        lost = InputError(f"lost the connection to the scheduler at {self._address}")
        try:
            if self._client.status != "running":
                raise lost
            self._threads = sum(self._client.nthreads().values())
        except (OSError, RuntimeError, CancelledError):
            raise lost from None

    def _submit(self, batch: list[str], bar: Cost | None) -> Any:
        # As bytes, for Dask would search lists and tuples for the names of other tasks.
        task = pickle.dumps((_LOADED_HASH, self._question, batch, bar))
        try:
            return self._client.submit(value_batch, task, pure=False)
        except Exception:
            self._count_threads()  # Names the cause, if the scheduler has gone.
            raise

    def _result(self, future: Any) -> list[Verdict] | None:
        """Return a batch's verdicts, or None if its workers kept dying."""
        from distributed import KilledWorker

        try:
            address, its_hash, verdicts = future.result()
        except KilledWorker:
            return None
        except TreebuilderError:
            raise
        except Exception as error:
            self._count_threads()
            cause = f"{type(error).__name__}: {str(error).strip().partition(chr(10))[0]}"
            raise InputError(f"the workers at {self._address} failed: {cause}") from error
        if its_hash != _LOADED_HASH:
            raise InputError(
                f"the worker at {address} has other search code than this machine (hash "
                f"{its_hash[:8]}, not {_LOADED_HASH[:8]}); install the same on both, and restart it"
            )
        return list(verdicts)


def value_batch(task: bytes) -> tuple[str, str, list[Verdict]]:
    """On a worker: return its address, its code's hash and, if that is the one wanted, verdicts."""
    from distributed import get_worker

    wanted, packed, openers, bar = pickle.loads(task)
    worker = get_worker()
    verdicts = _verdicts(worker, packed, openers, bar) if wanted == _LOADED_HASH else []
    return worker.address, _LOADED_HASH, verdicts


def _verdicts(worker: Any, packed: bytes, openers: list[str], bar: Cost | None) -> list[Verdict]:
    """Value as many of a batch's first openers as there is time for, or one."""
    key = worker.get_current_task()
    with _building:
        question, shared, measures = _prepared(packed)
    engine = shared.apart()
    valuer = valuer_for(question, engine, measures)
    verdicts: list[Verdict] = []

    def work() -> None:
        for opener in openers:
            verdicts.append(valuer.verdict(opener, bar))
            if budget.elapsed >= _BATCH_SECONDS:
                return

    def check_wanted() -> None:
        # Dask cannot stop a thread. It marks the task when its client cancels it, or dies.
        if getattr(worker.state.tasks.get(key), "state", "cancelled") == "cancelled":
            raise Stopped

    budget = Budget(threads=1)
    with Runner(budget, engine.flag, check_wanted) as runner:
        runner.run(work)
    return verdicts


@lru_cache(maxsize=2)
def _prepared(packed: bytes) -> tuple[Question, Engine, OpenerMeasures]:
    """Build the table and the memo once for all of a process's threads and batches."""
    if source_hash() != _LOADED_HASH:  # The engine would load kernels from the new source.
        raise InputError("treebuilder has changed on a worker since it started; restart it")
    question: Question = pickle.loads(zlib.decompress(packed))
    game = question.problem.game
    engine = Engine(game)
    make_room(question, engine)
    logger = logging.getLogger("distributed.worker")
    logger.info("treebuilder built the pattern table of the %s lists", game.lists.name)
    return question, engine, OpenerMeasures(engine)
