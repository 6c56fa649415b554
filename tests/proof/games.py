"""Small games to certify, and their true costs by brute force."""

import gzip
import itertools
import json
import math
import os
import random

from tests.brute_force import BruteForce
from tests.search.test_against_brute_force import random_case
from treebuilder import WordLists
from treebuilder.features.trees.compute.certificates import certificate_of
from treebuilder.game.game import Game
from treebuilder.game.rules import MODES, Rules
from treebuilder.proof.format import statement
from treebuilder.running import Budget

SEEDS = range(int(os.environ.get("SEEDS", 12)))
CASES = list(itertools.product(SEEDS, MODES, ["all", "answers", "candidates", "familiar"]))
_RESERVED = ["boner", "gypsy"]  # Answers that the familiar pool plays last.
_ANSWERS = ["loner", "goner", "toner", "boxer", "borer", "bower", "tower", "lower", "tipsy"]
_OTHERS = ["glent", "twang", "growl", "blitz", "waxen", "bluey"]


def small_game(seed, mode, pool):
    """Every other game has weights, and one in three with hints a free guess."""
    weighted, free = seed % 2 == 1, seed % 3 == 1 and mode != "normal"
    if pool != "familiar":
        return random_case(seed, mode, pool, weighted=weighted, free=free)[0]
    rng = random.Random(f"{seed} {mode}")
    answers = [*_RESERVED, *rng.sample(_ANSWERS, 6)]
    weights = {word: rng.choice([1, 3, 40]) for word in answers} | {_RESERVED[0]: 50}
    lists = WordLists(answers, rng.sample(_OTHERS, 3), weights=weights if weighted else None)
    limit, free_guess = rng.choice([3, 4, 6]), rng.choice([2, 3]) if free else None
    return Game(lists, Rules(mode=mode, pool=pool, max_guesses=limit, free_guess=free_guess))


class Truth:
    """Brute force on the game that a certificate states."""

    def __init__(self, stated):
        self.limit, words = stated["max_guesses"], list(map("".join, stated["words"]))
        self.reference = BruteForce(
            stated["answers"],
            words,
            mode=stated["mode"],
            pool="all",
            max_guesses=self.limit,
            ban=set(words) - set(stated["pool"]),
            weights=stated["answers"],
            free_guess=stated["free_guess"],
        )
        self.reference.reserved = frozenset(stated["reserved"])
        after = [move.split(":") for move in stated["after"]]
        self.start = self.reference.start(after, [word for [word] in stated["fixed"]])

    def total(self, state=None):
        """Return the least total, from the game's first guess, of the trees that lose no game."""
        wins = self.reference.wins(state or self.start, _total, self.limit)
        return _total(wins) if wins else math.inf

    def cost(self, state):
        return self.total(state) - state[2] * self.reference.weight(state[0])

    def levels(self):
        """Return, for each number of guesses made, every state with some moves that lead to it."""
        levels = [{self.start: ()} if self.start[2] < self.limit else {}]
        while levels[-1] and self.start[2] + len(levels) < self.limit:
            levels.append(
                {
                    child: (*moves, f"{guess}:{pattern}")
                    for state, moves in levels[-1].items()
                    for guess, children in self.reference.options(state)
                    for pattern, child in children.items()
                }
            )
        return levels


def _total(wins):
    return sum(turn * weight for turn, weight in wins.items())


def certified(game, total=None):
    """Return a game's statement, the lines of its claims and its optimum, or None if it is lost."""
    total = total or Truth(statement(game)).total()
    if total == math.inf:
        return None
    packed = certificate_of(game, total, Budget(), overlap_from=3)
    head, *lines = gzip.decompress(packed).splitlines()
    return json.loads(head), lines, total
