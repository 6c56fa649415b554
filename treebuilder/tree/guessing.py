"""What becomes of a player who has left the tree, and from then on plays any answer that fits.

Each guess is drawn from the answers that still fit, all with the same chance. Such a guess is
legal in every mode.
"""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple

from treebuilder.game.feedback import split

MAX_STEPS = 5_000_000  # For all the exact figures of one player: a few seconds.
SAMPLED_GAMES = 30_000

_STEPS_A_PATTERN = 2  # Colouring a guess takes as long as this many steps.
_MOST_ANSWERS = 400  # More have too many continuations, and could make too long a game to recurse.

Wins = Sequence[float]  # The weight that is won after no more guesses, one more, and so on.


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
            for guesses, weight in enumerate(later or ()):
                wins[start.guesses + guesses] += weight
        self._sample(too_large, wins)
        distribution = tuple(wins[guesses] for guesses in range(1, max(wins) + 1))
        return Expectation(distribution, sum(distribution[self._limit :]), exact=not too_large)

    def _wins_from(self, start: Start) -> Wins | None:
        if start.is_won or len(start.answers) == 1:
            weight = self._weights[start.answers[0]]
            return (weight,) if start.is_won else (0, weight)
        if start.answers not in self._exact:
            self._exact[start.answers] = self._every_game(start.answers)
        return self._exact[start.answers]

    def _every_game(self, answers: Sequence[str]) -> Wins | None:
        """Follow every choice, or return None when the steps run out.

        A position is the set of answers that fit, as bits.
        """
        colouring = _STEPS_A_PATTERN * len(answers) ** 2
        if len(answers) > _MOST_ANSWERS or colouring > self._steps_left:
            return None
        self._steps_left -= colouring
        bits = {answer: 1 << place for place, answer in enumerate(answers)}
        weights = {bit: self._weights[answer] for answer, bit in bits.items()}
        buckets = {bit: _buckets(guess, bits) for guess, bit in bits.items()}
        known: dict[int, Wins] = {bit: (0, weight) for bit, weight in weights.items()}

        def play(left: int) -> Wins | None:
            guesses, parts = list(_bits_of(left)), []
            for guess in guesses:
                bucket_of, rest = buckets[guess], left ^ guess
                while rest:
                    parts.append(part := bucket_of[rest & -rest] & left)
                    rest ^= part
            self._steps_left -= len(parts)
            if self._steps_left < 0:
                return None
            won = sum(map(weights.__getitem__, guesses)) / len(guesses)
            # If no guess tells the others apart, as with _IGHT, they are tried in a random order,
            # and the answer is as likely to come at any place in it.
            if len(parts) == len(guesses):
                return (0, *[won] * len(guesses))
            for part in parts:
                if part not in known:
                    if (wins := play(part)) is None:
                        return None
                    known[part] = wins
            _, *later = zip_longest(*map(known.__getitem__, parts), fillvalue=0)
            return (0, won, *(sum(each) / len(guesses) for each in later))

        return play(sum(weights))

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


def _buckets(guess: str, bits: Mapping[str, int]) -> dict[int, int]:
    """Return, for each answer, the set of those that give this guess the same pattern."""
    buckets: dict[int, int] = {}
    for bucket in split(guess, bits).values():
        members = [bits[answer] for answer in bucket]
        buckets |= dict.fromkeys(members, sum(members))
    return buckets


def _bits_of(members: int) -> Iterator[int]:
    while members:
        lowest = members & -members
        yield lowest
        members ^= lowest
