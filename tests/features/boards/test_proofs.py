"""The exact search of two boards, against a plain brute force and published totals."""

import random
from functools import cache
from itertools import product
from math import prod

import pytest

import treebuilder
from tests.brute_force import colours

# Families that no one word tells apart, and words that tell a part.
WORDS = (  # noqa: SIM905
    "batch catch hatch latch match patch fight light might night sight tight crane crate grate "
    "climb flown chomp shelf blimp"
).split()


def brute_force(answers, guesses, weight, limit, is_sum, only_candidates):
    """Return a function for the least (games lost, score) by weight, over a set of games.

    A game is its unsolved boards' answers. Nothing is pruned but guesses that change nothing.
    """

    @cache
    def least(games, made):
        words = {answer for game in games for answer in game[0]}
        return min(after(word, games, made) for word in (words if only_candidates else guesses))

    def after(word, games, made):
        groups, lost, score = {}, 0, 0
        for left, times in games:
            rest = tuple(answer for answer in left if answer != word)
            seen = tuple(colours(word, answer) for answer in left)
            score += times * (made + 1) * (len(left) - len(rest) if is_sum else not rest)
            lost += times * (not rest and made >= limit)
            if rest:
                groups.setdefault(seen, []).append((rest, times))
        if list(map(tuple, groups.values())) == [games]:
            return float("inf"), 0
        costs = [least(tuple(group), made + 1) for group in groups.values()]
        return lost + sum(cost[0] for cost in costs), score + sum(cost[1] for cost in costs)

    def costs(opener, patterns):
        boards = [
            [a for a in answers if colours(opener, a) == colours(opener, p)] for p in patterns
        ]
        pairs = [pair for pair in product(*boards) if pair[0] != pair[1]]
        games = tuple((pair, prod(map(weight, pair))) for pair in pairs)
        words = {answer for pair in pairs for answer in pair} if only_candidates else guesses
        return {word: after(word, games, 1) for word in words}

    return costs


@pytest.mark.parametrize("seed", range(48))
def test_the_best_guesses_are_those_of_a_brute_force(seed):
    draw = random.Random(seed)
    answers = draw.sample(WORDS[:15], draw.randint(5, 8))
    guesses = [*{*answers, *draw.sample(WORDS, 5)}]
    opener = draw.choice(["fuzzy", "queue", "vivid", "cocoa"])
    weights = {word: draw.choice([1, 2, 9]) for word in answers} if seed % 3 == 0 else None
    limit, objective = draw.choice([4, 5, 7]), draw.choice(["average", "sum"])
    pool, secrets = "candidates" if seed % 4 == 0 else "all", draw.sample(answers, 2)
    lists = treebuilder.WordLists(answers, [*guesses, opener], weights=weights)
    move = f"{opener}:" + ",".join(spelt(opener, secret) for secret in secrets)

    advice = treebuilder.advise(
        move, boards=2, top=3, words=lists, max_guesses=limit, objective=objective, pool=pool
    )

    search = brute_force(answers, guesses, lists.weight, limit, objective == "sum", pool != "all")
    expected = search(opener, secrets)
    figures = [each.weighted or each.scores for each in advice.suggestions]
    found = [(each.lost, each.total) for each in figures]
    assert advice.proven
    assert found == [expected[each.word] for each in advice.suggestions]
    assert found == sorted(expected.values())[: len(found)]


def spelt(guess, answer):
    return "".join(map(str, colours(guess, answer)))


@pytest.mark.parametrize(
    ("patterns", "total"),
    [("BGYYB,BGYGB", 385), ("YGBBY,BYYBY", 367), ("BGYGB,YGBBB", 477), ("GBBYB,YGYBB", 655)],
)
def test_totals_after_salet(cli, patterns, total):
    found = cli(f"next --boards 2 salet:{patterns} --words original --pool all --json").json
    assert (found["proven"], found["suggestions"][0]["total"]) == (True, total)


def test_a_large_position_is_estimated_unless_time_is_given_for_a_proof():
    move = "salet:YBBYB,BBBYY"  # 1,976 pairs.
    quick = treebuilder.advise(move, boards=2, top=1, words="original")
    exact = treebuilder.advise(move, boards=2, top=1, words="original", time_limit=600)
    assert (quick.status, quick.suggestions[0].total) == ("estimated", None)
    assert exact.proven
    assert exact.suggestions[0].mean == pytest.approx(quick.suggestions[0].mean, abs=0.1)


def test_words_too_long_for_a_byte():
    answers = ["batcher", "catcher", "hatcher", "matcher", "fighter", "lighter", "tighter"]
    guesses = [*answers, "climber", "fuzzily"]
    lists = treebuilder.WordLists(answers, guesses)
    move = f"fuzzily:{spelt('fuzzily', 'batcher')},{spelt('fuzzily', 'catcher')}"
    best = treebuilder.advise(move, boards=2, words=lists).suggestions[0]
    search = brute_force(answers, guesses, lists.weight, 7, False, False)
    assert (best.lost, best.total) == min(search("fuzzily", ["batcher", "catcher"]).values())
    assert treebuilder.compare("fuzzily", boards=3, games=5, words=lists)[0].weight == 5
