"""Each way of counting buckets is used at some size. All must agree with the plain rules."""

import random

import pytest

from tests.brute_force import colours
from treebuilder import WordLists
from treebuilder.game.game import Game
from treebuilder.game.rules import Rules
from treebuilder.search.engine import Engine, Position
from treebuilder.search.objectives.order import Stage


@pytest.mark.parametrize("length", [3, 5, 6])
@pytest.mark.parametrize(("pool_size", "heaviest"), [(5, 1), (300, 1), (300, 1000)])
def test_the_floor_comes_from_the_sharpest_guess(length, pool_size, heaviest):
    rng = random.Random(length)
    words = sorted({"".join(rng.choices("abcdefghijklm", k=length)) for _ in range(450)})
    rng.shuffle(words)
    banned = frozenset(words[pool_size:] if pool_size < 100 else ())
    weights = {word: rng.randint(1, heaviest) for word in words[:280]}
    lists = WordLists(words[:280], words, weights=weights)
    engine = Engine(Game(lists, Rules(banned=banned)))

    for size in 3, 4, 5, 6, 13, 31, 70, 140, 280:
        answers = sorted(rng.sample(lists.answers, size), key=lists.weight)
        top_merit = max(
            sum({colours(word, answer): lists.weight(answer) for answer in answers}.values())
            + lists.weight(word) * (word in answers)
            for word in set(words) - banned | set(answers)
        )
        position = Position((), sorted(engine.table.numbers(answers)))
        assert engine.floor(position) == 3 * engine.weight(position) - top_merit


@pytest.mark.parametrize(("length", "heaviest"), [(4, 1), (5, 1), (6, 1), (4, 3), (5, 3000)])
def test_no_ceiling_hides_a_guess_that_scores_enough(length, heaviest):
    """Some letters are rare and many words repeat one, so that ceilings are often tight."""
    rng = random.Random(length * heaviest)
    often = [1 / rank**1.5 for rank in range(1, 17)]
    words = sorted({"".join(rng.choices("abcdefghijklmnop", often, k=length)) for _ in range(3000)})
    weights = {word: rng.randint(1, heaviest) for word in rng.sample(words, 600)}
    engine = Engine(Game(WordLists(list(weights), words, weights=weights), Rules()))
    table, in_two = engine.table, Stage(False, 2, 2)

    for fits in (lambda word: "b" in word), (lambda word: "a" not in word or word[0] == "c"):
        rows = sorted(table.numbers(filter(fits, weights)))[-150:]
        position = Position((), rows)
        # With two guesses left, each bucket's heaviest is won: that is its first.
        whole, heavier = engine.weight(position), [table.weights[row] for row in reversed(rows)]
        lost = [
            whole - sum(dict(zip(codes, heavier, strict=True)).values())
            for codes in table.patterns[rows[::-1], : len(words)].T.tolist()
        ]
        for most in sorted(lost)[: len(words) * 9 // 10 : len(words) // 10]:
            found = engine.optimal_guesses(position, in_two, [most], len(words))
            assert sorted(found) == [word for word, cost in enumerate(lost) if cost <= most]
