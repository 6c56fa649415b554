"""A card is played out by its printed rules, and priced by brute force."""

import random

import pytest

from tests.brute_force import FAMILIAR, OFFENSIVE, BruteForce, allows, colours, turns
from treebuilder import InputError, WordLists, build, memorize, word_lists


def game(seed):
    chance = random.Random(seed)
    words = sorted({"".join(chance.choices("abcde", k=3)) for _ in range(30)})
    chance.shuffle(words)
    return words[:16], words[16:], chance.choice(words)


def rule_for(card, opener, pattern, mode):
    for rule in card.rules:
        fits = all(tile in allowed for tile, allowed in zip(pattern, rule.tiles, strict=True))
        if fits and allows(mode, opener, pattern, rule.word):
            return rule
    return None


def cost(brute, opener, pattern, word):
    """Return the least weight lost, and then the smallest total, with this second guess."""
    state = brute.start([(opener, pattern)], [word])
    answers = sorted(state[0])
    games = [
        (turns(brute.solve(state), [answer], 1)[0], brute.weights[answer]) for answer in answers
    ]
    lost = sum(weight for turn, weight in games if turn > brute.max_guesses)
    return lost, sum(turn * weight for turn, weight in games)


@pytest.mark.parametrize("pool", ["all", "answers", "candidates"])
@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
@pytest.mark.parametrize("seed", range(6))
def test_the_stated_cost_is_true(seed, mode, pool):
    answers, guesses, opener = game(seed)
    rules = {"mode": mode, "pool": pool, "max_guesses": 3 + seed % 2, "ban": guesses[: seed % 3]}
    if mode != "normal" and seed > 3:
        rules["free_guess"] = seed - 2
    size, chance = 1 + seed % 4, random.Random(seed)
    weights = {word: chance.choice([[1], [1, 5, 40], [1, 6 * 10**7]][seed % 3]) for word in answers}
    card = memorize(
        build(opener, words=WordLists(answers, guesses, weights=weights), **rules), size
    )
    assert card.settled
    assert not card.tree.proven
    assert len(card.rules) <= size
    assert not {rule.word for rule in card.rules} & set(rules["ban"])

    brute = BruteForce(answers, guesses, weights=weights, **rules)
    binding = "normal" if rules.get("free_guess") == 2 else mode
    lost, total, games = 0, weights.get(opener, 0), dict.fromkeys(card.rules, 0)
    for pattern in {colours(opener, answer) for answer in answers} - {"GGG"}:
        left = [answer for answer in answers if colours(opener, answer) == pattern]
        if rule := rule_for(card, opener, pattern, binding):
            assert card.tree.root.branches[pattern].guess == rule.word
            games[rule] += len(left)
        else:
            assert binding != "normal" or pool == "candidates"
        paid = max(cost(brute, opener, pattern, word) for word in ([rule.word] if rule else left))
        lost, total = lost + paid[0], total + paid[1]
    figures = card.tree.summary.weighted or card.tree.summary
    assert (figures.lost, figures.total) == (lost, total)
    assert games == {rule: rule.games for rule in card.rules}


@pytest.mark.parametrize("seed", range(6))
def test_one_word_is_close_to_the_best_fixed_pair(seed):
    answers, guesses, opener = game(seed)
    lists = WordLists(answers, guesses)
    pairs = (build(f"{opener}+{word}", words=lists) for word in answers + guesses)
    best = min(tree.summary.total for tree in pairs)
    assert best <= memorize(build(opener, words=lists), 1).tree.summary.total <= best + 1


def test_a_card_follows_the_weights():
    lists = WordLists(["fight", "might", "night", "crude"], ["admin"])
    weights = {"fight": 1, "might": 1, "night": 10, "crude": 1}
    card = memorize(build("crude", words=lists, weights=weights), 1)
    assert [(rule.word, rule.games) for rule in card.rules] == [("night", 3)]
    assert card.tree.summary.weighted.total == 1 + 2 * 10 + 3 + 4


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_a_familiar_card_has_only_familiar_words(mode):
    nyt = word_lists()
    answers = [*nyt.answers[::40], *sorted(OFFENSIVE.intersection(nyt.guesses))[:20]]
    lists = WordLists(answers, nyt.guesses[::10])
    card = memorize(build(answers[0], words=lists, pool="familiar", mode=mode), 4)
    assert {rule.word for rule in card.rules} <= (FAMILIAR | set(answers)) - OFFENSIVE
    assert card.tree.summary.total >= card.optimum.summary.total


def test_an_opener_that_always_wins_needs_no_card():
    with pytest.raises(InputError, match="only answer"):
        memorize(build("might", words=WordLists(["might"])), 1)
