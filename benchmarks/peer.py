"""Timing Alex Selby's solver (github.com/alex1770/wordle) on our word lists."""

import re
import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from benchmarks.cases import Case
from treebuilder import word_lists


class Run(NamedTuple):
    seconds: float  # Its own figure for the search, which leaves out its pattern table.
    command_seconds: float
    total: int


def search(binary: Path, case: Case) -> Run:
    """Have the peer prove the case's total."""
    lists = word_lists(case.words)
    command = [str(binary), "-h", "answers", "-a", "guesses", "-w", case.opener]
    command += ["-H"] if case.mode == "hard" else []
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "answers").write_text("\n".join(lists.answers) + "\n")
        Path(folder, "guesses").write_text("\n".join(lists.guesses) + "\n")
        started = time.perf_counter()
        output = subprocess.check_output(command, cwd=folder, text=True)
        elapsed = time.perf_counter() - started
    found = re.search(r"guess score = (\d+).*Time taken = ([\d.]+)s", output, re.DOTALL)
    if found is None:
        raise RuntimeError(f"{binary} printed no score and time; is it Selby's solver?")
    return Run(float(found[2]), elapsed, int(found[1]))
