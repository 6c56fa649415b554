"""The time of whole commands."""

import tempfile
from pathlib import Path
from statistics import median

from benchmarks import ours
from benchmarks.report import Options, expect, header, row

FIRST_RUNS = (
    "build slate",
    "build slate --objective entropy",
    "build fright --answers six-letters.txt",
)
SHORT = ("next slate:.....", "next slate:..g.g", "build salet --words original", "--help")
HARD = {  # Lost, and total.
    "adieu": (37, 12_357),
    "audio": (10, 12_261),
    "ouija": (0, 12_927),
    "eerie": (4, 12_780),
    "yucky": (0, 13_015),
}


def first_runs(_: Options) -> None:
    """Run commands one after another, starting with no compiled code."""
    header("Command", "Compiles", "Command s", "CPU s")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "six-letters.txt").write_text("bright flight fright")
        for line in FIRST_RUNS:
            run = ours.command(line, folder=folder, cache=Path(folder, "cache"))
            compiles = "yes" if "Compiling" in run.remarks else "no"
            row(f"`{line}`", compiles, run.seconds, run.cpu_seconds)


def short_commands(options: Options) -> None:
    """Time commands that are mostly start-up, with their usual output."""
    header("Command", "Command s", "CPU s")
    for line in SHORT:
        runs = [ours.command(line, as_json=False) for _ in range(options.repeats)]
        seconds, cpu = median(run.seconds for run in runs), median(run.cpu_seconds for run in runs)
        row(f"`{line}`", seconds, cpu)


def hard_openers(_: Options) -> None:
    """Prove poor openers in hard mode on `nyt`, once each and on all cores."""
    header("Opener", "Lost", "Total", "Command s", "CPU s", "MB")
    for opener, (lost, total) in HARD.items():
        run = ours.command(f"build {opener} --mode hard --time-limit inf")
        expect(opener, (run.document["lost"], run.document["total"]), (lost, total))
        row(opener.upper(), lost, total, run.seconds, run.cpu_seconds, run.megabytes)
