"""What becomes of a player who has left the tree, and from then on plays any answer that fits.

Each guess is drawn from the answers that still fit, all with the same chance. Such a guess is
legal in every mode.
"""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from treebuilder.game.feedback import split

MAX_STEPS = 10_000_000  # For all the exact figures of one player: a second or so.
SAMPLED_GAMES = 30_000

_STEPS_A_PATTERN = 6  # Colouring a guess takes as long as this many steps.

Wins = Mapping[int, float]  # The weight that is won by each number of guesses.


class Start(NamedTuple):
    """Where the player is left alone: after this many guesses, with these answers still fitting.

    If the last of those guesses has won, `answers` holds the winning word.
    """

    guesses: int
    answers: tuple[str, ...]
    is_won: bool = False


@dataclass(frozen=True)
class Expectation:
    """What a player can expect over all the answers, each counted by its weight.

    distribution: the weight won on guess 1, 2, and so on.
    lost: the part of it that needs more guesses than the limit.
    exact: False if some positions had too many continuations, so that games were sampled.
    """

    distribution: tuple[float, ...]
    lost: float
    exact: bool

    @property
    def weight(self) -> int:
        return round(sum(self.distribution))

    @property
    def mean(self) -> float:
        return sum(turn * won for turn, won in enumerate(self.distribution, 1)) / self.weight


class Guesser:
    """Works out expectations for one list of answers, remembering the sets that it has played."""

    def __init__(self, weights: Mapping[str, int], limit: int, steps: int = MAX_STEPS) -> None:
        self._weights, self._limit, self._steps_left = weights, limit, steps
        self._exact: dict[tuple[str, ...], Wins | None] = {}

    def expectation(self, starts: Iterable[Start]) -> Expectation:
        """Return the results of the games that go on from these positions."""
        wins: dict[int, float] = defaultdict(float)
        too_large = []
        for start in sorted(starts, key=lambda start: len(start.answers)):
            later = self._wins_from(start)
            if later is None:
                too_large.append(start)
            for guesses, weight in (later or {}).items():
                wins[start.guesses + guesses] += weight
        self._sample(too_large, wins)
        distribution = tuple(wins[guesses] for guesses in range(1, max(wins) + 1))
        return Expectation(distribution, sum(distribution[self._limit :]), exact=not too_large)

    def _wins_from(self, start: Start) -> Wins | None:
        if start.is_won or len(start.answers) == 1:
            return {0 if start.is_won else 1: self._weights[start.answers[0]]}
        if start.answers not in self._exact:
            self._exact[start.answers] = self._every_game(start.answers)
        return self._exact[start.answers]

    def _every_game(self, answers: Sequence[str]) -> Wins | None:
        """Follow every choice, a guess at a time, or return None when the steps run out.

        A position is the set of answers that fit, as bits. Its chance is that of getting there
        when the answer is one of them, which is the same whichever one it is.
        """
        self._steps_left -= _STEPS_A_PATTERN * len(answers) ** 2
        if self._steps_left < 0:
            return None
        bits = {answer: 1 << place for place, answer in enumerate(answers)}
        guesses = {bits[word]: (self._weights[word], _buckets(word, bits)) for word in answers}
        wins: dict[int, float] = defaultdict(float)
        positions, turn = {sum(bits.values()): 1.0}, 1
        while positions:
            following: dict[int, float] = defaultdict(float)
            for left, chance in positions.items():
                choices = [guesses[bit] for bit in _bits_of(left)]
                each = chance / len(choices)
                won = each * sum(weight for weight, _ in choices)
                parts = [part for _, buckets in choices for b in buckets if (part := b & left)]
                self._steps_left -= sum(1 + len(buckets) for _, buckets in choices)
                if self._steps_left < 0:
                    return None
                # If no guess tells the others apart, as with _IGHT, they are tried in a random
                # order, and the answer is as likely to come at any place in it.
                is_blind = len(parts) == len(choices)
                for later in range(len(choices) if is_blind else 1):
                    wins[turn + later] += won
                for part in () if is_blind else parts:
                    following[part] += each
            positions, turn = following, turn + 1
        return wins

    def _sample(self, starts: Sequence[Start], wins: dict[int, float]) -> None:
        """Add the mean of some rounds of games, each of which plays every answer once."""
        if not starts:
            return
        rounds = -(-SAMPLED_GAMES // sum(len(start.answers) for start in starts))
        chance = random.Random(0)
        waiting = [(start.guesses + 1, start.answers) for start in starts] * rounds
        while waiting:
            turn, answers = waiting.pop()
            guess = chance.choice(answers)
            wins[turn] += self._weights[guess] / rounds
            others = split(guess, (answer for answer in answers if answer != guess))
            waiting += [(turn + 1, tuple(bucket)) for bucket in others.values()]


def _buckets(guess: str, bits: Mapping[str, int]) -> list[int]:
    """Return the sets of answers that this guess can leave."""
    others = split(guess, (answer for answer in bits if answer != guess))
    return [sum(bits[answer] for answer in bucket) for bucket in others.values()]


def _bits_of(members: int) -> Iterator[int]:
    while members:
        lowest = members & -members
        yield lowest
        members ^= lowest
