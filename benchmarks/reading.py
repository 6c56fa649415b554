"""The time and memory to read a list: of the usual size, of ten times that, and of 64 MiB."""

import json
import time
import tracemalloc
import warnings
from collections.abc import Callable, Sized
from datetime import date, timedelta
from itertools import islice, product
from pathlib import Path
from statistics import median
from string import ascii_lowercase
from tempfile import TemporaryDirectory

from benchmarks.report import Options, expect, header, row
from treebuilder.files import MAX_INPUT_BYTES, InputWarning
from treebuilder.reading.histories import read_history
from treebuilder.reading.lists import read_words
from treebuilder.reading.weights import read_weights

Reader = Callable[[Path], Sized]

USUAL = 3000  # Words: about as many as there are answers.
FIRST_DAY = date(2021, 6, 19)


def _dated(words: list[str]) -> str:
    return "".join(f"{FIRST_DAY + timedelta(days)},{word}\n" for days, word in enumerate(words))


FORMS: dict[str, tuple[Reader, Callable[[list[str]], str]]] = {
    "One a line": (read_words, "\n".join),
    "JavaScript array": (read_words, lambda words: f"export default {json.dumps(words)};"),
    "JSON records": (read_words, lambda words: json.dumps([{"word": word} for word in words])),
    "Weights, CSV": (read_weights, lambda words: "".join(f"{word},2.5\n" for word in words)),
    "History, CSV": (read_history, _dated),
}


def report(options: Options) -> None:
    """Time the readers alone, in this process."""
    header("File", "Words", "KiB", "Seconds", "Peak MiB")
    for name, (read, write) in FORMS.items():
        for count in USUAL, 10 * USUAL:
            words = list(map("".join, islice(product(ascii_lowercase, repeat=5), count)))
            _measure(name, read, write(words), count, options.repeats)
    _measure("One word, repeated", read_words, "fight\n" * (MAX_INPUT_BYTES // 6), 1, repeats=1)


def _measure(name: str, read: Reader, text: str, count: int, repeats: int) -> None:
    quietly = warnings.catch_warnings(action="ignore", category=InputWarning)
    with TemporaryDirectory() as folder, quietly:
        path = Path(folder, "list")
        path.write_bytes(text.encode())
        expect(name, len(read(path)), count)  # This also loads the libraries.
        seconds = median(_seconds(read, path) for _ in range(repeats))
        tracemalloc.start()
        read(path)
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
    row(name, count, len(text) >> 10, seconds, peak / 2**20)


def _seconds(read: Reader, path: Path) -> float:
    started = time.process_time()
    read(path)
    return time.process_time() - started
