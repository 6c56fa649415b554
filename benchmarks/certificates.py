"""The size of certificates, and the time to write and to check them."""

import tempfile
from pathlib import Path
from statistics import median

from benchmarks import ours
from benchmarks.cases import favouring_original
from benchmarks.report import Options, expect, header, row

TREES = {
    "`nyt` SLATE": ("slate", 11_283),
    "`nyt` SLATE, weighted": ("slate --weights weights.txt", 66_511),
    "`original` SALET": ("salet --words original", 7_920),
    "`original` SALET, hard": ("salet --words original --mode hard", 8_122),
}
_COLUMNS = "Total", "Plain s", "With certificate s", "Ratio", "Check s", "Check MB", "File MB"


def of_trees(options: Options) -> None:
    """Time whole commands."""
    header("Case", *_COLUMNS)
    weights = (f"{word} {weight}\n" for word, weight in favouring_original().items())
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "weights.txt").write_text("".join(weights))
        for case, (arguments, total) in TREES.items():
            _row(case, f"build {arguments} -o tree.json", total, folder, options.repeats)


def of_all_openers(_: Options) -> None:
    """Certify, once, that SALET is the best opener on `original`."""
    header("Case", *_COLUMNS)
    with tempfile.TemporaryDirectory() as folder:
        ours.command("build salet --words original -o tree.json", folder=folder)
        _row("`original`, every opener", "rank --words original --top 1", 7_920, folder, 1)


def _row(case: str, line: str, total: int, folder: str, repeats: int) -> None:
    lines = [line, f"{line} --certificate proof.gz"] * repeats  # In turns, as the pace drifts.
    seconds = [ours.command(each, folder=folder).seconds for each in lines]
    plain, written = median(seconds[::2]), median(seconds[1::2])
    checked = ours.command("verify tree.json --certificate proof.gz", folder=folder)
    expect(case, (checked.document["proof"], checked.document["lower_bound"]), ("certified", total))
    size = Path(folder, "proof.gz").stat().st_size / 1e6
    row(case, total, plain, written, written / plain, checked.seconds, checked.megabytes, size)
