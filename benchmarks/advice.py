"""Time `next`, and hold it to its time limit: python -m benchmarks.advice"""

import json
import subprocess
import sys
import time
from collections import Counter
from statistics import median
from typing import Any

import click

from treebuilder.api.advice import ADVICE_TIME_LIMIT
from treebuilder.game.lists import DEFAULT_LISTS, built_in
from treebuilder.game.patterns import feedback

OPENERS = ("slate", "crane", "tarse", "adieu")
# Questions that no short search can settle, and the limits to hold them to.
TOO_HARD = ("qajaq:.....", "qajaq:..... --mode hard", "qajaq:..... --objective worst", "")
LIMITS = (3.0, ADVICE_TIME_LIMIT)


@click.command()
@click.option("--rows", type=click.IntRange(1), default=3, help="Likeliest patterns an opener.")
@click.option("--repeats", type=click.IntRange(1), default=3, help="Runs of each command.")
def main(rows: int, repeats: int) -> None:
    """Time the whole command, start-up included. Fail if it ever overruns its limit."""
    report(rows, repeats)


def report(rows: int, repeats: int) -> None:
    """Print two Markdown tables."""
    _run("slate:gg...")  # Compiles, if need be.
    late = []
    click.echo("| Move | Candidates | Best | Proven | Command s |\n| --- | --: | --- | --- | --: |")
    for move in (move for opener in OPENERS for move in _likeliest_moves(opener, rows)):
        times, advice = zip(*(_run(move) for _ in range(repeats)), strict=True)
        size, best = len(advice[0]["candidates"]), advice[0]["suggestions"][0]["word"].upper()
        proven = f"{sum(each['proven'] for each in advice)} of {repeats}"
        click.echo(f"| {move} | {size} | {best} | {proven} | {median(times):.2f} |")
        late += [move] * (max(times) > ADVICE_TIME_LIMIT)

    click.echo("\n| Command | Limit s | Slowest s |\n| --- | --: | --: |")
    for question in TOO_HARD:
        for limit in LIMITS:
            line = f"{question} --time-limit {limit:g}"
            slowest = max(_run(line)[0] for _ in range(repeats))
            click.echo(f"| next {question} | {limit:g} | {slowest:.2f} |")
            late += [line] * (slowest > limit)
    if late:
        raise click.ClickException(f"later than the time limit: {'; '.join(late)}")


def _likeliest_moves(opener: str, rows: int) -> list[str]:
    """Return the moves that leave the most candidates, which are also the slowest."""
    patterns = Counter(feedback(opener, answer) for answer in built_in(DEFAULT_LISTS).answers)
    return [f"{opener}:{pattern}" for pattern, _ in patterns.most_common(rows)]


def _run(line: str) -> tuple[float, dict[str, Any]]:
    command = [sys.executable, "-m", "treebuilder", "next", "--json", *line.split()]
    started = time.perf_counter()
    output = subprocess.check_output(command)
    return time.perf_counter() - started, json.loads(output)


if __name__ == "__main__":
    main()
