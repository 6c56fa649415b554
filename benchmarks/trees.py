"""The time to build one tree."""

from statistics import geometric_mean, median

import click

from benchmarks import ours, peer
from benchmarks.cases import LONG, OTHER_OBJECTIVES, SUITE, WEIGHTED_TOTALS, Case
from benchmarks.report import Options, expect, header, row
from treebuilder.running import usable_cores

PEER_SECONDS = 10  # The peer repeats a case too, but only until it has spent this long on it.
_PEER_COLUMNS = "Peer search s", "Peer command s", "Peer CPU s", "Search ratio", "CPU ratio"


def beside_the_peer(mode: str, options: Options) -> None:
    """Time the suite's cases of a mode on one thread, taking turns with the peer."""
    theirs = _PEER_COLUMNS if options.peer else ()
    header("Case", "Total", "Search s", "Of which proof", "Command s", "CPU s", "MB", *theirs)
    ratios = [_compare(case, options) for case in SUITE if case.mode == mode]
    if options.peer:
        search, proof, command, cpu = map(geometric_mean, zip(*ratios, strict=True))
        click.echo(
            f"\nGeometric mean, {mode} mode: search {search:.1f} times the peer's speed, "
            f"proof alone {proof:.1f}, whole command {command:.1f}, its CPU time {cpu:.1f}"
        )


def _compare(case: Case, options: Options) -> tuple[float, ...]:
    """Print a case's row. Return how many times faster our search, proof, command and CPU are."""
    runs: list[ours.Run] = []
    theirs: list[peer.Run] = []
    line = f"build {case.opener} --words {case.words} --mode {case.mode} --jobs 1 --time-limit inf"
    # Before the peer's runs and after, as the machine's speed drifts while they last.
    commands = [ours.command(line) for _ in range(options.repeats)]
    for _ in range(options.repeats):
        runs.append(ours.search(case, 1))
        if options.peer and sum(run.seconds for run in theirs) < PEER_SECONDS:
            theirs.append(peer.search(options.peer, case))
            expect(case, runs[-1].total, theirs[-1].total)
    commands += [ours.command(line) for _ in range(options.repeats)]
    seconds, proof = median(run.seconds for run in runs), median(run.proof_seconds for run in runs)
    command = median(run.seconds for run in commands)
    cpu = median(run.cpu_seconds for run in commands)
    megabytes = max(run.megabytes for run in commands)
    cells = case, runs[0].total, seconds, proof, command, cpu, megabytes
    if not theirs:
        row(*cells)
        return ()
    their_seconds = median(run.seconds for run in theirs)
    their_command = median(run.command_seconds for run in theirs)
    their_cpu = median(run.cpu_seconds for run in theirs)
    search_ratio, cpu_ratio = their_seconds / seconds, their_cpu / cpu
    row(*cells, their_seconds, their_command, their_cpu, round(search_ratio), round(cpu_ratio))
    return search_ratio, their_seconds / proof, their_command / command, cpu_ratio


def threads(options: Options) -> None:
    """Time the longer searches on one thread and on all."""
    header("Case", "Total", "Search s", f"{usable_cores()} threads", "Gain", "MB")
    for case in LONG:
        runs, one, many = _alone_and_threaded(case, options.repeats)
        row(case, runs[0].total, one, many, one / many, max(run.megabytes for run in runs))


def other_objectives(options: Options) -> None:
    """Time objectives that the peer lacks."""
    header("Case", "Objective", "Total", "Search s")
    for case in OTHER_OBJECTIVES:
        runs = [ours.search(case, 1) for _ in range(options.repeats)]
        row(case, f"`{case.objective}`", runs[0].total, median(run.seconds for run in runs))


def weighted(options: Options) -> None:
    """Time searches with weights and without, in turns and on one thread."""
    header("Case", "Total", "Search s", "Weighted total", "Weighted search s", "Ratio")
    for opener, total in WEIGHTED_TOTALS.items():
        cases = [Case("nyt", opener), Case("nyt", opener, is_weighted=True)]
        runs = [ours.search(case, 1) for case in cases * options.repeats]
        expect(cases[1], (runs[1].total, runs[1].proven), (total, True))
        plain, heavy = (median(run.seconds for run in runs[first::2]) for first in (0, 1))
        row(cases[0], runs[0].total, plain, total, heavy, heavy / plain)


def _alone_and_threaded(case: Case, repeats: int) -> tuple[list[ours.Run], float, float]:
    runs = [ours.search(case, jobs) for _ in range(repeats) for jobs in (1, usable_cores())]
    return runs, median(run.seconds for run in runs[::2]), median(run.seconds for run in runs[1::2])
