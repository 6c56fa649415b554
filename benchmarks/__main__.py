"""Run the benchmark, or some parts of it, and print Markdown tables."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

import click

from benchmarks import (
    advice,
    boards,
    certificates,
    commands,
    explorer,
    limits,
    openings,
    ours,
    rankings,
    reading,
    reviews,
    trees,
)
from benchmarks.cases import SUITE
from benchmarks.report import Options

PARTS: dict[str, Callable[[Options], None]] = {
    "suite": partial(trees.beside_the_peer, "normal"),
    "hard-suite": partial(trees.beside_the_peer, "hard"),
    "first-runs": commands.first_runs,
    "start-up": commands.short_commands,
    "hard": commands.hard_openers,
    "weighted": trees.weighted,
    "threads": trees.threads,
    "objectives": trees.other_objectives,
    "best-five": rankings.beside_the_peer,
    "best-opener": rankings.best_opener,
    "rankings": rankings.others,
    "all-openers": rankings.all_openers,
    "measures": rankings.measures,
    "poor-openers": limits.poor_openers,
    "growth": limits.growth,
    "all-words": limits.all_words,
    "time-limits": limits.time_limits,
    "many-builds": limits.many_builds,
    "certificates": certificates.of_trees,
    "best-certified": certificates.of_all_openers,
    "openings": openings.report,
    "best-pairs": openings.by_guesses,
    "advice": advice.report,
    "boards": boards.report,
    "reviews": reviews.report,
    "explorer": explorer.report,
    "reading": reading.report,
}
_PROGRAM = click.Path(
    exists=True, dir_okay=False, executable=True, resolve_path=True, path_type=Path
)


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option(
    "--peer",
    type=_PROGRAM,
    help="Selby's solver, compiled. Without it, only treebuilder is timed.",
)
@click.option(
    "--doddle",
    # Not resolved: a virtual environment's Python is a link to one that lacks its packages.
    type=click.Path(exists=True, dir_okay=False, executable=True, path_type=Path),
    help="A Python that has doddle 1.6.0 and NumPy 1, for the part boards.",
)
@click.option("--repeats", type=click.IntRange(1), default=5, help="Runs for each median.")
def main(parts: tuple[str, ...], peer: Path | None, doddle: Path | None, repeats: int) -> None:
    """Run the PARTS named, or all of them. Nothing else should be running."""
    # So that no run's time or memory counts compiling, whether Python or the kernels.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    ours.search(SUITE[0], 1)
    ours.command("build salet --words original")
    for part in parts or PARTS:
        click.echo(f"## {part}\n")
        # A command's peak memory starts at its parent's, which an earlier part may have raised.
        ours.in_a_new_process(PARTS[part], Options(peer, repeats, doddle))
        click.echo()
    if peer is None:
        click.echo("To compare with Selby's solver: make bench PEER=path/to/wordle")


if __name__ == "__main__":
    main()
