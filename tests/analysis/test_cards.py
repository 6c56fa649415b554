"""A card is played out by its printed rules, and priced by brute force."""

import random

import pytest

from tests.brute_force import BruteForce, allows, colours, turns
from treebuilder import InputError, WordLists, build, memorize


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
    """Return the fewest losses, and then the smallest total, with this second guess."""
    state = brute.start([(opener, pattern)], [word])
    found = turns(brute.solve(state), state[0], 1)
    return sum(turn > brute.max_guesses for turn in found), sum(found)


@pytest.mark.parametrize("pool", ["all", "answers", "candidates"])
@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
@pytest.mark.parametrize("seed", range(6))
def test_the_stated_cost_is_true(seed, mode, pool):
    answers, guesses, opener = game(seed)
    rules = {"mode": mode, "pool": pool, "max_guesses": 3 + seed % 2, "ban": guesses[: seed % 3]}
    size = 1 + seed % 4
    card = memorize(build(opener, words=WordLists(answers, guesses), **rules), size)
    assert card.settled
    assert not card.tree.proven
    assert len(card.rules) <= size
    assert not {rule.word for rule in card.rules} & set(rules["ban"])

    brute = BruteForce(answers, guesses, **rules)
    lost, total, games = 0, int(opener in answers), dict.fromkeys(card.rules, 0)
    for pattern in {colours(opener, answer) for answer in answers} - {"GGG"}:
        left = [answer for answer in answers if colours(opener, answer) == pattern]
        if rule := rule_for(card, opener, pattern, mode):
            assert card.tree.root.branches[pattern].guess == rule.word
            games[rule] += len(left)
        else:
            assert mode != "normal" or pool == "candidates"
        paid = max(cost(brute, opener, pattern, word) for word in ([rule.word] if rule else left))
        lost, total = lost + paid[0], total + paid[1]
    assert (card.tree.summary.lost, card.tree.summary.total) == (lost, total)
    assert games == {rule: rule.games for rule in card.rules}


@pytest.mark.parametrize("seed", range(6))
def test_one_word_is_close_to_the_best_fixed_pair(seed):
    answers, guesses, opener = game(seed)
    lists = WordLists(answers, guesses)
    pairs = (build(f"{opener}+{word}", words=lists) for word in answers + guesses)
    best = min(tree.summary.total for tree in pairs)
    assert best <= memorize(build(opener, words=lists), 1).tree.summary.total <= best + 1


def test_an_opener_that_always_wins_needs_no_card():
    with pytest.raises(InputError, match="only answer"):
        memorize(build("might", words=WordLists(["might"])), 1)
