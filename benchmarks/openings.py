"""The time to find the best pair and triple of fixed words."""

from statistics import median

from benchmarks import ours
from benchmarks.report import Options, expect, header, row

BEST_SCORES = {2: 4.187, 3: 5.447}  # By size, for tiles on the original lists.


def report(options: Options) -> None:
    """Time the whole command on one thread."""
    header("Best opening", "Score", "Command s")
    for size, score in BEST_SCORES.items():
        line = f"openings --words original --size {size} --jobs 1 --time-limit inf"
        runs = [ours.command(line) for _ in range(options.repeats)]
        best = runs[0].document[0]
        expect(line, (round(best["score"], 3), best["proven"]), (score, True))
        row(best["opener"].upper(), str(score), median(run.seconds for run in runs))


def by_guesses(_: Options) -> None:
    """Time the proof of the ten best pairs on the nyt lists, once, on one thread."""
    header("Best pair by guesses", "Total", "Command s")
    line = "openings --score guesses --size 2 --jobs 1 --time-limit inf"
    run = ours.command(line)
    best = run.document[0]
    expect(line, (best["total"], best["lost"], best["proven"]), (11_750, 0, True))
    row(best["opener"].upper(), f"{best['total']:,}", run.seconds)
