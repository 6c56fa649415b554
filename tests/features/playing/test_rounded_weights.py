"""Weights are made whole for the answers still possible, not once for the whole list."""

import pickle
import random

import pytest

from tests.samples import IGHT
from treebuilder import WordLists, advise, review, verify
from treebuilder.game.lists import folded, weighed_for, with_answer

WEIGHTS = {"house": 0.99, "fight": 1e-13, "might": 1e-13, "night": 1e-10}
LISTS = WordLists(WEIGHTS, ["light"], weights=WEIGHTS)


@pytest.mark.parametrize(
    "lists",
    [LISTS, folded(LISTS, "accents"), pickle.loads(pickle.dumps(LISTS))],
    ids=["plain", "folded", "pickled"],
)
def test_advice_tells_unlikely_answers_apart(lists):
    advice = advise(["house:y...."], words=lists, pool="candidates")
    assert advice.suggestions[0].word == "night"
    assert advice.suggestions[0].weighted.win_now == pytest.approx(1000 / 1002)
    assert advice.chances == pytest.approx(
        {"night": 1000 / 1002, "fight": 1 / 1002, "might": 1 / 1002}
    )


def test_a_review_judges_by_them():
    result = review(["house", "fight", "night"], words=LISTS, pool="candidates").weighted
    first, second, _ = result.turns
    assert (second.best, second.before, second.after) == ("night", 1002, 1001)
    assert second.skill_lost == pytest.approx(999 / 1002)
    assert first.after / first.before < 1e-7
    assert result.score == pytest.approx(result.expected + result.skill_lost - result.luck)


def test_an_added_answer_is_as_likely_as_the_least_likely():
    lists = weighed_for(with_answer(LISTS, "light"), ["light", "night"])
    assert (lists.weight("light"), lists.weight("night")) == (1, 1000)


def test_weights_that_needed_no_rounding_stay():
    lists = WordLists(WEIGHTS, weights={"house": 0.001, "fight": 0.5, "might": 0.2, "night": 0.1})
    assert weighed_for(lists, ["fight", "night"]) is lists


@pytest.mark.parametrize("seed", range(20))
def test_any_position_has_its_true_chances_in_weights_that_a_file_can_hold(seed):
    chance = random.Random(seed)
    exact = {word: 10 ** chance.uniform(-40, 5) for word in IGHT}
    left = chance.sample(sorted(exact), 3)
    lists = weighed_for(WordLists(exact, weights=exact), left)
    for word in left:
        true = exact[word] / sum(map(exact.get, left))
        assert lists.weight(word) / sum(map(lists.weight, left)) == pytest.approx(true, abs=1e-7)
    assert WordLists(exact, weights=dict(lists.weights)) == lists


@pytest.fixture
def options(folder):
    (folder / "w.csv").write_text("".join(f"{word},{n}\n" for word, n in WEIGHTS.items()))
    return "--pool candidates --weights w.csv"


def test_next_shows_the_true_chances(cli, options):
    assert "night 99.8%" in cli(f"next house:y.... {options}").out.lower()


def test_play_guesses_the_likeliest(cli, options):
    assert "fight" not in cli(f"play house --answer night {options}").out.lower()


def test_a_tree_from_mid_game_is_built_stored_and_verified_with_them(cli, options):
    cli(f"build --after house:y.... {options} -o tree.json")
    tree = verify("tree.json")
    assert (tree.root.guess, tree.summary.weighted.weight, tree.proven) == ("night", 1002, True)
    assert cli("verify tree.json --weights w.csv")[0] == 0
