"""The model, on invented histories."""

import random

import pytest

from treebuilder import word_lists
from treebuilder.game.history import likely_weights

ORIGINAL, NYT = word_lists("original").answers, word_lists("nyt").answers
MADE_UP = [f"{number:05}" for number in range(1000)]


def test_with_no_history_all_words_weigh_the_same():
    assert set(likely_weights([], NYT).values()) == {1000}


@pytest.mark.parametrize("days", [1, 8, 60, 900])
def test_a_used_word_is_less_likely_but_never_ruled_out(days):
    weights = likely_weights(MADE_UP[:days], MADE_UP)
    assert 1 <= weights[MADE_UP[0]] == weights[MADE_UP[days - 1]] < weights[MADE_UP[-1]] == 1000


def test_the_chances_follow_the_recent_puzzles():
    # 800 words are used in turn, then 20 of the first among 160 more.
    past = MADE_UP[:800] + [MADE_UP[800 + n - n // 9] if n % 9 else MADE_UP[n] for n in range(180)]
    weights = likely_weights(past, MADE_UP)
    repeat = sum(weights[word] for word in set(past)) / sum(weights.values())
    assert repeat == pytest.approx((20 + 3 * len(set(past)) / 1000) / 183, abs=0.015)
    assert weights[MADE_UP[1]] > 10 * weights[MADE_UP[700]]


def test_what_came_before_the_recent_puzzles_only_marks_words_as_used():
    past = MADE_UP[:5] * 10 + MADE_UP[5:25]
    assert likely_weights(past, MADE_UP, recent=20)["00000"] < 200
    assert likely_weights(past, MADE_UP, recent=70)["00000"] == 1000


def test_it_learns_which_list_the_answers_come_from():
    rng, added = random.Random(1), sorted(set(NYT) - set(ORIGINAL) - {"laser", "baked"})
    from_original = likely_weights(rng.sample(sorted(set(ORIGINAL) - {"house"}), 200), NYT)
    from_added = likely_weights(rng.sample(added, 200), NYT)
    assert from_original["house"] > 20 * from_original["laser"]
    assert from_added["laser"] > 20 * from_added["house"]


def test_a_past_word_on_no_list_is_added():
    assert set(likely_weights(["zzzzz"], ["fight"])) == {"fight", "zzzzz"}
