"""The game that people play: weighted answers, familiar words and a free guess."""

import json
import math

import pytest

from tests.brute_force import FAMILIAR, OFFENSIVE, SIZES
from tests.samples import IGHT
from treebuilder import InputError, WordLists, build, load, save, word_lists
from treebuilder.game.lists import checksum
from treebuilder.game.vocabulary import familiar, offensive
from treebuilder.tree.formats.native import dumps

THREE = ["fight", "might", "night"]


def eight_to_one():
    original = set(word_lists("original").answers)
    return {word: 8 if word in original else 1 for word in word_lists().answers}


@pytest.mark.parametrize(("opener", "total"), [("slate", 66511), ("tarse", 66362)])
def test_the_weighted_totals_of_the_trial_solver(opener, total):
    tree = build(opener, weights=eight_to_one(), time_limit=math.inf)
    weighted = tree.summary.weighted
    assert (tree.proven, tree.lower_bound, weighted.total, weighted.weight) == (
        True,
        total,
        total,
        19272,
    )
    assert tree.summary.answers == 3158


def test_a_likely_answer_is_worth_trying_first():
    words = WordLists(THREE, ["admin"], weights={"fight": 10, "might": 1, "night": 1})
    tree = build(words=words)
    assert (tree.opener, tree.summary.weighted.total, tree.summary.total) == ("fight", 15, 6)
    assert build("admin", words=words).summary.weighted.total == 24


@pytest.mark.parametrize("weight", [1, 7, 0.25, 10**12])
def test_equal_weights_give_the_unweighted_tree(weight):
    words = WordLists(IGHT, ["admin"])
    assert dumps(build(words=words, weights=dict.fromkeys(IGHT, weight))) == dumps(
        build(words=words)
    )


@pytest.mark.parametrize(
    ("given", "stored"),
    [
        ([999_999_997, 2, 1], [999_999_997, 2, 1]),
        ([999_999_998, 2, 1], [100_000_000, 1, 1]),
        ([0.5, 0.3, 0.2], [5, 3, 2]),
        ([2.0, 1.0, 1.0], [2, 1, 1]),
        ([1 / 3, 1e-30, 2 / 3], [33_333_333, 1, 66_666_667]),
    ],
)
def test_weights_become_whole_numbers_and_none_becomes_zero(given, stored):
    words = WordLists(THREE, weights=dict(zip(THREE, given, strict=True)))
    assert list(words.weights.values()) == stored


@pytest.mark.parametrize(
    ("weights", "message"),
    [
        ({"fight": -1, "might": 1, "night": 1}, "FIGHT must be a number from 0 up"),
        ({"fight": math.nan, "might": 1, "night": 1}, "FIGHT must be a number"),
        ({"fight": "often", "might": 1, "night": 1}, "FIGHT must be a number"),
        ({"fight": 1, "Fight": 2, "might": 1, "night": 1}, "FIGHT is given twice"),
        (dict.fromkeys(THREE, 0), "no word has a weight above zero"),
        ({"fight": 1, "might": 2}, "1 of them has none: NIGHT"),
    ],
)
def test_a_bad_weight_is_named(weights, message):
    with pytest.raises(InputError, match=message):
        WordLists(THREE, weights=weights)


def test_greedy_costs_of_large_weights_are_close_enough_to_choose_by():
    words = word_lists("original")
    small = {word: 1 + place % 5 for place, word in enumerate(words.answers[::8])}
    large = {word: weight * 1_000_003 for word, weight in small.items()}
    trees = [build(weights=weights, objective="entropy") for weights in (small, large)]
    assert trees[0].opener == trees[1].opener
    assert trees[0].summary.weighted.mean == pytest.approx(
        trees[1].summary.weighted.mean, abs=0.005
    )


@pytest.mark.parametrize("objective", ["average", "win3", "entropy", "patterns"])
def test_of_two_last_candidates_the_commoner_is_played(objective):
    assert build(words=WordLists(["douse", "house"]), objective=objective).opener == "house"


def test_the_familiar_pool_costs_slate_little_and_plays_nothing_strange():
    tree, answers = build("slate", pool="familiar", time_limit=math.inf), word_lists().answers
    assert tree.proven
    assert 0 < tree.summary.total - 11283 <= 0.025 * 3158
    second = {node.guess for node in tree.root.branches.values()}
    assert all(SIZES.get(word, 99) <= 60 for word in second.difference(answers))
    before_the_last = {word for answer in answers for word in tree.path(answer)[:-1]}
    assert before_the_last <= FAMILIAR.union(answers) - OFFENSIVE


def test_the_words_of_the_familiar_pool_never_change():
    """Saved trees are replayed against them, and proven for them."""
    assert (checksum(familiar())[:16], checksum(offensive())[:16]) == (
        "31371b09e051ae29",
        "a59d05abe961c2d2",
    )


def test_a_free_guess_breaks_a_trap():
    family = [letter + "ight" for letter in "flmnrst"]
    options = {"words": WordLists(family, ["flirt", "morns"]), "mode": "hard", "max_guesses": 4}
    assert build("fight", **options).summary.lost == 3
    tree = build("fight", **options, free_guess=2)
    assert (tree.summary.lost, tree.path("night")) == (0, ("fight", "morns", "night"))


def test_a_free_guess_needs_a_mode_to_be_free_of():
    with pytest.raises(InputError, match="needs hard or strict mode"):
        build("slate", free_guess=2)


@pytest.mark.parametrize(
    "options",
    [
        {"mode": "hard"},
        {"weights": {"fight": 3, "might": 1, "night": 1}},
        {"pool": "familiar"},
        {"mode": "hard", "free_guess": 2},
    ],
)
def test_a_file_keeps_its_whole_game(options, folder):
    tree = build("fight", words=WordLists(THREE, ["admin"]), **options)
    save(tree, "tree.json")
    assert json.loads((folder / "tree.json").read_text())["version"] == 2
    assert load("tree.json").game == tree.game
    assert dumps(load("tree.json")) == dumps(tree)
