"""The checker accepts no bound above the truth, and says what is wrong with a file."""

import copy
import gzip
import itertools
import json
import random
import shutil
import subprocess
import sys
from contextlib import suppress

import numpy as np
import pytest

from tests.brute_force import allows, colours
from tests.proof.games import CASES, Truth, certified, small_game
from treebuilder import WordLists
from treebuilder.game.game import Game
from treebuilder.game.rules import MODES, Rules
from treebuilder.proof import checker
from treebuilder.proof.checker import INFINITE, Checker, Malformed, Unproven, check, read
from treebuilder.proof.format import statement

TRAP = WordLists([f"{letter}ight" for letter in "flmnrstw"], ["flame", "worst", "norms"])


def test_colours_are_those_of_the_plain_rule():
    words = list(map("".join, itertools.product("abc", repeat=4)))
    letters = np.array([list(map(ord, word)) for word in words]).T
    digits = str.maketrans("BYG", "012")
    plain = [[int(colours(g, a).translate(digits), 3) for g in words] for a in words]
    assert [checker.colour(letters, answer).tolist() for answer in letters.T] == plain
    assert np.array([checker.colour(guess, letters) for guess in letters.T]).T.tolist() == plain


@pytest.mark.parametrize("mode", MODES)
def test_hints_are_those_of_the_plain_rule(mode):
    words = list(map("".join, itertools.product("abc", repeat=4)))
    game = checker.Game(statement(Game(WordLists(words), Rules(mode=mode))))
    for guess, pattern in {(g, colours(g, a)) for g in words[::4] for a in words if a != g}:
        legal = checker.members(game.playable(game.reach((f"{guess}:{pattern}",))))
        plain = [word for word in words if allows(mode, guess, pattern, word)]
        assert [game.words[number] for number in legal] == plain


@pytest.mark.parametrize(("seed", "mode", "pool"), CASES[::2] + CASES[3::8])
def test_the_rules_reach_every_true_cost_and_no_more(seed, mode, pool):
    """With the true costs of all later positions accepted, no rule can add even one."""
    stated = statement(small_game(seed, mode, pool))
    truth, game, rng = Truth(stated), checker.Game(stated), random.Random(seed)
    checking, numbers = Checker(game), itertools.count(1)
    for level in reversed(truth.levels()):
        for state, moves in level.items():
            position, cost = game.reach(moves), min(truth.cost(state), INFINITE)
            cited = rng.sample(sorted(checking.scanned), min(3, len(checking.scanned)))
            for rule in ["expand", *(f"overlap:{number}" for number in cited)] * (cost < INFINITE):
                with pytest.raises(Unproven):
                    checking.accept(0, rule, cost + 1, position)
            checking.accept(next(numbers), "expand", cost, position)


def raise_a_bound(stated, lines, rng):
    at = rng.randrange(len(lines))
    rule, bound, *moves = lines[at].split()
    higher = b"inf" if bound == b"inf" or rng.random() < 0.3 else b"%d" % (int(bound) * 2)
    lines[at] = b" ".join([rule, higher, *moves])


def drop_a_claim(stated, lines, rng):
    del lines[rng.randrange(len(lines))]


def repeat_the_conclusion(stated, lines, rng):
    lines[:] = [lines[-1], *lines]


def change_a_word(stated, lines, rng):
    others = [word for word in stated["words"] if "".join(word) not in stated["answers"]]
    word = rng.choice(others or stated["words"])
    old, word[rng.randrange(len(word))] = "".join(word), rng.choice(rng.choice(stated["words"]))
    stated["pool"] = ["".join(word) if each == old else each for each in stated["pool"]]


