"""Each way of counting buckets is used at some size. All must agree with the plain rules."""

import random

import pytest

from tests.brute_force import colours
from treebuilder import WordLists
from treebuilder.game.game import Game
from treebuilder.game.rules import Rules
from treebuilder.search.engine import Engine, Position


@pytest.mark.parametrize("length", [3, 5, 6])
@pytest.mark.parametrize("pool_size", [5, 300])
def test_the_floor_comes_from_the_sharpest_guess(length, pool_size):
    rng = random.Random(length)
    words = sorted({"".join(rng.choices("abcdefghijklm", k=length)) for _ in range(450)})
    rng.shuffle(words)
    banned = frozenset(words[pool_size:] if pool_size < 100 else ())
    lists = WordLists(words[:280], words)
    engine = Engine(Game(lists, Rules(banned=banned)))

    for size in 3, 4, 5, 6, 13, 31, 70, 140, 280:
        answers = rng.sample(lists.answers, size)
        top_score = max(
            len({colours(word, answer) for answer in answers}) + (word in answers)
            for word in set(words) - banned | set(answers)
        )
        position = Position((), sorted(engine.table.numbers(answers).tolist()))
        assert engine.floor(position) == 3 * size - top_score
