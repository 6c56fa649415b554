"""Ranking on a real Dask scheduler and worker processes, all bound to loopback."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time

import pytest

from tests.samples import ROOT
from treebuilder import InputError, UndecidedError, WordLists, rank, word_lists
from treebuilder.features.ranking.compute.cluster import Cluster
from treebuilder.features.ranking.compute.question import Question
from treebuilder.features.ranking.compute.run import RankingSearch
from treebuilder.options import game_from
from treebuilder.running import Budget
from treebuilder.search.problem import Problem

distributed = pytest.importorskip("distributed")

ORIGINAL = word_lists("original")
LISTS = WordLists(ORIGINAL.answers[::12], ORIGINAL.guesses[::40])
QUESTION = Question(Problem(game_from({"words": LISTS})))

# The dask command always serves HTTP as well, so these say where: loopback, any free port.
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]

# A worker that preloads this dies on the openers given.
FATAL = """
import os
from treebuilder.search.valuing import ExactValuer

def verdict(self, guess, bar, usual=ExactValuer.verdict):
    return os._exit(9) if guess in {} else usual(self, guess, bar)

ExactValuer.verdict = verdict
"""


def wait_until(condition):
    deadline = time.monotonic() + 300
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


class Processes:
    def __init__(self, folder):
        self._folder, self.started, self.workers = folder, [], {}

    def start(self, name, *arguments, **variables):
        with (self._folder / f"{name}.log").open("w") as log:
            command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK]
            environment = os.environ | {"PYTHONPATH": str(ROOT)} | variables
            process = subprocess.Popen(command, stderr=log, cwd=self._folder, env=environment)
        self.started.append(process)
        return process

    def start_scheduler(self, **variables):
        file = self._folder / "scheduler.json"
        self.scheduler = self.start(
            "scheduler", "scheduler", "--port=0", "--scheduler-file", file, **variables
        )
        wait_until(lambda: file.exists() and file.read_text().endswith("}"))
        self.address = json.loads(file.read_text())["address"]
        assert self.address.startswith("tcp://127.0.0.1:")
        self.client = distributed.Client(self.address, set_as_default=False)

    def start_workers(self, *names, more=(), **variables):
        for name in names:
            options = "--no-nanny", "--nthreads=2", "--name", name, "--local-directory", name
            self.workers[name] = self.start(
                name, "worker", self.address, *options, *more, **variables
            )
        self.client.wait_for_workers(len(self.workers), timeout=300)

    def tables_built(self, name):
        return (self._folder / f"{name}.log").read_text().count("built the pattern table")


@pytest.fixture
def cluster(tmp_path, request):
    processes = Processes(tmp_path)
    try:
        processes.start_scheduler(**getattr(request, "param", {}))
        with processes.client:
            yield processes
    finally:
        for process in processes.started:
            process.kill()
            process.wait()


@pytest.mark.slow
def test_workers_give_the_same_ranking_though_one_is_killed(cluster, tmp_path):
    # Each thread is given a batch at the start, so that a worker dies however quick the other is.
    (tmp_path / "fatal.py").write_text(FATAL.format(LISTS.guesses))
    cluster.start_workers("doomed", more=["--preload", "fatal.py"])
    cluster.start_workers("spared")
    results, options = tmp_path / "results", {"words": LISTS, "mode": "hard", "top": None}

    remote = rank(scheduler=cluster.address, results=results, **options)
    assert cluster.workers["doomed"].wait(timeout=60) == 9
    assert remote.proven
    assert sorted(row.opener for row in remote.openers) == [*LISTS.guesses]
    sample = LISTS.guesses[::8]
    sampled = tuple(row for row in remote.openers if row.opener in sample)
    assert sampled == rank(sample, **options).openers
    assert results.read_text().count("\n") == 1 + len(LISTS.guesses)
    assert cluster.tables_built("spared") == 1

    weighted = {"weights": {word: 1 + place % 7 for place, word in enumerate(LISTS.answers)}}
    for options in (
        {"max_guesses": 3},
        {"objective": "entropy"},
        {"by": "entropy2"},
        weighted | {"by": "entropy"},
        weighted | {"mode": "hard", "free_guess": 3, "pool": "familiar"},
    ):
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


def test_a_worker_with_other_search_code_is_refused(cluster, tmp_path):
    altered = tmp_path / "altered"
    for folder in "treebuilder", "data":
        shutil.copytree(ROOT / folder, altered / folder, ignore=shutil.ignore_patterns("*.pyc"))
    with (altered / "treebuilder" / "search" / "pricing.py").open("a") as source:
        source.write("\n\ndef price(*_):\n    return None\n")
    cluster.start_workers("other", PYTHONPATH=str(altered))
    results = tmp_path / "results"
    with pytest.raises(InputError, match=r"worker at tcp://127\.0\.0\.1:\d+ has other search"):
        rank(words=LISTS, scheduler=cluster.address, results=results)
    assert results.read_text().count("\n") == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    "cluster", [{"DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES": "0"}], indirect=True
)
def test_an_opener_that_kills_its_workers_is_unfinished_and_the_rest_go_on(cluster, cli, folder):
    words = LISTS.answers[:40]
    (folder / "answers").write_text("\n".join(words))
    (folder / "fatal.py").write_text(FATAL.format([words[7]]))
    cluster.start_workers("one", "two", "three", more=["--preload", "fatal.py"])
    line = "rank --answers answers --top all --results results --json"

    outcome = cli(f"{line} --scheduler {cluster.address} --time-limit 60")
    assert f"the workers kept dying on {words[7].upper()}. Ended with 39 of 40" in outcome.err
    assert {row["opener"] for row in outcome.json} == {*words} - {words[7]}
    claims = {(row["proven"], row["complete"], *row["unfinished"]) for row in outcome.json}
    assert claims == {(False, False, words[7])}
    assert cli(line).json == cli("rank --answers answers --top all --json").json


def test_a_scheduler_without_workers_and_then_gone(cluster):
    def leave(progress):
        assert progress.stage == "waiting"
        raise KeyboardInterrupt

    with pytest.raises(UndecidedError):
        rank(words=LISTS, scheduler=cluster.address, time_limit=0.5)
    with pytest.raises(KeyboardInterrupt):
        rank(words=LISTS, scheduler=cluster.address, progress=leave)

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
