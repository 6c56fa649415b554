"""Ranking on a real Dask scheduler and worker processes, all bound to loopback."""

import json
import os
import socket
import subprocess
import sys
import time

import pytest

from tests.samples import ROOT
from treebuilder import InputError, UndecidedError, WordLists, rank, word_lists
from treebuilder.analysis.ranking.cluster import Cluster
from treebuilder.analysis.ranking.question import Question
from treebuilder.analysis.ranking.run import RankingSearch
from treebuilder.api.arguments import game_from
from treebuilder.running import Budget
from treebuilder.search.problem import Problem

distributed = pytest.importorskip("distributed")

ORIGINAL = word_lists("original")
LISTS = WordLists(ORIGINAL.answers[::12], ORIGINAL.guesses[::40])
QUESTION = Question(Problem(game_from(LISTS)))

# The dask command always serves HTTP as well, so these say where: loopback, any free port.
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def wait_until(condition):
    deadline = time.monotonic() + 300
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


class Processes:
    def __init__(self, folder):
        self._folder, self.started, self.workers = folder, [], {}

    def start(self, name, *arguments):
        with (self._folder / f"{name}.log").open("w") as log:
            command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK]
            environment = os.environ | {"PYTHONPATH": str(ROOT)}
            process = subprocess.Popen(command, stderr=log, cwd=self._folder, env=environment)
        self.started.append(process)
        return process

    def start_scheduler(self):
        file = self._folder / "scheduler.json"
        self.scheduler = self.start("scheduler", "scheduler", "--port=0", "--scheduler-file", file)
        wait_until(lambda: file.exists() and file.read_text().endswith("}"))
        self.address = json.loads(file.read_text())["address"]
        assert self.address.startswith("tcp://127.0.0.1:")
        self.client = distributed.Client(self.address, set_as_default=False)

    def start_workers(self, *names):
        for name in names:
            options = "--no-nanny", "--nthreads=2", "--name", name, "--local-directory", name
            self.workers[name] = self.start(name, "worker", self.address, *options)
        self.client.wait_for_workers(len(self.workers), timeout=300)

    def tables_built(self, name):
        return (self._folder / f"{name}.log").read_text().count("built the pattern table")


@pytest.fixture
def cluster(tmp_path):
    processes = Processes(tmp_path)
    try:
        processes.start_scheduler()
        with processes.client:
            yield processes
    finally:
        for process in processes.started:
            process.kill()
            process.wait()


def test_workers_give_the_same_ranking_though_one_is_killed(cluster, tmp_path):
    cluster.start_workers("doomed", "spared")
    doomed, results = cluster.workers["doomed"], tmp_path / "results"
    options = {"words": LISTS, "mode": "hard", "top": None}

    def kill_in_mid_batch(progress):
        is_busy = all(cluster.client.processing().values())
        if progress.done and is_busy and all(map(cluster.tables_built, cluster.workers)):
            doomed.kill()

    remote = rank(scheduler=cluster.address, results=results, progress=kill_in_mid_batch, **options)
    assert doomed.poll() is not None
    assert remote.proven
    assert sorted(row.opener for row in remote.openers) == [*LISTS.guesses]
    sample = LISTS.guesses[::8]
    sampled = tuple(row for row in remote.openers if row.opener in sample)
    assert sampled == rank(sample, **options).openers
    assert results.read_text().count("\n") == 1 + len(LISTS.guesses)
    assert cluster.tables_built("spared") == 1

    for options in {"max_guesses": 3}, {"objective": "entropy"}, {"by": "entropy2"}:
        options |= {"openers": sample, "words": LISTS, "top": 3}
        assert rank(scheduler=cluster.address, **options).openers == rank(**options).openers

    # A proof that would take very long must not keep a worker busy once nobody wants it.
    def is_executing():
        return any(cluster.client.run(lambda dask_worker: len(dask_worker.active_keys)).values())

    def leave(_):
        if is_executing():
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        rank("qajaq", mode="hard", scheduler=cluster.address, progress=leave)
    wait_until(lambda: not is_executing())


def test_a_scheduler_without_workers_and_then_gone(cluster):
    reports = []
    with pytest.raises(UndecidedError):
        rank(words=LISTS, scheduler=cluster.address, time_limit=1.5, progress=reports.append)
    assert reports[-1].stage == "waiting"

    cluster.client.close()
    budget = Budget(listener=lambda _: cluster.scheduler.kill())
    with (
        Cluster(cluster.address, QUESTION, connect_seconds=2) as connection,
        pytest.raises(InputError, match="lost the connection"),
    ):
        RankingSearch(QUESTION, LISTS.guesses, 1, budget, cluster=connection).run()


def test_an_address_where_no_scheduler_listens():
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        cluster = Cluster(f"127.0.0.1:{ours.getsockname()[1]}", QUESTION, connect_seconds=0.3)
        with pytest.raises(InputError, match="cannot reach a scheduler"), cluster:
            pass


def test_without_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(InputError, match=r"\[cluster\]"):
        rank(words=LISTS, scheduler="unused")
