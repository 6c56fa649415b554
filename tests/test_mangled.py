"""Whatever the input, a parser gives a sound result or our own one-line error. SEEDS tries more."""

import math
import os
import random
import re

import pytest

from tests.brute_force import colours
from tests.samples import ROOT
from treebuilder import InputError, VerificationError, verify, word_lists
from treebuilder.game.game import Game
from treebuilder.game.rules import Rules
from treebuilder.game.words import count_letters, is_word, normalize
from treebuilder.reading.moves import parse_move, parse_pattern
from treebuilder.reading.weights import read_frequencies
from treebuilder.tree.storage import WRITERS

pytestmark = [
    pytest.mark.filterwarnings("ignore::treebuilder.files.InputWarning"),
    pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", "2")))),
]

JUNK = [
    *"\n\r\t ,;:|#\"'[]{}\\/-+.019BYGgß İ²٣🟩\0\x1b\x85\u0303\u2028\ufeff",
    *("", "word", "guess", "total", "rank", "null", "nan", "1e999", "9" * 5000, "a" * 70),
    *("\\ud800", "\\u0000", "GGGGG1", "BBBBB99", '"map":', '"22222":', "[" * 2000, "```", "sep=;"),
]
LISTS = [
    "fight\nmight\nseñor\nnight\n",
    '["fight", "might", "se\\u00f1or"]',
    '{"fight": 1.5, "might": 2}',
    'My list\n\nRank,Word,Count\n1,fight,"1,200"\n2,might,30\n3,night,4\n',
    "word;zipf\nfight;4,5\nmight;1.200\n",
    "1. fight\n2. might\n",
    "word,kind\nfight,verb\nmight,noun\n",
]
OLSON = """export default {"guess": "might", "map": {"00000": "crane", "22222": "might",
 "02222": {"guess": "fight", "map": {"02222": "night", "22222": "fight"}}}};"""


def mangled(text, rng):
    """Drop, repeat, swap, replace or cut off a few characters, tokens or lines."""
    for _ in range(rng.choice([1, 1, 2, 5])):
        parts = re.findall(rng.choice([r"(?s).", r"\w+|\W", r".*\n?"]), text) or [""]
        here, there = rng.randrange(len(parts)), rng.randrange(len(parts))
        match rng.randrange(6):
            case 0:
                del parts[here]
            case 1:
                parts.insert(here, parts[there])
            case 2:
                parts[here], parts[there] = parts[there], parts[here]
            case 3:
                parts[here] = rng.choice(JUNK)
            case 4:
                parts.insert(here, rng.choice(JUNK))
            case 5:
                del parts[here:]
        text = "".join(parts)
    return text


def files(samples, path, seed, count):
    rng = random.Random(seed)
    for _ in range(count):
        encoding = rng.choice(["utf-8"] * 5 + ["utf-16", "cp1252"])
        data = bytearray(mangled(rng.choice(samples), rng).encode(encoding, "replace"))
        if data and rng.random() < 0.05:
            data[rng.randrange(len(data))] = rng.randrange(256)
        path.write_bytes(data)
        yield path


def results(parse, inputs):
    """Return what was accepted. Some inputs must be, and some not, or little was tested."""
    accepted, refused = [], 0
    for item in inputs:
        try:
            accepted.append(parse(item))
        except (InputError, VerificationError) as error:
            assert "\n" not in str(error)
            str(error).encode()
            refused += 1
    assert accepted
    assert refused
    return accepted


@pytest.mark.parametrize("length", [None, 5])
def test_word_lists(seed, length, tmp_path):
    inputs = files(LISTS, tmp_path / "list", seed, 400)
    for lists in results(lambda path: word_lists(answers=path, length=length), inputs):
        assert set(map(count_letters, lists.guesses)) == {length or lists.length}
        assert all(is_word(word) and word == normalize(word) for word in lists.guesses)


def test_frequency_files(seed, tmp_path):
    for table in results(read_frequencies, files(LISTS, tmp_path / "list", seed, 400)):
        assert all(is_word(word) and math.isfinite(value) for word, value in table.items())


def test_patterns_and_moves(seed):
    rng, lists = random.Random(seed), word_lists("original")
    patterns = ["*y.2X", "🟧⬛\ufe0f🟦⬜🟧", ":green_square::large_blue_square:bbb"]
    for pattern in results(parse_pattern, (mangled(rng.choice(patterns), rng) for _ in range(500))):
        assert not pattern.strip("BYG")
    texts = [mangled(f"Slate:{rng.choice(patterns)}", rng) for _ in range(500)]
    for move in results(parse_move, texts):
        assert count_letters(move.word) == len(move.pattern)
    for game in results(lambda text: Game(lists, Rules(), (parse_move(text),)), texts[:150]):
        assert game.answers


def guesses_to_find(answer, node):
    """Play a tree by rules that are not the package's. A missing move is a KeyError."""
    if node.guess == answer:
        return 1
    return 1 + guesses_to_find(answer, node.branches[colours(node.guess, answer)])


@pytest.mark.parametrize("form", [*WRITERS, "olson"])
def test_trees(seed, form, small, tmp_path):
    samples = [OLSON if form == "olson" else WRITERS[form](small).decode()]
    if form == "json":
        samples.append((ROOT / "tests/fixtures/version-1-own-lists.json").read_text("utf-8"))
    for tree in results(verify, files(samples, tmp_path / "tree", seed, 150)):
        game = tree.game
        turns = [len(game.after) + guesses_to_find(answer, tree.root) for answer in game.answers]
        assert (tree.summary.answers, tree.summary.total) == (len(turns), sum(turns))
