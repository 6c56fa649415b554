"""Run the benchmark, or some parts of it, and print Markdown tables."""

from pathlib import Path

import click

from benchmarks import (
    advice,
    certificates,
    explorer,
    limits,
    openings,
    ours,
    rankings,
    reading,
    trees,
)
from benchmarks.cases import SUITE
from benchmarks.report import Options

PARTS = {
    "suite": trees.beside_the_peer,
    "threads": trees.threads,
    "objectives": trees.other_objectives,
    "best-five": rankings.beside_the_peer,
    "rankings": rankings.others,
    "measures": rankings.measures,
    "poor-openers": limits.poor_openers,
    "growth": limits.growth,
    "certificates": certificates.of_trees,
    "best-certified": certificates.of_all_openers,
    "openings": openings.report,
    "advice": advice.report,
    "explorer": explorer.report,
    "reading": reading.report,
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option(
    "--peer",
    type=click.Path(
        exists=True, dir_okay=False, executable=True, resolve_path=True, path_type=Path
    ),
    help="Selby's solver, compiled. Without it, only treebuilder is timed.",
)
@click.option("--repeats", type=click.IntRange(1), default=5, help="Runs for each median.")
def main(parts: tuple[str, ...], peer: Path | None, repeats: int) -> None:
    """Run the PARTS named, or all of them. Nothing else should be running."""
    # These compile, if need be, so that no run's time or memory counts the compiler.
    ours.search(SUITE[0], 1)
    ours.command("rank --words original --by entropy2 --top 1 --time-limit 1", check=False)
    for part in parts or PARTS:
        click.echo(f"## {part}\n")
        PARTS[part](Options(peer, repeats))
        click.echo()
    if peer is None:
        click.echo("To compare with Selby's solver: make bench PEER=path/to/wordle")


if __name__ == "__main__":
    main()
