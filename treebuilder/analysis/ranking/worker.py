"""What runs on a Dask worker."""

import logging
import pickle
import threading
import zlib
from functools import lru_cache
from importlib.metadata import PackageNotFoundError, version
from typing import Any

from treebuilder.analysis.ranking.judges import judge_of
from treebuilder.analysis.ranking.question import Question
from treebuilder.analysis.ranking.verdict import Verdict
from treebuilder.errors import InputError
from treebuilder.running import Budget, Runner, Stopped
from treebuilder.search.engine import Engine

# A batch starts no opener after this long, so that a worker's death loses little.
BATCH_SECONDS = 2.0

_building = threading.Lock()


def hear_batch(task: bytes) -> list[Verdict]:
    """Return verdicts on as many of a batch's first openers as there is time for, or on one."""
    from distributed import get_worker

    wanted, packed, openers, bar = pickle.loads(task)
    if wanted != release():
        raise InputError(f"a worker has treebuilder {release()}, but this machine has {wanted}")
    worker: Any = get_worker()
    key = worker.get_current_task()
    with _building:
        question, shared = _prepared(packed)
    engine = shared.apart()
    judge = judge_of(question, engine)
    verdicts: list[Verdict] = []

    def work() -> None:
        for opener in openers:
            verdicts.append(judge.verdict(opener, bar))
            if budget.elapsed >= BATCH_SECONDS:
                return

    def check_wanted() -> None:
        # Dask cannot stop a thread. It marks the task when its client cancels it, or dies.
        if getattr(worker.state.tasks.get(key), "state", "cancelled") == "cancelled":
            raise Stopped

    budget = Budget(threads=1)
    with Runner(budget, engine.flag, check_wanted) as runner:
        runner.run(work)
    return verdicts


@lru_cache(maxsize=1)
def release() -> str:
    """Return this program's version, which all the machines must share."""
    try:
        return version("treebuilder")
    except PackageNotFoundError:
        return "from a checkout"


@lru_cache(maxsize=2)
def _prepared(packed: bytes) -> tuple[Question, Engine]:
    """Build the table and the memo once for all of a process's threads and batches."""
    question: Question = pickle.loads(zlib.decompress(packed))
    engine = Engine(question.game)
    judge_of(question, engine).warm_up()
    logger = logging.getLogger("distributed.worker")
    logger.info("treebuilder built the pattern table of the %s lists", question.game.lists.name)
    return question, engine
