"""Compile the kernels before pytest's workers start, so that they do not each do it.

Two runs start at once, which also shows that they do not disturb each other, that the time limit
leaves out compiling, and that the same code serves short and long words.
"""

import json
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def total(*arguments):
    command = [sys.executable, "-m", "treebuilder", *arguments, "--time-limit", "8", "--json"]
    summary = json.loads(subprocess.check_output(command))
    assert summary["proven"], summary
    return summary["total"]


def main():
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor() as pool:
        words = Path(folder, "words.txt")
        words.write_text("bright flight fright")
        short = pool.submit(total, "build", "salet", "--words", "original")
        long = pool.submit(total, "build", "fright", "--answers", words)
        assert (short.result(), long.result()) == (7920, 5)


if __name__ == "__main__":
    main()
