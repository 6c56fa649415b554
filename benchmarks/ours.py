"""Timing treebuilder, each run in a process of its own so that nothing is remembered."""

import gc
import json
import multiprocessing
import os
import resource
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from typing import Any, NamedTuple

import click

from benchmarks.cases import Case
from treebuilder.api.arguments import game_from, problem_from
from treebuilder.running import Budget


class Run(NamedTuple):
    seconds: float  # From the finished pattern table to the finished tree.
    proof_seconds: float  # The part of that which proves the total.
    megabytes: int
    total: int


class Command(NamedTuple):
    seconds: float
    megabytes: int
    document: Any  # What it printed with --json.


def search(case: Case, jobs: int) -> Run:
    """Time the search alone."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
        return fresh.submit(_search, case, jobs).result()


def _search(case: Case, jobs: int) -> Run:
    from treebuilder.search.engine import Engine
    from treebuilder.search.exact import ExactSearch
    from treebuilder.search.greedy import GreedySearch

    game = game_from(case.words, mode=case.mode, opener=case.opener)
    problem, engine = problem_from(game, case.objective), Engine(game)
    kind = ExactSearch if problem.objective.is_exact else GreedySearch
    gc.collect()  # Or the search may be charged for sweeping up after the imports.
    started = time.perf_counter()
    builder = kind(problem, Budget(threads=jobs), engine)
    tree = builder.run()
    seconds = time.perf_counter() - started
    megabytes = _megabytes(resource.getrusage(resource.RUSAGE_SELF))
    return Run(seconds, getattr(builder, "proof_seconds", seconds), megabytes, tree.summary.total)


def command(line: str, *, folder: str | None = None, check: bool = True) -> Command:
    """Time a whole command, start-up included."""
    arguments = [sys.executable, "-m", "treebuilder", *line.split(), "--json"]
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile("w+") as remarks:
        started = time.perf_counter()
        process = subprocess.Popen(arguments, cwd=folder, stdout=output, stderr=remarks)
        _, status, usage = os.wait4(process.pid, 0)  # Unlike Popen.wait, this gives its memory.
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        remarks.seek(0)
        if check and process.returncode:
            raise click.ClickException(f"{line}: {remarks.read()}")
        return Command(seconds, _megabytes(usage), json.loads(output.read() or "null"))


def _megabytes(usage: resource.struct_rusage) -> int:
    return round(usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6)
