"""On small random games, the search must give the very tree that brute force gives."""

import itertools
import math
import os
import random
from dataclasses import replace

import pytest

from tests.brute_force import BruteForce, allows, colours, turns
from treebuilder import NoTreeError, WordLists
from treebuilder.game.feedback import Feedback
from treebuilder.game.game import Game
from treebuilder.game.rules import MODES, POOLS, Rules
from treebuilder.running import Budget
from treebuilder.search import build_tree
from treebuilder.search.engine import Engine, Tuning
from treebuilder.search.objectives import objective_named
from treebuilder.search.pricing import price
from treebuilder.search.problem import Problem

SEEDS = range(int(os.environ.get("SEEDS", 21)))
CASES = list(itertools.product(SEEDS, MODES, POOLS))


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


def random_case(seed, mode, pool):
    rng = random.Random(f"{seed} {mode} {pool}")
    size = rng.randint(5, 13)
    words = random_words(rng, rng.choice([2, 3, 3, 4, 5, 5, 6, 10]), size + rng.randint(0, 22))
    answers, limit = words[:size], rng.choice([1, 2, 3, 3, 3, 4, 4, 5, 6])
    ban = rng.sample(words, len(words) // 3) if rng.random() < 0.25 else []
    excluded = rng.sample(answers, 2) if rng.random() < 0.2 else []
    lists = WordLists(answers, words, excluded=excluded)

    after, legal = [], words
    if rng.random() < 0.25:
        word = rng.choice(words)
        patterns = [colours(word, answer) for answer in lists.answers if answer != word]
        after = [Feedback(word, max(patterns, key=patterns.count))]
        legal = [other for other in words if allows(mode, *after[0], other)]
    fixed = [rng.choice(legal), *rng.choices(words, k=2)][: rng.choice([0, 0, 0, 1, 1, 1, 2, 3])]

    rules = Rules(mode=mode, pool=pool, max_guesses=limit, banned=frozenset(ban))
    reference = BruteForce(
        answers, words, mode=mode, pool=pool, max_guesses=limit, ban=ban, excluded=excluded
    )
    return Game(lists, rules, tuple(after), tuple(fixed)), reference, reference.start(after, fixed)


def shape(node):
    return node.guess, {pattern: shape(child) for pattern, child in node.branches.items()}


# What only large games do otherwise: scan first, narrow the table, and draft before proving.
NARROWING = Tuning(
    scan_at_size=3, narrow_at_size=3, narrow_at_guesses=1, narrow_at_guesses_with_hints=1
)
DRAFTING = replace(NARROWING, memo_entries=64, patience_seconds=0, draft_widths=(1, 2))


def search(game, objective, *, no_losses=False, seconds=math.inf, threads=None, tuning=None):
    problem = Problem(game, objective_named(objective), no_losses)
    engine = Engine(game, tuning=tuning or Tuning(memo_entries=2**12))
    return build_tree(problem, Budget(seconds, threads), engine)


def check_exact(case, objective):
    game, reference, start = case
    expected = reference.solve(start, objective)
    total = sum(turns(expected, start[0], start[2]))

    def check(expected=expected, **options):
        tree = search(game, objective, **options)
        assert shape(tree.root) == expected
        assert (tree.proven, tree.lower_bound) == (True, sum(turns(expected, start[0], start[2])))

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
    assert cut.lower_bound <= min(total, cut.summary.total)


@pytest.mark.parametrize(("seed", "mode", "pool"), CASES)
def test_average(seed, mode, pool):
    check_exact(random_case(seed, mode, pool), "average")


@pytest.mark.parametrize(("seed", "mode", "pool"), CASES)
def test_the_other_exact_objectives(seed, mode, pool):
    objective = ["win3", "worst", "classic", "win2", "win3", "win4", "win1"][seed % 7]
    check_exact(random_case(-1 - seed, mode, pool), objective)


@pytest.mark.parametrize(("seed", "mode", "pool"), CASES[::2])
def test_the_price_of_every_guess(seed, mode, pool):
    game, reference, (candidates, legal, made, _) = random_case(1000 + seed, mode, pool)
    objective, no_losses = ["average", "win3", "worst", "win2"][seed % 4], seed % 3 == 0
    limit, engine = game.rules.max_guesses, Engine(game)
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


SCORES = {
    "entropy": lambda sizes: sum(k / sum(sizes) * math.log2(k / sum(sizes)) for k in sizes),
    "patterns": lambda sizes: -len(sizes),
    "expected": lambda sizes: sum(k * k for k in sizes) / sum(sizes),
    "minimax": max,
}


@pytest.mark.parametrize(("seed", "mode", "pool"), CASES[::4])
def test_greedy_objectives(seed, mode, pool):
    game, reference, start = random_case(seed, mode, pool)
    for objective, score in SCORES.items():
        assert shape(search(game, objective).root) == reference.greedy(start, score)


def test_the_random_games_include_the_hard_kinds():
    cases = [random_case(seed, "hard", "all") for seed in range(40)]
    winnable = [reference.solve(start, no_losses=True) for _, reference, start in cases]
    assert 10 <= winnable.count(None) <= 30
    assert {game.lists.length for game, _, _ in cases} >= {2, 5, 6, 10}
    assert any(game.after for game, _, _ in cases)
    assert any(game.rules.banned for game, _, _ in cases)
    assert any(len(game.fixed) > 1 for game, _, _ in cases)
