"""Whole commands, taking turns with those of an earlier release."""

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
HARD = ("adieu", "audio", "ouija")
HARD_LIMIT = 120  # Seconds.


def first_runs(options: Options) -> None:
    """Run commands one after another, starting with no compiled code."""
    header("Command", "Compiles", *_columns(options))
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "six-letters.txt").write_text("bright flight fright")
        for line in FIRST_RUNS:
            runs = [
                ours.command(line, folder=folder, program=program, cache=Path(folder, str(number)))
                for number, program in enumerate(_programs(options))
            ]
            compiles = "yes" if "Compiling" in runs[0].remarks else "no"
            row(f"`{line}`", compiles, *_figures([[run] for run in runs]))


def short_commands(options: Options) -> None:
    """Time commands that are mostly start-up, with their usual output."""
    header("Command", *_columns(options))
    for line in SHORT:
        turns = [
            [ours.command(line, program=program, as_json=False) for program in _programs(options)]
            for _ in range(1 + options.repeats)
        ]
        # The first turn may have had to compile.
        row(f"`{line}`", *_figures([list(runs) for runs in zip(*turns[1:], strict=True)]))


def hard_openers(options: Options) -> None:
    """Prove popular openers in hard mode on `nyt`, once each and on all cores."""
    header("Opener", "Lost", "Total", "Proven", *_columns(options))
    if options.release:
        ours.command("build salet --words original", program=options.release)  # It may compile.
    for opener in HARD:
        line = f"build {opener} --mode hard --time-limit {HARD_LIMIT}"
        runs = [ours.command(line, program=program) for program in _programs(options)]
        trees = [run.document for run in runs]
        if all(tree["proven"] for tree in trees):
            expect(line, *((tree["lost"], tree["total"]) for tree in (trees[0], trees[-1])))
        proven = ", release ".join("yes" if tree["proven"] else "no" for tree in trees)
        figures = _figures([[run] for run in runs])
        row(opener.upper(), trees[0]["lost"], trees[0]["total"], proven, *figures)


def _programs(options: Options) -> list[Path | None]:
    return [None, options.release] if options.release else [None]


def _columns(options: Options) -> list[str]:
    theirs = ["Release s", "Release CPU s", "Share", "CPU share"] if options.release else []
    return ["Command s", "CPU s", *theirs]


def _figures(runs_by_program: list[list[ours.Command]]) -> list[object]:
    times = [
        (median(run.seconds for run in runs), median(run.cpu_seconds for run in runs))
        for runs in runs_by_program
    ]
    if len(times) == 1:
        return [*times[0]]
    return [*times[0], *times[1], *(f"{now / then:.0%}" for now, then in zip(*times, strict=True))]
