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
