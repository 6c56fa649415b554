"""Input past a limit is refused by name, in a process too small and short-lived to take it in."""

import json
import os
import string
import subprocess
import sys
from itertools import islice, product

import pytest

from tests.samples import ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's resource limits")

MEMORY_BYTES = 2**30
CPU_SECONDS = 15
HUGE = 60 * 2**20  # A file this large is allowed, but too large to parse under the caps.


def words(count):
    return list(map("".join, islice(product(string.ascii_lowercase, repeat=5), count)))


def huge(text):
    return text * (HUGE // len(text.encode()))


def olson(depth):
    return '{"guess": "might", "map": {"00000": ' * depth + '"crane"' + "}}" * depth


def native(**changes):
    document = json.loads((ROOT / "tests/fixtures/version-1-own-lists.json").read_bytes())
    return json.dumps(document | changes)


def deep(depth):
    return {"guess": "perro", "branches": {"BBBBB": deep(depth - 1)}} if depth else "hielo"


def refusal(line):
    import resource

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
        resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))

    done = subprocess.run(
        [sys.executable, "-m", "treebuilder", *line.split()],
        env=os.environ | {"PYTHONPATH": str(ROOT), "OPENBLAS_NUM_THREADS": "1"},
        preexec_fn=cap,
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1), done.stderr
    return done.stderr


LIST, TREE = "build --answers file", "verify file"
CASES = {
    "short words": (LIST, lambda: huge("a\n"), "2 to 10 letters"),
    "long words": (LIST, lambda: huge("abcdefghijk\n"), "2 to 10 letters"),
    "one endless word": (LIST, lambda: "a" + huge("\u0301\u0323")[: 2**20], "2 to 10 letters"),
    "long words in a tree": (TREE, lambda: huge("abcdefghijk\n"), "2 to 10 letters"),
    "many words": (LIST, lambda: huge("\n".join(words(65536)) + "\n"), "65,535"),
    "many words on a line": (LIST, lambda: huge(",".join(words(65536)) + ","), "65,535"),
    "many rows": (LIST, lambda: huge(",1\n".join(words(65536)) + ",1\n"), "65,535"),
    "many weights": (
        "build --words nyt --weights file",
        lambda: huge("crane,12345\n"),
        "1,000,000",
    ),
    "many frequencies": (
        "build --objective entropy --endgame common --frequencies file",
        lambda: huge("crane,12345\n"),
        "1,000,000",
    ),
    "one word repeated, then many": (
        LIST,
        lambda: huge("fight\n") + " ".join(words(65536)),
        "65,535",
    ),
    "one game repeated": (TREE, lambda: huge("fight\n"), "131,070 games"),
    "many with the built-in": ("build --guesses file", lambda: " ".join(words(65535)), "65,535"),
    "many games": (TREE, lambda: huge("".join(f"zzzzz,{w}\n" for w in words(65536))), "65,535"),
    "large table": (LIST, lambda: " ".join(f"{w}a" for w in words(50000)), "4 GiB"),
    "deep lines": (TREE, lambda: huge("might,"), "64 guesses"),
    "deep Selby": (TREE, lambda: "".join(f"might BBBBB{n} " for n in range(1, 66)), "64 guesses"),
    "deep Olson": (TREE, lambda: olson(65), "64 guesses"),
    "very deep Olson": (TREE, lambda: olson(100_000), "64 guesses"),
    "deep JSON": (TREE, lambda: native(tree=deep(64)), "64 guesses"),
    "many moves in JSON": (TREE, lambda: native(after=["hielo:BBBBB"] * 64), "64 guesses"),
    "many fixed words": ("build " + "+".join(["slate"] * 65), str, "64 guesses"),
}


@pytest.mark.slow
@pytest.mark.parametrize("case", CASES)
def test_past_a_limit(folder, case):
    line, contents, limit = CASES[case]
    (folder / "file").write_text(contents(), encoding="utf-8")
    message = refusal(line)
    (folder / "file").unlink()
    assert f"limit of {limit}" in message


@pytest.mark.parametrize(
    "line", [LIST, TREE, "build --objective entropy --endgame common --frequencies file"]
)
def test_a_file_larger_than_memory(folder, line):
    with open("file", "wb") as file:
        file.truncate(2 * MEMORY_BYTES)
    message = refusal(line)
    (folder / "file").unlink()
    assert "limit of 64 MiB" in message
