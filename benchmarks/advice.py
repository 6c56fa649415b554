"""The time that `next` takes, start-up included."""

from collections import Counter
from statistics import median

from benchmarks import ours
from benchmarks.report import Options, header, row
from treebuilder import word_lists
from treebuilder.game.patterns import feedback

OPENERS = ("slate", "crane", "tarse", "adieu")
TOO_HARD = ("qajaq:.....", "qajaq:..... --mode hard", "qajaq:..... --objective worst", "")


def report(options: Options) -> None:
    """Time the slowest move of good openers, and questions that must end at the time limit."""
    header("`next`", "Candidates", "Proven", "Median s", "Slowest s")
    for line in *map(_likeliest_move, OPENERS), *TOO_HARD:
        runs = [ours.command(f"next {line}") for _ in range(options.repeats)]
        seconds, proven = [run.seconds for run in runs], sum(run.document["proven"] for run in runs)
        size, name = len(runs[0].document["candidates"]), f"`{line}`" if line else "No move"
        row(name, size, f"{proven} of {len(runs)}", median(seconds), max(seconds))


def _likeliest_move(opener: str) -> str:
    patterns = Counter(feedback(opener, answer) for answer in word_lists().answers)
    return f"{opener}:{patterns.most_common(1)[0][0]}"
