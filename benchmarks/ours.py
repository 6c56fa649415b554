"""Timing treebuilder, each run in a process of its own so that nothing is remembered."""

import gc
import multiprocessing
import resource
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple

from benchmarks.cases import Case


class Run(NamedTuple):
    seconds: float  # From the finished pattern table to the finished tree.
    proof_seconds: float  # The part of that which proves the total.
    megabytes: float
    total: int


def search(case: Case, jobs: int) -> Run:
    """Time the search alone."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
        return fresh.submit(_search, case, jobs).result()


def _search(case: Case, jobs: int) -> Run:
    from treebuilder.game.game import Game
    from treebuilder.game.lists import built_in
    from treebuilder.game.rules import Rules
    from treebuilder.search.exact import ExactSearch
    from treebuilder.search.greedy import GreedySearch
    from treebuilder.search.objectives import METRICS

    game = Game(built_in(case.words), Rules(mode=case.mode), fixed=(case.opener,))
    builder = (
        GreedySearch(game, case.objective)
        if case.objective in METRICS
        else ExactSearch(game, case.objective, jobs=jobs)
    )
    gc.collect()  # Or the search may be charged for sweeping up after the imports.
    started = time.perf_counter()
    tree = builder.run()
    seconds = time.perf_counter() - started
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak * (1 if sys.platform == "darwin" else 1024) / 1e6
    return Run(seconds, getattr(builder, "proof_seconds", seconds), megabytes, tree.summary.total)


def command_seconds(case: Case) -> float:
    """Time the whole command on one thread, start-up included."""
    options = f"--words {case.words} --mode {case.mode} --jobs 1 --time-limit inf".split()
    started = time.perf_counter()
    command = [sys.executable, "-m", "treebuilder", "build", case.opener, *options]
    subprocess.run(command, capture_output=True, check=True)
    return time.perf_counter() - started
