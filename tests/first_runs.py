"""Compile the kernels before pytest's workers start, so that they do not each do it.

Two runs start at once, which also shows that they do not disturb each other, that each tells of any
compiling and leaves it out of its time limit, and that the same code serves short and long words.
"""

import json
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from treebuilder.search.native import cache


def run(*arguments):
    """Return the total, and whether the command told of compiling."""
    command = [sys.executable, "-m", "treebuilder", *arguments, "--time-limit", "8", "--json"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    summary = json.loads(done.stdout)
    assert summary["proven"], summary
    return summary["total"], "Compiling" in done.stderr


def main():
    is_first = cache.Cache(cache.key(), cache.folders).read() is None
    if is_first:
        print("Compiling the search for this machine ...", flush=True)
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor() as pool:
        words = Path(folder, "words.txt")
        words.write_text("bright flight fright")
        short = pool.submit(run, "build", "salet", "--words", "original")
        long = pool.submit(run, "build", "fright", "--answers", words)
        assert (short.result(), long.result()) == ((7920, is_first), (5, is_first))


if __name__ == "__main__":
    main()
