"""The writer proves the true optimum of any game that can be won."""

import math
import random
from dataclasses import replace

import pytest

import treebuilder
from tests.proof.games import CASES, Truth, certified, small_game
from treebuilder import VerificationError, WordLists
from treebuilder.features.trees.compute.certificates import certificate_of
from treebuilder.game.game import Game
from treebuilder.game.rules import MODES, Rules
from treebuilder.options import game_from
from treebuilder.proof.checker import Unproven, check, read
from treebuilder.proof.format import statement
from treebuilder.running import Budget


@pytest.mark.parametrize(("seed", "mode", "pool"), CASES)
def test_the_bound_is_the_optimum(seed, mode, pool):
    """The limit is raised until the game can just be won, which is where it binds."""
    game = small_game(seed, mode, pool)
    while not (made := certified(game)):
        game = replace(game, rules=replace(game.rules, max_guesses=game.rules.max_guesses + 1))
    stated, lines, total = made
    assert check(stated, lines) == total
    with pytest.raises(VerificationError, match="the search's result is wrong"):
        certified(game, total + 1)


@pytest.mark.parametrize(("seed", "mode", "pool"), CASES[::7])
def test_the_best_of_all_openers(seed, mode, pool, tmp_path):
    game = small_game(seed, mode, pool)
    game = replace(game, after=(), fixed=(), rules=replace(game.rules, max_guesses=9))
    openers = game.lists.guesses[:12]
    best = min(Truth(statement(replace(game, fixed=(word,)))).total() for word in openers)
    if best < math.inf:
        (tmp_path / "file").write_bytes(certificate_of(game, best, Budget(), openers))
        assert check(*read(tmp_path / "file")) == best


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("seed", range(4))
def test_another_spelling_has_the_same_optimum(seed, mode):
    """Two letters have a folded twin, and two are graphemes that share their first code point."""
    rng, rules = random.Random(seed), Rules(mode=mode, max_guesses=9)
    tiles = {"a": "aã", "c": "cç", "d": ["க்"], "e": ["கா"], "f": "க"}
    plain = sorted({"".join(rng.choices("acdef", k=3)) for _ in range(16)})
    spelt = ["".join(rng.choice(tiles[letter]) for letter in word) for word in plain]
    total = Truth(statement(Game(WordLists(plain), rules, fixed=(plain[0],)))).total()
    game = Game(WordLists(spelt, fold="accents"), rules, fixed=(spelt[0],))
    stated, lines, _ = certified(game, total)
    assert check(stated, lines) == total
    with pytest.raises(Unproven):
        check(stated, [*lines, b"expand %d" % (total + 1)])


@pytest.mark.slow
@pytest.mark.parametrize(("limit", "total"), [(6, 448), (5, 451)])
def test_a_limit_that_binds_in_mid_game(limit, total):
    game = game_from({"words": "original", "max_guesses": limit}, "pines", ["trace:BYBBY"])
    stated, lines, _ = certified(game, total)
    assert check(stated, lines) == total


@pytest.mark.slow
def test_weighted_slate(tmp_path):
    lists, original = treebuilder.word_lists(), set(treebuilder.word_lists("original").answers)
    weights = {word: 8 if word in original else 1 for word in lists.answers}
    treebuilder.build("slate", weights=weights, certificate=tmp_path / "file")
    assert check(*read(tmp_path / "file")) == 66_511
