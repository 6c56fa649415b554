"""Run the suite and print a Markdown table."""

from pathlib import Path
from statistics import geometric_mean, median

import click

from benchmarks import ours, peer
from benchmarks.cases import OTHER_OBJECTIVES, SUITE
from treebuilder.search.crew import usable_cores


@click.command()
@click.option(
    "--peer",
    "binary",
    type=click.Path(
        exists=True, dir_okay=False, executable=True, resolve_path=True, path_type=Path
    ),
    help="Selby's solver, compiled. Without it, only treebuilder is timed.",
)
@click.option("--repeats", type=click.IntRange(1), default=5, help="Our runs for each median.")
def main(binary: Path | None, repeats: int) -> None:
    """Time each case, and the peer straight after it."""
    cores = usable_cores()
    _beside_the_peer(binary, repeats, cores)
    click.echo()
    _print_header(["Case", "Objective", "Total", "Search s", f"{cores} threads"])
    for case in OTHER_OBJECTIVES:
        runs = [[ours.search(case, jobs) for _ in range(repeats)] for jobs in (1, cores)]
        times = [f"{median(run.seconds for run in alike):.2f}" for alike in runs]
        _print_row([str(case), f"`{case.objective}`", f"{runs[0][0].total:,}", *times])


def _beside_the_peer(binary: Path | None, repeats: int, cores: int) -> None:
    ours.search(SUITE[0], 1)  # Compiles, if need be, so that no run's memory counts the compiler.
    columns = ["Case", "Total", "Search s", "Of which proof", f"{cores} threads", "Command s", "MB"]
    columns += ["Peer search s", "Peer command s", "Search ratio"] if binary else []
    _print_header(columns)

    ratios: dict[str, list[tuple[float, float, float]]] = {}
    for case in SUITE:
        runs = [ours.search(case, 1) for _ in range(repeats)]
        threaded = median(ours.search(case, cores).seconds for _ in range(repeats))
        command = median(ours.command_seconds(case) for _ in range(repeats))
        seconds = median(run.seconds for run in runs)
        proof = median(run.proof_seconds for run in runs)
        total, megabytes = runs[0].total, max(run.megabytes for run in runs)
        times = [f"{figure:.2f}" for figure in (seconds, proof, threaded, command)]
        row = [str(case), f"{total:,}", *times, f"{megabytes:.0f}"]
        if binary:
            theirs = peer.search(binary, case)
            if theirs.total != total:
                raise click.ClickException(f"{case}: our total is {total}, its {theirs.total}")
            ratio = theirs.seconds / seconds
            row += [f"{theirs.seconds:.2f}", f"{theirs.command_seconds:.2f}", f"{ratio:.0f}"]
            ratios.setdefault(case.mode, []).append(
                (ratio, theirs.seconds / proof, theirs.command_seconds / command)
            )
        _print_row(row)

    click.echo()
    for mode, figures in ratios.items():
        search, proof, command = map(geometric_mean, zip(*figures, strict=True))
        click.echo(
            f"Geometric mean, {mode} mode: search {search:.1f} times the peer's speed, "
            f"proof alone {proof:.1f}, whole command {command:.1f}"
        )
    if not binary:
        click.echo("To compare with Selby's solver: make bench PEER=path/to/wordle")


def _print_header(columns: list[str]) -> None:
    _print_row(columns)
    _print_row(["---"] + ["--:"] * (len(columns) - 1))


def _print_row(cells: list[str]) -> None:
    click.echo(f"| {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
