"""Before a free guess, a word that tells nothing can be best: it passes a turn and adds no hint."""

import itertools
import os
import random
from dataclasses import replace

import pytest

import treebuilder
from tests.brute_force import BruteForce, colours, turns
from tests.features.playing.test_advice import merit, merit_of
from tests.proof.games import certified
from tests.search.test_against_brute_force import (
    OBJECTIVES,
    SCORES,
    check_exact,
    random_weights,
    search,
)
from treebuilder import VerificationError, WordLists
from treebuilder.features.playing.compute.advice import advice_after
from treebuilder.features.trees.compute.certificates import certificate_of
from treebuilder.game.feedback import Feedback
from treebuilder.game.game import Game
from treebuilder.game.rules import Rules
from treebuilder.proof.checker import Unproven, check, read
from treebuilder.running import Budget
from treebuilder.search.objectives import objective_named
from treebuilder.search.problem import Problem

CASES = list(itertools.product(range(int(os.environ.get("SEEDS", 18))), ["hard", "strict"]))
FEW_CASES = [case for case in CASES if case[0] % 9 in (2, 3)]


def waiting_case(seed, mode):
    """Families that only the free guess tells apart, each with a probe that early hints forbid.

    A word that splits the answers before then colours a letter that the other probes lack, or in
    strict mode greys one that they hold. So do some that tell nothing. A few words are misspelt.
    """
    rng = random.Random(f"{seed} {mode}")
    answers, others = [], ["qqqqae"]
    for mark, firsts, shared in ("a", "bcdm", "y"), ("e", "fghn", "z"), ("i", "jklo", "u"):
        answers += [f"{first}{mark}xyzu" for first in firsts[: rng.choice([3, 4, 4])]]
        others.append(f"x{shared}{mark}{firsts[:3]}" if mode == "hard" else f"ww{mark}{firsts[:3]}")
    if mode == "hard":
        opener, idle = "xqqqqq", ["xyqqqq", "qqxqqq", "qxwwww"]
    else:
        opener, idle = "qqqqqq", ["wwwwww", "ssxsss", "ssssss", "tttttt"]
    others += rng.sample(idle, len(idle) - 1)
    for word in rng.sample(others, rng.randint(0, 2)):
        place = rng.randrange(6)
        others.append(word[:place] + rng.choice("abfjquvwxyz") + word[place + 1 :])
    words = sorted({*answers, opener, *others})
    weights = random_weights(rng, answers) if seed % 4 == 3 else None
    lists, free_guess = WordLists(answers, words, weights=weights), rng.choice([3, 3, 3, 4])
    rules = {"mode": mode, "pool": "all", "free_guess": free_guess}
    rules["max_guesses"] = free_guess + rng.choice([1, 2, 2, 2, 3])
    ban = rng.sample(answers, 2) if seed % 5 == 4 else []
    reference = BruteForce(answers, words, weights=lists.weights, ban=ban, **rules)
    game = Game(lists, Rules(**rules, banned=frozenset(ban)), fixed=(opener,))
    return game, reference, reference.start(fixed=[opener])


@pytest.mark.parametrize(("seed", "mode"), CASES)
def test_the_tree_is_that_of_brute_force(seed, mode):
    check_exact(waiting_case(seed, mode), OBJECTIVES[seed % 9])


@pytest.mark.parametrize("mode", ["hard", "strict"])
def test_waiting_pays_in_some_of_the_games(mode):
    def pays(seed):
        _, patient, start = waiting_case(seed, mode)
        _, hasty, _ = waiting_case(seed, mode)
        hasty.waits_until = 0
        objective = OBJECTIVES[seed % 9]
        trees = patient.solve(start, objective), hasty.solve(start, objective)
        return sorted(turns(trees[0], start[0], 0)) != sorted(turns(trees[1], start[0], 0))

    assert 3 <= sum(map(pays, range(18))) < 18


