"""Timing Alex Selby's solver (github.com/alex1770/wordle) on our word lists."""

import re
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks import process
from benchmarks.cases import Case
from treebuilder import WordLists, word_lists


class Run(NamedTuple):
    seconds: float  # Its own figure for the search, which leaves out its pattern table.
    command_seconds: float
    cpu_seconds: float
    total: int | None


def search(binary: Path, case: Case) -> Run:
    """Have the peer prove the case's total."""
    flags = ["-w", case.opener, *(["-H"] if case.mode == "hard" else [])]
    return _parsed(_run(binary, word_lists(case.words), flags))


def search_within(binary: Path, lists: WordLists, opener: str, seconds: float) -> Run | None:
    """Have the peer prove an opener's total, unless that takes too long."""
    done = _run(binary, lists, ["-w", opener], patience=seconds)
    return None if done.seconds >= seconds else _parsed(done)


def refute(binary: Path, words: str, openers: Sequence[str], bound: int) -> float:
    """Return the peer's seconds to find which of the openers total less than the bound."""
    flags = ["-t", "openers", "-b", str(bound)]
    return _parsed(_run(binary, word_lists(words), flags, openers)).seconds


def _run(
    binary: Path,
    lists: WordLists,
    flags: list[str],
    openers: Sequence[str] = (),
    patience: float = process.FOR_EVER,
) -> process.Finished:
    files = {"answers": lists.answers, "guesses": lists.guesses, "openers": openers}
    with tempfile.TemporaryDirectory() as folder:
        for name, listed in files.items():
            Path(folder, name).write_text("\n".join(listed) + "\n")
        command = [str(binary), "-h", "answers", "-a", "guesses", *flags]
        return process.run(command, folder, patience=patience)


def _parsed(done: process.Finished) -> Run:
    seconds = re.search(r"Time taken = ([\d.]+)s", done.output)
    if done.status or seconds is None:
        raise RuntimeError(f"the peer failed or printed no time; is it Selby's? {done.remarks}")
    total = re.search(r"guess score = (\d+)", done.output)
    return Run(float(seconds[1]), done.seconds, done.cpu_seconds, int(total[1]) if total else None)
