"""The writer proves the true optimum of any game that can be won."""

import math
from dataclasses import replace

import pytest

import treebuilder
from tests.proof.games import CASES, Truth, certified, small_game
from treebuilder import VerificationError
from treebuilder.analysis.certificates import certificate_of
from treebuilder.api.arguments import game_from
from treebuilder.proof.checker import check, read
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


@pytest.mark.slow
@pytest.mark.parametrize(("limit", "total"), [(6, 448), (5, 451)])
def test_a_limit_that_binds_in_mid_game(limit, total):
    game = game_from("original", after=["trace:BYBBY"], opener="pines", max_guesses=limit)
    stated, lines, _ = certified(game, total)
    assert check(stated, lines) == total


@pytest.mark.slow
def test_weighted_slate(tmp_path):
    lists, original = treebuilder.word_lists(), set(treebuilder.word_lists("original").answers)
    weights = {word: 8 if word in original else 1 for word in lists.answers}
    treebuilder.build("slate", weights=weights, certificate=tmp_path / "file")
    assert check(*read(tmp_path / "file")) == 66_511
