"""The figures of a set of games, which every result shares."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol, TypeVar

Same = TypeVar("Same", covariant=True)


@dataclass(frozen=True, kw_only=True)
class Weighted:
    """Games in which each answer counts as many times as its weight, which is often 1.

    distribution: the weight won on guess 1, 2, and so on, counting from the game's first.
    lost: the weight of the games that are over the guess limit. They are in the distribution too.
    """

    distribution: tuple[int, ...]
    lost: int

    @property
    def weight(self) -> int:
        return sum(self.distribution)

    @property
    def total(self) -> int:
        return total_of(self.distribution)

    @property
    def mean(self) -> float:
        return self.total / self.weight

    @property
    def worst(self) -> int:
        return len(self.distribution)

    def win_by(self, guess: int) -> float:
        """Return the chance of winning by this guess."""
        return sum(self.distribution[: max(0, guess)]) / self.weight


@dataclass(frozen=True, kw_only=True)
class Summary(Weighted):
    """A tree's games, with each answer counted once.

    lost_words: the answers that need more guesses than the limit.
    weighted: the same games by weight, unless all answers are equally likely.
    """

    lost_words: tuple[str, ...]
    weighted: Weighted | None = None
    lost: int = field(init=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "lost", len(self.lost_words))

    @property
    def answers(self) -> int:
        return self.weight


class _HasWeighted(Protocol[Same]):
    @property
    def weighted(self) -> Same | None: ...


def by_weight(result: _HasWeighted[Same]) -> Same:
    """Return the figures that an objective judges: a result's `weighted` ones, or else its own."""
    return result.weighted or result  # type: ignore[return-value]


def total_of(distribution: Sequence[int]) -> int:
    """Return the guesses that it takes to win so many games on guess 1, 2, and so on."""
    return sum(guesses * games for guesses, games in enumerate(distribution, start=1))


def summarize(
    games: Mapping[str, Sequence[object]],
    max_guesses: int,
    weights: Mapping[str, int] | None = None,
) -> Summary:
    """Count up each answer's moves."""
    counts = [0] * max(map(len, games.values()))
    weight = counts.copy()
    for answer, moves in games.items():
        counts[len(moves) - 1] += 1
        weight[len(moves) - 1] += weights[answer] if weights else 1
    weighted = Weighted(distribution=tuple(weight), lost=sum(weight[max_guesses:]))
    return Summary(
        distribution=tuple(counts),
        lost_words=tuple(answer for answer, moves in games.items() if len(moves) > max_guesses),
        weighted=weighted if weights else None,
    )
