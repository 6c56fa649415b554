"""The rank command, here and in processes that are stopped."""

import json
import os
import signal
import subprocess
import sys

import pytest

from tests.samples import IGHT, ROOT
from treebuilder import RankingProgress, word_lists
from treebuilder.features.ranking.command import describe_ranking

SMALL = "rank --answers answers.txt --guesses more.txt"


@pytest.fixture(autouse=True)
def lists(folder):
    (folder / "answers.txt").write_text("\n".join(IGHT))
    (folder / "more.txt").write_text("admin")


def test_json_is_a_list_of_the_summaries_that_build_prints(cli):
    rows = cli(f"{SMALL} --top ALL --json").json
    assert [(row["rank"], row["opener"]) for row in rows] == [*enumerate(["admin", *IGHT], start=1)]
    for row in rows:
        built = cli(SMALL.replace("rank", "build"), row["opener"], "--json").json
        assert {key: row[key] for key in built} == built


def test_the_table(cli):
    assert cli(f"{SMALL} --top 2").out.splitlines()[2:] == [
        "Ranking the best 2 of 4 openers, proven for the objective average",
        "",
        "#  Opener  Total  Lost    Mean  Worst  Won on 1  2  3",
        "1  ADMIN       6     0  2.0000      2         0  3  0",
        "2  FIGHT       6     0  2.0000      3         1  1  1",
    ]
    assert "Won by 2  Won by 3" in cli(f"{SMALL} --objective win2").out


def test_a_narrow_terminal_drops_columns_rather_than_cut_them(cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "30")
    assert cli(f"{SMALL} --top 1").out.splitlines()[-1] == "1  ADMIN       6     0  2.0000"
    monkeypatch.setenv("COLUMNS", "14")
    assert cli(f"{SMALL} --top 1").out.split()[-3:] == ["1", "ADMIN", "6"]


@pytest.mark.parametrize("option", ["--objective entropy", "--by entropy"])
def test_only_an_exact_ranking_is_called_proven(cli, option):
    assert not any(row["proven"] for row in cli(f"{SMALL} {option} --json").json)
    assert "proven" not in cli(f"{SMALL} {option}").out.replace("not proven", "")


def test_an_openers_file(cli, folder):
    (folder / "mine.txt").write_bytes(b"\xef\xbb\xbfNIGHT, Admin  # mine\r\n")
    rows = cli(f"{SMALL} --openers mine.txt --by patterns --json").json
    assert [(row["opener"], row["score"]) for row in rows] == [("admin", 3), ("night", 2)]


def test_length_picks_among_the_openers_too(cli, folder):
    (folder / "mine.txt").write_text("night\nadmin\nnights\n")
    line = f"{SMALL} --openers mine.txt --by patterns --json"
    assert "pick one length with --length" in cli(line).err
    assert [row["opener"] for row in cli(f"{line} --length 5").json] == ["admin", "night"]


def test_no_losses(cli):
    outcome = cli(f"{SMALL} --no-losses --max-guesses 2 --json")
    assert [row["opener"] for row in outcome.json] == ["admin"]
    assert "Left out 3 openers" in outcome.err
    assert cli(f"{SMALL} --no-losses --max-guesses 1").status == 1


def test_a_time_limit_gives_the_best_so_far_unproven(cli):
    assert cli(f"{SMALL} --time-limit 0 --results kept").status == 3
    cli(f"{SMALL} --openers more.txt --results kept")
    outcome = cli(f"{SMALL} --time-limit 0 --results kept --json")
    [row] = outcome.json
    assert (row["proven"], row["status"], row["lower_bound"]) == (False, "best-found", 6)
    assert "time ran out with 1 of 4 openers settled" in outcome.err
    assert "not proven" in cli(f"{SMALL} --time-limit 0 --results kept").out


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--top few", "a whole number or all"),
        ("--top -1", "at least 1"),
        ("--openers missing.txt", "cannot read missing.txt"),
        ("--results answers.txt", "also reads it"),
        ("--results .", "it is a folder"),
        ("--results nowhere/kept", "there is no folder"),
        ("--by entropy --objective average", "builds no trees"),
    ],
)
def test_bad_input(cli, options, message):
    outcome = cli(f"{SMALL} {options}")
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert message in outcome.err


def test_the_line_of_progress():
    progress = RankingProgress(
        stage="ranking", seconds=200, done=1200, todo=12972, seconds_left=3e5, leader="salet"
    )
    assert (
        describe_ranking(progress)
        == "3 min: 1,200 of 12,972 openers, SALET leads, about 3 days left"
    )


@pytest.mark.skipif(os.name != "posix", reason="sends signals")
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_a_stopped_run_resumes_with_nothing_lost(cli, folder, name, status):
    answers = word_lists("original").answers[::12]
    (folder / "answers.txt").write_text("\n".join(answers))
    line = "rank --words original --answers answers.txt --top all --json"
    with subprocess.Popen(
        [sys.executable, "-m", "treebuilder", *line.split(), "--results", "kept"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            assert any("leads" in progress for progress in process.stderr)
            assert "in use by another run" in cli(f"{line} --results kept").err
        finally:
            process.send_signal(getattr(signal, name))
        out, err = process.communicate()
    assert process.returncode == status
    kept = [
        json.loads(record)["opener"] for record in (folder / "kept").read_text().split("\n")[1:-1]
    ]
    if name == "SIGINT":
        assert "resume from kept" in err
        assert {(row["opener"], row["proven"]) for row in json.loads(out)} == {
            (opener, False) for opener in kept
        }

    (folder / "mine.txt").write_text("\n".join([*kept[:20], "fuzzy"]))
    resumed = cli(f"{line} --openers mine.txt --results kept")
    assert f"Resuming with {len(kept[:20])} of" in resumed.err
    assert resumed.json == cli(f"{line} --openers mine.txt").json
    assert (folder / "kept").read_text().count("\n") == 1 + len(kept) + 1
