"""Where the search is slowest: very poor openers, and long lists of answers."""

import random
import tempfile
from pathlib import Path

from benchmarks import ours
from benchmarks.report import Options, header, row
from treebuilder import word_lists

OPTIMA = {"fuzzy": 12_893, "qajaq": 13_365}  # On the nyt lists, as Alex Selby published them.
SIZES = (300, 600, 1_200, 2_000, 3_000)
_COLUMNS = "Lost", "Total", "Lower bound", "Proven", "Command s", "MB"


def poor_openers(_: Options) -> None:
    """Search for the default minute, and for ten if that proves nothing."""
    header("Opener", "Time limit s", "Optimum", *_COLUMNS)
    for opener, optimum in OPTIMA.items():
        for limit in 60, 600:
            run = ours.command(f"build {opener} --time-limit {limit}")
            row(opener.upper(), limit, optimum, *_figures(run))
            if run.document["proven"]:
                break


def growth(_: Options) -> None:
    """Build SLATE's tree for more and more answers, and last with every guess as an answer."""
    header("Answers", *_COLUMNS)
    lists = word_lists()
    shuffled = random.Random(0).sample(lists.answers, len(lists.answers))
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "guesses.txt").write_text("\n".join(lists.guesses))
        for answers in *(shuffled[:size] for size in SIZES), lists.guesses:
            Path(folder, "answers.txt").write_text("\n".join(answers))
            line = "build slate --answers answers.txt --guesses guesses.txt"
            row(len(answers), *_figures(ours.command(line, folder=folder)))


def _figures(run: ours.Command) -> tuple[object, ...]:
    tree = run.document
    proven = "yes" if tree["proven"] else "no"
    return tree["lost"], tree["total"], tree["lower_bound"], proven, run.seconds, run.megabytes
