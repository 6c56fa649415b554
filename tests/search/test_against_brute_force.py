"""On small random games, the search must give the very tree that brute force gives."""

import itertools
import math
import os
import random
from dataclasses import replace

import pytest

from tests.brute_force import OFFENSIVE, BruteForce, allows, colours, turns
from treebuilder import NoTreeError, WordLists, word_lists
from treebuilder.game.feedback import Feedback
from treebuilder.game.game import Game
from treebuilder.game.rules import MODES, Rules
from treebuilder.running import Budget
from treebuilder.search import build_tree
from treebuilder.search.branch import Attempt, Branch
from treebuilder.search.engine import Engine, Tuning
from treebuilder.search.objectives import objective_named
from treebuilder.search.objectives.order import ANY_TREE
from treebuilder.search.pricing import price
from treebuilder.search.problem import Problem
from treebuilder.tree.figures import by_weight

SEEDS = range(int(os.environ.get("SEEDS", 9)))  # make test-slow asks for more.
# Random letters make no familiar words: that pool has tests of its own.
CASES = list(itertools.product(SEEDS, MODES, ["all", "answers", "candidates"]))


def random_words(rng, length, count):
    """Words that often differ in one letter and often repeat one, as hard positions do."""
    alphabet = "abcdeñжhijk"[: rng.randint(5, 11)]
    words = ["".join(rng.choices(alphabet, k=length))]
    hot = rng.randrange(length)
    while len(words) < min(count, len(alphabet) ** length):
        word = list(rng.choice(words[: rng.choice([1, 3, count])]))
        for _ in range(rng.choice([1, 1, 1, 2, length + 2])):
            word[rng.choice([hot, rng.randrange(length)])] = rng.choice(alphabet)
        if "".join(word) not in words:
            words.append("".join(word))
    return words


def random_weights(rng, words):
    """Weights that often tie, that fill a byte or overflow it, or that run from 1 to 10**8."""
    kind = rng.choice([[1, 2], [1, 1, 8], range(1, 256), range(1, 5000), None])
    weights = {word: rng.choice(kind) if kind else int(10 ** rng.uniform(0, 7.8)) for word in words}
    return weights if kind else weights | {rng.choice(words): 10**8, words[0]: 1}


