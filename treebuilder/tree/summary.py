"""How well a strategy does."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Summary:
    """Statistics over all answers. Guesses count from the game's first, lost games included.

    distribution: games won on guess 1, 2, and so on.
    lost_words: the answers that need more guesses than the limit.
    """

    distribution: tuple[int, ...]
    lost_words: tuple[str, ...]

    @property
    def answers(self) -> int:
        return sum(self.distribution)

    @property
    def total(self) -> int:
        return sum(guesses * games for guesses, games in enumerate(self.distribution, start=1))

    @property
    def mean(self) -> float:
        return self.total / self.answers

    @property
    def worst(self) -> int:
        return len(self.distribution)

    @property
    def lost(self) -> int:
        return len(self.lost_words)


def summarize(games: Mapping[str, Sequence[object]], max_guesses: int) -> Summary:
    """Count up each answer's moves."""
    won_on = Counter(map(len, games.values()))
    return Summary(
        distribution=tuple(won_on[guesses] for guesses in range(1, max(won_on) + 1)),
        lost_words=tuple(answer for answer, moves in games.items() if len(moves) > max_guesses),
    )
