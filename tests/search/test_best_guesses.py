"""Whatever it is told first, the search ends with the cheapest guesses."""

import random

import pytest

from treebuilder.search.best_guesses import BestGuesses, Valuer, Verdict


class Known(Valuer):
    """Has every cost, but tells no more than the bar asks for."""

    def __init__(self, costs):
        self.costs, self.asked = costs, []

    def ceilings(self):
        return [(0,)]

    def verdict(self, guess, bar):
        self.asked.append(guess)
        cost = self.costs[guess]
        is_worse = bar is not None and cost[: len(bar)] > bar
        return Verdict(guess, worse_than=bar) if is_worse else Verdict(guess, cost)


def leaders(best):
    best.run(lambda guesses: [*map(best.settle, guesses)])
    assert (best.left, best.settled) == (0, len(best.guesses))
    return [(leader.guess, leader.cost) for leader in best.leaders if not leader.is_draft]


@pytest.mark.parametrize("seed", range(30))
def test_drafts_and_earlier_verdicts_never_change_the_leaders(seed):
    rng = random.Random(seed)
    costs = {f"w{place}": (rng.randrange(3), rng.randrange(4), place) for place in range(15)}
    valuer, guesses, kept = Known(costs), rng.sample(sorted(costs), 12), []
    cheapest = sorted(((guess, costs[guess]) for guess in guesses), key=lambda row: row[1])

    for top in rng.sample(range(1, 14), 3):
        best = BestGuesses(valuer, guesses, top, known=kept.copy(), keep=kept.append)
        for guess in rng.choices(sorted(costs), k=8):
            lost, total, place = costs[guess]
            best.record(Verdict(guess, (lost, total + rng.randrange(3), place), is_draft=True))
        assert leaders(best) == cheapest[:top]

    valuer.asked.clear()
    assert leaders(BestGuesses(valuer, guesses, top, known=kept)) == cheapest[:top]
    assert not valuer.asked
