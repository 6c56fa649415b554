"""The unaided player, against every choice played out in fractions."""

import random
from collections import Counter
from fractions import Fraction

import pytest

from tests.brute_force import colours
from treebuilder import WordLists
from treebuilder.game import unaided
from treebuilder.game.game import Game
from treebuilder.game.rules import Rules


def every_choice(answer, left, fixed=()):
    """Return the chances of winning on each guess."""
    won = Counter()

    def play(turn, left, chance):
        choices = fixed[turn : turn + 1] or left
        for word in choices:
            if word == answer:
                won[turn] += chance / len(choices)
            else:
                fitting = [other for other in left if colours(word, other) == colours(word, answer)]
                play(turn + 1, fitting, chance / len(choices))

    play(0, left, Fraction(1))
    return [float(won[turn]) for turn in range(max(won) + 1)]


def words(seed, count):
    chance = random.Random(seed)
    length, letters = 3 + seed % 4, "abcdéf"[: 3 + seed % 3]
    return sorted({"".join(chance.choices(letters, k=length)) for _ in range(count)})


def test_positions_that_share_words_and_a_family():
    positions = [(seed % 3, words(12 * seed, 1 + seed)) for seed in range(12)]
    positions.append((2, ["bab", "cab", "dab", "fab", "gab", "bad"]))
    for (made, left), chances in zip(positions, unaided.unaided(positions), strict=True):
        assert chances.exact
        for answer in left:
            assert chances.won_on[answer] == pytest.approx([0] * made + every_choice(answer, left))


@pytest.mark.parametrize("seed", range(12))
def test_after_fixed_words_with_answers_that_the_lists_lack(seed):
    every = words(seed, 20)
    listed, fixed = every[::2] + every[1::4], tuple(every[2 : 2 + seed % 3])
    game = Game(WordLists(listed, every), Rules(), fixed=fixed)
    chances = unaided.play_out(game, game.fixed_word, every)
    for answer in every:
        wanted = every_choice(answer, sorted({*listed, answer}), fixed)
        assert chances.won_on[answer] == pytest.approx(wanted)


def test_too_many_choices_are_sampled_and_said_to_be(monkeypatch):
    def expected():
        return unaided.unaided([(0, words(2, 150))])[0].expectation(lambda _: 2, 3)

    exact = expected()
    monkeypatch.setattr(unaided, "MOST_PAIRS", 5000)
    monkeypatch.setattr(unaided, "SAMPLED_PAIRS", 5000)
    sampled = expected()
    assert (exact.exact, sampled.exact, sampled.weight) == (True, False, exact.weight)
    assert sampled.mean == pytest.approx(exact.mean, abs=0.05)
