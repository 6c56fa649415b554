"""Timing Alex Selby's solver (github.com/alex1770/wordle) on our word lists."""

import re
import subprocess
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.cases import Case
from treebuilder import word_lists


class Run(NamedTuple):
    seconds: float  # Its own figure for the search, which leaves out its pattern table.
    command_seconds: float
    total: int | None


def search(binary: Path, case: Case) -> Run:
    """Have the peer prove the case's total."""
    return _run(binary, case.words, ["-w", case.opener, *(["-H"] if case.mode == "hard" else [])])


def refute(binary: Path, words: str, openers: Sequence[str], bound: int) -> float:
    """Return the peer's seconds to find which of the openers total less than the bound."""
    return _run(binary, words, ["-t", "openers", "-b", str(bound)], openers).seconds


def _run(binary: Path, words: str, flags: list[str], openers: Sequence[str] = ()) -> Run:
    lists = word_lists(words)
    command = [str(binary), "-h", "answers", "-a", "guesses", *flags]
    files = {"answers": lists.answers, "guesses": lists.guesses, "openers": openers}
    with tempfile.TemporaryDirectory() as folder:
        for name, listed in files.items():
            Path(folder, name).write_text("\n".join(listed) + "\n")
        started = time.perf_counter()
        output = subprocess.check_output(command, cwd=folder, text=True)
        elapsed = time.perf_counter() - started
    seconds = re.search(r"Time taken = ([\d.]+)s", output)
    if seconds is None:
        raise RuntimeError(f"{binary} printed no time; is it Selby's solver?")
    total = re.search(r"guess score = (\d+)", output)
    return Run(float(seconds[1]), elapsed, int(total[1]) if total else None)
