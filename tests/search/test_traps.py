"""Small games on which a plausible shortcut gives a wrong answer, and shortcuts at full size."""

import random

import pytest

from tests.samples import IGHT
from tests.search.test_against_brute_force import NARROWING
from treebuilder import InputError, WordLists, build, word_lists
from treebuilder.game.game import Game
from treebuilder.game.rules import Rules
from treebuilder.running import Budget
from treebuilder.search import build_tree
from treebuilder.search.engine import UNBOUNDED, Engine, SharedSearch, Tuning
from treebuilder.search.growing import draft
from treebuilder.search.objectives.order import ANY_TREE, Order, Stage
from treebuilder.search.problem import Problem
from treebuilder.tree.formats.native import dumps


def solve(answers, extra="", **options):
    return build(words=WordLists(answers.split(), extra.split()), **options)


def test_hints_belong_in_the_memo_key():
    tree = solve("cramp crass crawl craze crazy graze", "fraps", mode="hard", max_guesses=3)
    assert (tree.summary.lost, tree.summary.total) == (0, 14)


def test_a_group_is_not_taken_for_a_position_after_the_free_guess():
    answers = ["afb", "agc", "agd", "agg", "ahf", "ahg", "bgb", "dec", "fgf", "gfc", "hgf"]
    lists, rules = WordLists(answers, ["yyy", "zzz"]), Rules(mode="hard", free_guess=1)
    engine = Engine(Game(lists, rules), tuning=NARROWING)
    games = [Game(lists, rules, (), fixed) for fixed in [("zzz",), ("zzz", "yyy")]]
    trees = [build_tree(Problem(game), Budget(threads=1), engine) for game in games]
    assert [tree.summary.total for tree in trees] == [35, 46]


def test_guesses_with_equal_buckets_differ_in_hard_mode():
    answers = "bared cared dared eared fared paced pared"
    tree = solve(answers, "beret chelp", mode="hard", max_guesses=4)
    assert (tree.summary.lost, tree.summary.total) == (0, 19)


def test_another_candidate_can_lower_the_total():
    assert solve("fight light might night", pool="candidates").summary.total == 10
    assert solve("fight light might night flame", pool="candidates").summary.total == 9


def test_a_tie_goes_to_the_smaller_worst_case():
    tree = solve(" ".join(IGHT), "admin")
    assert (tree.opener, tree.summary.total, tree.summary.worst) == ("admin", 6, 2)


def test_a_banned_word_is_not_played_unless_fixed():
    tree = solve(" ".join(IGHT), "admin", ban=["ADMIN"])
    assert (tree.opener, tree.summary.total, tree.summary.worst) == ("fight", 6, 3)
    assert solve(" ".join(IGHT), "admin", ban=["admin"], opener="admin").summary.worst == 2


def test_a_family_with_a_subset_for_every_memo_entry():
    tree = solve(" ".join(letter + "ills" for letter in "bcdfghjkmnprtvwyz"))
    assert (tree.proven, tree.summary.total) == (True, sum(range(18)))


def test_games_deeper_than_the_limit_are_refused():
    family = " ".join(chr(0x4E00 + letter) + "a" for letter in range(70))
    with pytest.raises(InputError, match="limit of 64 guesses"):
        solve(family, time_limit=5)


def narrowing(size):
    return Tuning(narrow_at_size=size, narrow_at_guesses=size, narrow_at_guesses_with_hints=size)


def narrowing_from(size, game):
    """Return the tree found if tables are narrowed from this size up, and whether any was."""
    engine = Engine(game, tuning=narrowing(size))
    tree = build_tree(Problem(game), Budget(), engine)
    return tree, any(any(bytes(scratch.words)) for scratch in engine._scratches)


@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
@pytest.mark.parametrize("seed", range(4))
def test_narrowing_thousands_of_guesses_changes_nothing(mode, seed):
    rng, real = random.Random(seed), word_lists("nyt")
    answers = rng.sample([word for word in real.answers if word[3] == "e"], 70)
    rules = Rules(mode=mode, max_guesses=[3, 4, 6, 4][seed], banned=answers[: 10 * (seed >= 2)])
    game = Game(WordLists(answers, real.guesses), rules)
    plain, plain_narrowed = narrowing_from(10**6, game)
    tree, narrowed = narrowing_from(3, game)
    assert (plain.proven, plain_narrowed, narrowed) == (True, False, True)
    assert dumps(tree) == dumps(plain)


@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
@pytest.mark.parametrize("seed", range(3))
def test_groups_and_stand_ins_hide_no_guess(mode, seed):
    """Every guess is priced on the full table, where there are neither."""
    rng = random.Random(seed)
    often = [1 / rank for rank in range(1, 11)]
    stems = sorted({"".join(rng.choices("abcdefghij", often, k=3)) for _ in range(900)})
    answers = [stem + "x" for stem in rng.sample(stems, 60)]
    words = answers + [stem + ending for stem in stems for ending in "yz"]  # These tie in pairs.
    game = Game(WordLists(answers, words), Rules(mode=mode, max_guesses=64))
    plain = Engine(game, tuning=narrowing(10**6))
    start, every = plain.start(game), range(len(words))
    totals = [plain.price(start, guess, ANY_TREE, (), UNBOUNDED) for guess in every]

    for most in sorted(set(totals))[:30:2]:
        engine = Engine(game, tuning=narrowing(3))
        found = engine.optimal_guesses(start, ANY_TREE, [most], len(words))
        assert sorted(found) == [guess for guess in every if totals[guess] <= most]
    proof = SharedSearch(Engine(game, tuning=narrowing(3)), start, ANY_TREE, (), UNBOUNDED)
    proof.join()
    assert {guess for guess in every if totals[guess] == min(totals)} <= set(proof.contenders)
    assert len(proof.contenders) < len(words) // 2


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_the_bytes_do_not_depend_on_the_threads(mode):
    trees = {dumps(build("raise", words="original", mode=mode, jobs=jobs)) for jobs in (1, 2, 7)}
    assert len(trees) == 1


@pytest.mark.parametrize("heaviest", [1, 50])
def test_a_draft_loses_no_game_where_the_search_has_shown_that_none_need_be(heaviest):
    rng, lists = random.Random(1), word_lists("original")
    weights = {word: rng.randint(1, heaviest) for word in lists.answers}
    game = Game(WordLists(lists.answers, lists.guesses, weights=weights), Rules(mode="hard"))
    engine = Engine(game)
    for branch in engine.children(engine.start(game), engine.table.number["salet"]).values():
        if branch.size > 2:
            assert engine.least_cost(branch, Stage(False, 5, 5), 1) == 0
            assert len(draft(engine, Order(range(6, 7), 6), branch).wins) <= 5