def change_a_weight(stated, lines, rng):
    word = rng.choice(sorted(stated["answers"]))
    stated["answers"][word] = rng.choice([1, stated["answers"][word] // 2 + 2])


def loosen_the_rules(stated, lines, rng):
    every_word = list(map("".join, stated["words"]))
    looser = {"mode": rng.choice(MODES), "max_guesses": 6, "free_guess": 2, "pool": every_word}
    stated.update(rng.sample([*looser.items(), ("fixed", []), ("reserved", [])], 2))


def cut_off(stated, lines, rng):
    text = b"\n".join(lines)
    lines[:] = text[: rng.randrange(len(text))].splitlines()


MUTATIONS = [
    raise_a_bound,
    drop_a_claim,
    repeat_the_conclusion,
    change_a_word,
    change_a_weight,
    loosen_the_rules,
    cut_off,
]


@pytest.mark.parametrize(("seed", "mode", "pool"), CASES[::5])
def test_no_mutation_proves_more_than_is_true(seed, mode, pool):
    rng = random.Random(seed)
    made = filter(None, (certified(small_game(seed + 12 * n, mode, pool)) for n in range(20)))
    original, claims, _ = next(made)
    for mutate, claims_more in itertools.product(MUTATIONS, [False, True]):
        stated, lines = copy.deepcopy(original), claims.copy()
        if claims_more:
            lines[-1] = b"expand %d" % (int(lines[-1].split()[1]) + 1)
        mutate(stated, lines, rng)
        with suppress(Malformed, Unproven):
            assert check(stated, lines) <= Truth(stated).total(), mutate.__name__


@pytest.fixture(scope="module")
def trap():
    game = Game(TRAP, Rules(mode="hard", max_guesses=8), fixed=("fight",))
    stated, lines, total = certified(game)
    assert len(lines) > 5
    assert check(stated, lines) == total
    return stated, lines, total


def test_the_first_claim_that_fails_is_named(trap):
    stated, lines, _ = trap
    for number in 1, 5, len(lines):
        rule, bound, *moves = lines[number - 1].split()
        false = b" ".join([rule, b"%d" % (int(bound) + 99), *moves])
        with pytest.raises(Unproven, match=f"^claim {number}, '{false.decode()}', fails: "):
            check(stated, [*lines[: number - 1], false, *lines[number:], b"scan 999"])


def test_a_claim_rests_only_on_earlier_ones(trap):
    stated, lines, total = trap
    with pytest.raises(Unproven, match=r"^claim 1, "):
        check(stated, lines[::-1])
    with pytest.raises(Unproven, match="cites no earlier scan"):
        check(stated, [b"overlap:1 1"])
    with pytest.raises(Unproven, match=f"^claim {len(lines) + 1}, "):
        check(stated, [*lines, b"expand %d" % (total + 1)])
    with pytest.raises(Unproven, match="without a claim about the start"):
        check(stated, lines[:-1])


def test_a_subset_that_costs_more_than_the_whole_is_not_cited():
    """While FLAME is a candidate it splits the others; once ruled out, it cannot be played."""
    lists = WordLists(["fight", "light", "might", "night", "flame"], ["zzzzh", "zzzzt"])
    stated = statement(Game(lists, Rules(pool="candidates")))
    assert Truth(stated).total() == 9
    with pytest.raises(Unproven, match=r"^claim 2, .* the overlap shows only 0"):
        check(stated, [b"scan 9 zzzzt:BBBBG", b"overlap:1 10"])


@pytest.mark.parametrize(("free_guess", "floor"), [(None, INFINITE), (2, INFINITE), (3, 20)])
def test_a_guess_that_tells_nothing_is_tried_while_it_waits_for_the_free_guess(free_guess, floor):
    game = checker.Game(statement(Game(TRAP, Rules(mode="hard", free_guess=free_guess))))
    scan = checker.Scan(game, game.reach(("fight:BGGGG",)))
    assert scan.floors[scan.guesses == game.number["fight"]].tolist() == [floor]


def test_the_heaviest_weights_do_not_overflow():
    weights = dict.fromkeys(TRAP.answers, 125_000_000) | {"fight": 124_999_999}
    lists = WordLists(TRAP.answers, weights=weights)
    stated, lines, _ = certified(Game(lists, Rules(max_guesses=8)))
    assert check(stated, lines) == 36 * 125_000_000 - 8


@pytest.mark.parametrize(
    "line",
    [
        b"",
        b"scan",
        b"scan many",
        b"scan -1",
        b"scan 1e3",
        b"scan 1" + b"0" * 5000,
        b"guess 1",
        b"scan 1 fight",
        b"scan 1 fight:GGGGG",
        b"scan 1 fight:BBBBB",
        b"scan 1 fight:bgggg",
        b"scan 1 crane:BBBBB",
        b"scan 1" + b" flame:BBBBB" * 5000,
        b"\xff\xfe",
    ],
    ids=lambda line: repr(line[:20]),
)
def test_a_malformed_claim_is_named(trap, line):
    with pytest.raises(Malformed, match=r"^claim 1, .{0,210} is malformed: .{1,100}$"):
        check(trap[0], [line])


@pytest.mark.parametrize("value", [None, True, -1, 2.5, "x", [], [[]], [["x"]], {}, {"fight": 0.5}])
def test_any_value_in_any_field_is_refused_or_sound(trap, value):
    for key in trap[0].keys() - {"format"}:
        with suppress(Malformed, Unproven):
            assert check(trap[0] | {key: value}, trap[1]) <= trap[2], key


def packed(stated, lines):
    return gzip.compress(b"\n".join([json.dumps(stated).encode(), *lines]))


def test_line_ends_and_empty_lines_do_not_matter(trap, tmp_path):
    stated, lines, total = trap
    (tmp_path / "file").write_bytes(packed(stated, [line + b"\r\n" for line in lines]))
    assert check(*read(tmp_path / "file")) == total


def test_a_file_that_is_no_certificate(trap, tmp_path):
    path, whole = tmp_path / "file", packed(*trap[:2])
    damaged = whole[:40] + bytes(20) + whole[60:]
    texts = b"", b"[]", b"{}", b"\xff", b"[" * 100_000
    for data in b"", b"plain text", whole[:-1], whole[:50], damaged, *map(gzip.compress, texts):
        path.write_bytes(data)
        with pytest.raises(Malformed, match=r"^.{1,100}$"):
            read(path)


def test_a_file_past_the_limits(tmp_path):
    path = tmp_path / "file"
    with path.open("wb") as file:
        file.truncate(checker.MAX_FILE_BYTES + 1)
    with pytest.raises(Malformed, match="over 64 MiB"):
        read(path)
    path.write_bytes(gzip.compress(bytes(2**20)) * 257)
    with pytest.raises(Malformed, match="unpacks to over 256 MiB"):
        read(path)


def test_it_runs_as_a_single_file(trap, tmp_path):
    stated, lines, total = trap
    shutil.copy(checker.__file__, tmp_path)
    assert "treebuilder" not in (tmp_path / "checker.py").read_text().replace(checker.FORMAT, "")

    def run(claims):
        (tmp_path / "file").write_bytes(packed(stated, claims))
        command = [sys.executable, "checker.py", "file"]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    good, bad = run(lines), run([b"scan 999"])
    assert good.returncode == 0
    assert good.stdout.endswith(f"has a total below {total}.\n")
    assert (bad.returncode, bad.stdout) == (1, "")
    assert bad.stderr.startswith("file: claim 1, 'scan 999', fails: ")