def random_case(seed, mode, pool, *, weighted=False, free=False):
    rng = random.Random(f"{seed} {mode} {pool}")
    size = rng.randint(5, 13)
    words = random_words(rng, rng.choice([2, 3, 3, 4, 5, 5, 6, 10]), size + rng.randint(0, 22))
    answers, limit = words[:size], rng.choice([1, 2, 3, 3, 3, 4, 4, 5, 6])
    ban = rng.sample(words, len(words) // 3) if rng.random() < 0.25 else []
    excluded = rng.sample(answers, 2) if rng.random() < 0.2 else []
    weights = random_weights(random.Random(seed), answers) if weighted else None
    lists = WordLists(answers, words, excluded=excluded, weights=weights)
    free_guess = [2, 3, 2, 4, 3, 1][seed % 6] if free else None

    after, legal = [], words
    if rng.random() < 0.25:
        word = rng.choice(words)
        patterns = [colours(word, answer) for answer in lists.answers if answer != word]
        after = [Feedback(word, max(patterns, key=patterns.count))]
        legal = [other for other in words if allows(mode, *after[0], other)]
    fixed = [rng.choice(legal), *rng.choices(words, k=2)][: rng.choice([0, 0, 0, 1, 1, 1, 2, 3])]

    rules = Rules(
        mode=mode, pool=pool, max_guesses=limit, banned=frozenset(ban), free_guess=free_guess
    )
    reference = BruteForce(
        answers,
        words,
        mode=mode,
        pool=pool,
        max_guesses=limit,
        ban=ban,
        excluded=excluded,
        weights=lists.weights,
        free_guess=free_guess,
    )
    return Game(lists, rules, tuple(after), tuple(fixed)), reference, reference.start(after, fixed)


def shape(node):
    return node.guess, {pattern: shape(child) for pattern, child in node.branches.items()}


# What only large games do otherwise: scan first and by ceilings, narrow the table, share out a
# bound, and draft.
NARROWING = Tuning(
    small_size=4,
    share_at_size=3,
    scan_at_size=3,
    ceilings_at_size=3,
    narrow_at_size=3,
    narrow_at_guesses=1,
    narrow_at_guesses_with_hints=1,
)
DRAFTING = replace(
    NARROWING,
    ceilings_at_size=Tuning.ceilings_at_size,
    memo_entries=64,
    patience_seconds=0,
    draft_widths=(1, 2),
    floors_after_seconds=0,
)


def search(game, objective, *, no_losses=False, seconds=math.inf, threads=None, tuning=None):
    problem = Problem(game, objective_named(objective), no_losses)
    engine = Engine(game, tuning=tuning or Tuning(memo_entries=2**12))
    return build_tree(problem, Budget(seconds, threads), engine)


def check_exact(case, objective):
    game, reference, start = case
    expected = reference.solve(start, objective)
    total = reference.total(expected, start)

    def check(expected=expected, **options):
        tree = search(game, objective, **options)
        assert shape(tree.root) == expected
        assert (tree.proven, tree.lower_bound) == (True, reference.total(expected, start))

    check(threads=1)
    check(threads=3, tuning=Tuning(memo_entries=4))
    check(threads=1, tuning=NARROWING)
    check(threads=2, tuning=DRAFTING)
    if safe := reference.solve(start, objective, no_losses=True):
        check(safe, no_losses=True)
        check(safe, no_losses=True, tuning=DRAFTING)
    else:
        with pytest.raises(NoTreeError):
            search(game, objective, no_losses=True)

    cut = search(game, objective, seconds=0)
    assert not cut.proven
    assert cut.lower_bound <= min(total, by_weight(cut.summary).total)


@pytest.mark.parametrize(("seed", "mode", "pool"), CASES)
def test_average(seed, mode, pool):
    check_exact(random_case(seed, mode, pool), "average")


@pytest.mark.parametrize(("seed", "mode", "pool"), CASES)
def test_the_other_exact_objectives(seed, mode, pool):
    objective = ["win3", "worst", "classic", "win2", "win3", "win4", "win1"][seed % 7]
    check_exact(random_case(-1 - seed, mode, pool), objective)


OBJECTIVES = ["average", "win3", "average", "worst", "win2", "average", "classic", "win1", "win4"]


@pytest.mark.parametrize(("seed", "mode", "pool"), CASES)
def test_weighted_answers(seed, mode, pool):
    check_exact(random_case(2000 + seed, mode, pool, weighted=True), OBJECTIVES[seed % 9])


@pytest.mark.parametrize(("seed", "mode", "pool"), [case for case in CASES if case[1] != "normal"])
def test_a_free_guess(seed, mode, pool):
    case = random_case(3000 + seed, mode, pool, weighted=seed % 4 == 3, free=True)
    check_exact(case, OBJECTIVES[seed % 9])


@pytest.mark.parametrize(
    ("seed", "mode", "pool"), list(itertools.product(SEEDS, MODES, ["all", "familiar"]))
)
def test_ties_and_the_familiar_pool_on_real_words(seed, mode, pool):
    rng = random.Random(f"{seed} {mode}")
    rude = rng.choice(sorted(OFFENSIVE))

    def likeness(word):
        return sum(map(str.__eq__, word, rude)) + 1.5 * (word in OFFENSIVE) + 2 * rng.random()

    words = sorted(word_lists().guesses, key=likeness)[-24:]
    answers = rng.sample(words[-16:], 9)
    lists = WordLists(answers, words, weights=random_weights(rng, answers) if seed % 2 else None)
    rules = {"mode": mode, "pool": pool, "max_guesses": 3 + seed % 3}
    reference = BruteForce(answers, words, weights=lists.weights, **rules)
    check_exact((Game(lists, Rules(**rules)), reference, reference.start()), OBJECTIVES[seed % 9])


@pytest.mark.parametrize(("seed", "mode", "pool"), CASES[::2])
def test_the_price_of_every_guess(seed, mode, pool):
    game, reference, (candidates, legal, made, _) = random_case(1000 + seed, mode, pool)
    objective, no_losses = ["average", "win3", "worst", "win2"][seed % 4], seed % 3 == 0
    limit, engine = game.rules.max_guesses, Engine(game, tuning=NARROWING if seed % 2 else Tuning())
    first = {"average": limit, "win3": 3, "win2": 2}.get(objective)
    limits = range(first, max(first, limit) + (not no_losses)) if first else ()

    expected = {}
    for word in sorted(legal)[:8]:
        expected[word] = None
        if tree := reference.solve((candidates, legal, made, (word,)), objective, no_losses):
            won = turns(tree, candidates, made)
            stages = [sum(turn > k for turn in won) for k in limits] if first else [max(won)]
            expected[word] = (*stages, sum(won) - made * len(won))

    order = Problem(game, objective_named(objective), no_losses).order
    for rival in [*sorted(set(filter(None, expected.values()))), None]:
        for word, cost in expected.items():
            found = price(engine, order, engine.start(game), engine.table.number[word], rival)
            assert found == (cost if cost and (rival is None or cost <= rival) else None)


@pytest.mark.parametrize("mode", MODES)
def test_a_proof_names_every_guess_that_ties(mode):
    shortlists = 0
    for seed in range(5000, 5000 + 4 * len(SEEDS)):
        game, reference, (candidates, legal, made, _) = random_case(seed, mode, "all")
        engine = Engine(game, tuning=replace(NARROWING, memo_entries=2**10))
        branch = Branch(engine, Problem(game).order, game.after, engine.start(game))
        while len(branch.optimum) < len(branch.stages):
            Attempt(branch, engine, len(branch.optimum)).join(if_first=True)
        if not branch.contenders:
            continue

        ties = set()
        for word, _ in reference.options((candidates, legal, made, ())):
            won = turns(reference.solve((candidates, legal, made, (word,))), candidates, made)
            lost = sum(turn > game.rules.max_guesses for turn in won)
            if (lost, sum(won) - made * len(won)) == branch.optimum:
                ties.add(word)
        assert ties <= {engine.table.words[guess] for guess in branch.contenders} <= legal
        shortlists += 1 < len(ties) <= len(branch.contenders) < len(legal)
    assert shortlists >= 3


@pytest.mark.parametrize(("seed", "mode"), list(itertools.product(SEEDS, MODES)))
def test_a_guess_with_one_large_bucket_may_still_be_best(seed, mode):
    """Two letters make few patterns, so buckets often outnumber what any guess can tell apart."""
    rng = random.Random(f"{seed} {mode}")
    for _ in range(6):
        words = sorted({rng.choice("abcdef") + rng.choice("abc") for _ in range(30)})
        answers = rng.sample(words, 9)
        reference = BruteForce(answers, words, mode=mode, pool="all", max_guesses=64)
        least = reference.total(reference.solve(reference.start()), reference.start())
        game = Game(WordLists(answers, words), Rules(mode=mode))
        engine = Engine(game, tuning=replace(NARROWING, memo_entries=2**10))
        assert engine.least_cost(engine.start(game), ANY_TREE, least + 1) == least


@pytest.mark.parametrize(("seed", "mode", "pool"), CASES[::2])
def test_no_group_makes_a_guess_seem_dearer_than_it_is(seed, mode, pool):
    """Each guess is asked for at its very total, so any bound on it that is too high shows."""
    rng = random.Random(f"{seed} {mode} {pool}")
    words = sorted({"".join(rng.choices("abcdef", range(6, 0, -1), k=2)) for _ in range(50)})
    answers = rng.sample(words, 10)
    lists = WordLists(answers, words, weights=random_weights(rng, answers) if seed % 2 else None)
    rules = {"mode": mode, "pool": pool, "max_guesses": 64}
    reference = BruteForce(answers, words, weights=lists.weights, **rules)
    start, game = reference.start(), Game(lists, Rules(**rules))
    totals = {
        word: reference.total(reference.solve((*start[:3], (word,))), start)
        for word, _ in reference.options(start)
    }
    for most in sorted(set(totals.values())):
        engine = Engine(game, tuning=replace(NARROWING, memo_entries=2**10))
        found = engine.optimal_guesses(engine.start(game), ANY_TREE, [most], len(words))
        expected = {word for word, total in totals.items() if total <= most}
        assert {engine.table.words[guess] for guess in found} >= expected


@pytest.mark.parametrize(("seed", "mode", "pool"), CASES[::2])
def test_a_floor_rises_to_the_least_total_of_any_tree(seed, mode, pool):
    game, reference, start = random_case(4000 + seed, mode, pool, weighted=seed % 2 == 1)
    engine, reference.max_guesses = Engine(game), 64
    start = (*start[:3], ())
    branch = Branch(engine, Problem(game).order, game.after, engine.start(game))
    while branch.can_raise_floor:
        branch.raise_floor()
    spent = len(game.after) * engine.weight(branch.position)
    assert spent + branch.floor == reference.total(reference.solve(start), start)


SCORES = {
    "entropy": lambda sizes: sum(k / sum(sizes) * math.log2(k / sum(sizes)) for k in sizes),
    "patterns": lambda sizes: -len(sizes),
    "expected": lambda sizes: sum(k * k for k in sizes) / sum(sizes),
    "minimax": max,
}


@pytest.mark.parametrize(("seed", "mode", "pool"), CASES[::4])
def test_greedy_objectives(seed, mode, pool):
    game, reference, start = random_case(seed, mode, pool, weighted=seed % 2 == 1)
    for objective, score in SCORES.items():
        if sum(reference.weights.values()) < 2**16:  # Beyond that, costs are interpolated.
            expected = turns(reference.greedy(start, score), sorted(start[0]), start[2])
            found = turns(shape(search(game, objective).root), sorted(start[0]), start[2])
            assert weight_by_turn(found, game) == weight_by_turn(expected, game)


def weight_by_turn(won_on, game):
    pairs = list(zip(won_on, map(game.lists.weight, game.answers), strict=True))
    return {turn: sum(weight for won, weight in pairs if won == turn) for turn in won_on}


def test_the_random_games_include_the_hard_kinds():
    cases = [random_case(seed, "hard", "all") for seed in range(40)]
    winnable = [reference.solve(start, no_losses=True) for _, reference, start in cases]
    assert 10 <= winnable.count(None) <= 30
    assert {game.lists.length for game, _, _ in cases} >= {2, 5, 6, 10}
    assert any(game.after for game, _, _ in cases)
    assert any(game.rules.banned for game, _, _ in cases)
    assert any(len(game.fixed) > 1 for game, _, _ in cases)
