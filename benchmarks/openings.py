"""Time the best pair and triple of fixed words: python -m benchmarks.openings"""

import json
import subprocess
import sys
import time
from statistics import median

import click

LIMIT_SECONDS = 30
BEST_SCORES = {2: 4.187, 3: 5.447}  # By size, for tiles on the original lists.


@click.command()
@click.option("--repeats", type=click.IntRange(1), default=3, help="Runs for each median.")
def main(repeats: int) -> None:
    """Time the whole command on one thread. Fail if it is wrong or slow."""
    report(repeats)


def report(repeats: int) -> None:
    """Print a Markdown table."""
    click.echo("| Best opening | Score | Command s |\n| --- | --: | --: |")
    for size, expected in BEST_SCORES.items():
        runs = [_run(size, expected) for _ in range(repeats)]
        seconds = median(seconds for _, seconds in runs)
        click.echo(f"| {runs[0][0].upper()} | {expected} | {seconds:.2f} |")
        if seconds >= LIMIT_SECONDS:
            raise click.ClickException(f"size {size} must take under {LIMIT_SECONDS} seconds")


def _run(size: int, expected: float) -> tuple[str, float]:
    line = f"openings --words original --size {size} --jobs 1 --time-limit inf --json"
    started = time.perf_counter()
    output = subprocess.check_output([sys.executable, "-m", "treebuilder", *line.split()])
    seconds = time.perf_counter() - started
    best = json.loads(output)[0]
    if not best["proven"] or round(best["score"], 3) != expected:
        raise click.ClickException(f"size {size} should be proven to score {expected}: {best}")
    return best["opener"], seconds


if __name__ == "__main__":
    main()