@pytest.mark.parametrize(("seed", "mode"), FEW_CASES)
def test_advice_ranks_the_words_that_wait(seed, mode):
    game, reference, _ = waiting_case(seed, mode)
    moves = (Feedback(game.fixed[0], colours(game.fixed[0], game.answers[0])),)
    state, objective = reference.start(moves), ["average", "worst", "win3"][seed // 3 % 3]
    merits = {
        word: merit(reference, state, word, objective) for word, _ in reference.options(state)
    }
    problem = Problem(replace(game, fixed=()), objective_named(objective))
    for top in 1, 99:
        advice = advice_after(problem, moves, game.answers, Budget(threads=1), top=top)
        found = [
            (s.word, merit_of(s, objective, game.rules.max_guesses)) for s in advice.suggestions
        ]
        assert advice.proven
        assert found == sorted(merits.items(), key=lambda item: item[1])[:top]


@pytest.mark.parametrize(("seed", "mode"), FEW_CASES)
def test_a_certificate_proves_the_optimum_and_no_more(seed, mode):
    game = waiting_case(seed, mode)[0]
    while not (made := certified(game)):
        game = replace(game, rules=replace(game.rules, max_guesses=game.rules.max_guesses + 1))
    stated, lines, total = made
    assert check(stated, lines) == total
    with pytest.raises(Unproven):
        check(stated, [*lines, b"expand %d" % (total + 1)])
    with pytest.raises(VerificationError, match="the search's result is wrong"):
        certified(game, total + 1)


ANSWERS = ["baxyz", "caxyz", "daxyz", "fexyz", "gexyz", "hexyz", "jixyz", "kixyz", "lixyz"]
GUESSES = ["xqqqq", "qqqae", "xyabc", "xzefg", "jkxqq"]
RULES = {"mode": "hard", "free_guess": 3, "max_guesses": 5}
OPTIONS = {"words": WordLists(ANSWERS, GUESSES), **RULES}


@pytest.mark.parametrize("no_losses", [False, True])
def test_the_opener_is_played_again(no_losses):
    tree = treebuilder.build("xqqqq", **OPTIONS, no_losses=no_losses)
    assert (tree.proven, tree.summary.lost, tree.summary.total) == (True, 0, 45)
    assert tree.path("daxyz") == ("xqqqq", "xqqqq", "qqqae", "xyabc", "daxyz")


def test_advice_reviews_and_rankings_wait():
    best = treebuilder.advise(["xqqqq:y...."], **OPTIONS).suggestions[0]
    assert (best.word, best.lost, best.proven) == ("xqqqq", 0, True)
    turn = treebuilder.review(["xqqqq", "baxyz"], answer="daxyz", **OPTIONS).turns[1]
    assert (turn.best, turn.risks > 0) == ("xqqqq", True)
    [row] = treebuilder.rank(["xqqqq"], **OPTIONS).records()
    assert (row["lost"], row["total"]) == (0, 45)


@pytest.mark.parametrize("objective", SCORES)
def test_a_greedy_tree_never_waits(objective):
    game = Game(OPTIONS["words"], Rules(**RULES), fixed=("xqqqq",))
    assert search(game, objective).root.branches["YBBBB"].guess != "xqqqq"


@pytest.mark.parametrize("format", ["json", "lines", "selby", "selby-full"])
@pytest.mark.parametrize("after", [[], ["xqqqq:y...."]])
def test_a_tree_that_waits_is_saved_read_and_proven_again(format, after, folder):
    tree = treebuilder.build(None if after else "xqqqq", **OPTIONS, after=after)
    treebuilder.save(tree, "tree", format=format)
    again = treebuilder.verify("tree", **OPTIONS, after=after, reprove=True)
    assert (again.proof, again.records()) == ("reproved", tree.records())


def test_a_proof_that_overlooks_waiting_fails(folder):
    hasty = treebuilder.build("xqqqq", **OPTIONS, ban=["xqqqq"])
    assert hasty.summary.lost == 1
    treebuilder.save(replace(hasty, game=replace(hasty.game, rules=Rules(**RULES))), "tree.json")
    with pytest.raises(VerificationError, match="by guess 5 is 1, and a new search gives 0"):
        treebuilder.verify("tree.json", reprove=True)
    # The certificate that no tree wins every game is true only while XQQQQ is banned.
    packed = certificate_of(hasty.game, 46, Budget())
    (folder / "file").write_bytes(packed)
    stated, lines = read("file")
    lines = list(lines)
    assert check(stated, lines) >= 46
    with pytest.raises(Unproven, match="xqqqq is shown to cost only"):
        check(stated | {"pool": [*stated["pool"], "xqqqq"]}, lines)
