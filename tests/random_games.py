"""Small random games of every kind, each with its brute force."""

import itertools
import os
import random

from tests.brute_force import OFFENSIVE, BruteForce, turns
from tests.search.test_against_brute_force import random_case, random_weights
from treebuilder import WordLists, word_lists
from treebuilder.game.game import Game
from treebuilder.game.rules import MODES, Rules

_POOLS = "all", "answers", "candidates"


def cases(rounds):
    """Return (seed, mode, kind), so many times for each mode and kind. SEEDS=N asks for more."""
    kinds = *_POOLS, "weighted", "free", "familiar", "real"
    pairs = [pair for pair in itertools.product(MODES, kinds) if pair != ("normal", "free")]
    rounds = int(os.environ.get("SEEDS", rounds))
    return [(seed, *pair) for seed, pair in enumerate(pairs * rounds)]


def game_and_reference(seed, mode, kind):
    if kind in ("familiar", "real"):
        return _real_words(seed, mode, "familiar" if kind == "familiar" else "all")
    pool = kind if kind in _POOLS else _POOLS[seed % 5 % 3]
    weighted = kind == "weighted" or (kind == "free" and seed % 3 == 0)
    return random_case(seed, mode, pool, weighted=weighted, free=kind == "free")[:2]


def _real_words(seed, mode, pool):
    """Words that are much like an offensive one: some common, some rare, and some offensive."""
    rng = random.Random(f"{seed} {mode}")
    rude = rng.choice(sorted(OFFENSIVE))
    alike = [word for word in word_lists().guesses if word[1:3] == rude[1:3] or word == rude]
    words = sorted({rude, *rng.sample(sorted(OFFENSIVE), 2), *rng.choices(alike, k=16)})
    answers = sorted({*rng.choices(words, k=9), *words[:2], *[rude][: seed % 4]})
    lists = WordLists(answers, words, weights=random_weights(rng, answers) if seed % 3 else None)
    rules = {"mode": mode, "pool": pool, "max_guesses": 3 + seed // 3 % 3}
    return Game(lists, Rules(**rules)), BruteForce(answers, words, weights=lists.weights, **rules)


def options_of(game):
    """Return a game's lists and rules as the public functions take them."""
    names = "mode", "pool", "max_guesses", "free_guess"
    rules = {name: getattr(game.rules, name) for name in names}
    return rules | {"words": game.lists, "ban": game.rules.banned}


def distribution(tree, candidates, made=0, weights=None):
    """Return the games, or the weight, that a tree of the brute force wins on each guess."""
    answers = sorted(candidates)
    won_on = turns(tree, answers, made)
    won = [0] * max(won_on)
    for answer, turn in zip(answers, won_on, strict=True):
        won[turn - 1] += weights[answer] if weights else 1
    return tuple(won)


def has_exact_scores(reference):
    """A greedy rule interpolates the costs of very heavy buckets."""
    return sum(reference.weights.values()) < 2**16
