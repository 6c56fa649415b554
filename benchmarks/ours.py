"""Timing treebuilder, each run in a process of its own so that nothing is remembered."""

import gc
import json
import multiprocessing
import os
import resource
import sys
import time
from collections.abc import Callable, Collection
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import click

from benchmarks import process
from benchmarks.cases import Case, favouring_original
from treebuilder.features.trees import build
from treebuilder.options import game_from, problem_from
from treebuilder.running import Budget
from treebuilder.tree.figures import by_weight

T = TypeVar("T")


class Run(NamedTuple):
    seconds: float  # From the finished pattern table to the finished tree.
    proof_seconds: float  # The part of that which proves the total.
    megabytes: int
    total: int
    proven: bool


class Command(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: int
    document: Any  # What it printed with --json.
    remarks: str


def search(case: Case, jobs: int) -> Run:
    """Time the search alone."""
    return in_a_new_process(_search, case, jobs)


def _search(case: Case, jobs: int) -> Run:
    from treebuilder.search.engine import Engine
    from treebuilder.search.exact import ExactSearch
    from treebuilder.search.greedy import GreedySearch

    weights = favouring_original() if case.is_weighted else None
    game = game_from({"words": case.words, "weights": weights, "mode": case.mode}, case.opener)
    problem, engine = problem_from({"objective": case.objective}, game), Engine(game)
    kind = ExactSearch if problem.objective.is_exact else GreedySearch
    gc.collect()  # Or the search may be charged for sweeping up after the imports.
    started = time.perf_counter()
    builder = kind(problem, Budget(threads=jobs), engine)
    tree = builder.run()
    seconds = time.perf_counter() - started
    proof_seconds, total = getattr(builder, "proof_seconds", seconds), by_weight(tree.summary).total
    return Run(seconds, proof_seconds, _megabytes(), total, tree.proven)


def command(
    line: str,
    *,
    folder: str | None = None,
    as_json: bool = True,
    cache: Path | None = None,
    statuses: Collection[int] = (0,),
) -> Command:
    """Time a whole command, start-up included.

    cache: where to keep the compiled code.
    statuses: the exit codes that are no failure.
    """
    environment = os.environ | ({"NUMBA_CACHE_DIR": str(cache)} if cache else {})
    start = [sys.executable, "-m", "treebuilder"]
    done = process.run([*start, *line.split(), *["--json"] * as_json], folder, environment)
    if done.status not in statuses:
        raise click.ClickException(f"{line}: {done.remarks}")
    document = json.loads(done.output or "null") if as_json else None
    return Command(done.seconds, done.cpu_seconds, done.megabytes, document, done.remarks)


def peaks(case: Case, builds: int) -> list[int]:
    """Return the peak megabytes after each of some builds in one process, with no collector."""
    return in_a_new_process(_peaks, case, builds)


def _peaks(case: Case, builds: int) -> list[int]:
    gc.disable()
    found = []
    for _ in range(builds):
        build(case.opener, words=case.words, mode=case.mode, objective=case.objective)
        found.append(_megabytes())
    return found


def in_a_new_process(function: Callable[..., T], *arguments: object) -> T:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
        return fresh.submit(function, *arguments).result()


def _megabytes() -> int:
    return process.megabytes(resource.getrusage(resource.RUSAGE_SELF))
