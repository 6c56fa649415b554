"""The time to rank openers."""

import random
import tempfile
from pathlib import Path

import click

from benchmarks import ours, peer
from benchmarks.report import Options, expect, header, row
from treebuilder import word_lists
from treebuilder.running import usable_cores

SAMPLE = 100
VALUED = 60
_COLUMNS = "`rank`", "Best", "Command s", "CPU s", "MB"
BEST_FIVE = "salet reast crate trace slate"
PUBLISHED = {
    "--words original --mode hard --top 5": "salet least reast crate trape",
    "--words nyt2022 --top 2": "tarse salet",
    "--words original --objective win3 --top 5": "trace slate reast slane crate",
    "--words original --objective win3 --pool answers --top 4": "slate slane reast trace",
    "--words original --objective win3 --pool candidates --top 3": "trace slane crate",
}


def beside_the_peer(options: Options) -> None:
    """Prove the best five openers, and estimate from a sample how long the peer would take."""
    header(*_COLUMNS)
    run = _rank("--words original --top 5", BEST_FIVE)
    if options.peer:
        guesses = word_lists("original").guesses
        sample = random.Random(0).sample(guesses, SAMPLE)
        seconds = peer.refute(options.peer, "original", sample, run.document[-1]["total"] + 1)
        estimate, cores = seconds * len(guesses) / SAMPLE, usable_cores()
        click.echo(
            f"\nThe peer takes {seconds:.0f} s for {SAMPLE} random openers, so about "
            f"{estimate:,.0f} s for all: {estimate / (run.seconds * cores):.0f} times our "
            f"{run.seconds:.1f} s on each of {cores} cores."
        )


def best_opener(_: Options) -> None:
    """Prove the best `nyt` opener in each mode."""
    header(*_COLUMNS)
    for line in "--top 1", "--mode hard --top 1":
        _rank(line, "tarse")


def others(_: Options) -> None:
    """Prove the other published rankings."""
    header(*_COLUMNS)
    for line, best in PUBLISHED.items():
        _rank(line, best)


def all_openers(_: Options) -> None:
    """Value random `nyt` openers exactly, and estimate from them how long all would take."""
    header("Openers", "Command s", "CPU s", "MB", "All openers, CPU hours")
    guesses = word_lists().guesses
    sample = random.Random(0).sample(guesses, VALUED)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "sample.txt").write_text("\n".join(sample))
        run = ours.command("rank --openers sample.txt --top all", folder=folder)
    expect("the sample", sum(entry["proven"] for entry in run.document), VALUED)
    hours = run.cpu_seconds / VALUED * len(guesses) / 3600
    row(VALUED, run.seconds, run.cpu_seconds, run.megabytes, hours)


def measures(options: Options) -> None:
    """Rank by each measure."""
    header(*_COLUMNS)
    for measure in "entropy", "patterns", "expected", "minimax":
        _rank(f"--by {measure} --top 1", repeats=options.repeats)
    with tempfile.TemporaryDirectory() as folder:
        openers = random.Random(0).sample(word_lists().guesses, SAMPLE)
        Path(folder, "100.txt").write_text("\n".join(openers))
        _rank("--by entropy2 --openers 100.txt --top all", folder=folder, repeats=options.repeats)


def _rank(
    line: str, best: str | None = None, folder: str | None = None, repeats: int = 1
) -> ours.Command:
    runs = [ours.command(f"rank {line}", folder=folder) for _ in range(repeats)]
    run = sorted(runs, key=lambda run: run.seconds)[repeats // 2]
    found = [entry["opener"] for entry in run.document]
    if best:
        # The published rankings leave some ties open.
        expect(line, sorted(found), sorted(best.split()))
        expect(line, all(entry["proven"] for entry in run.document), True)
    row(f"`{line}`", ", ".join(found[:5]).upper(), run.seconds, run.cpu_seconds, run.megabytes)
    return run
