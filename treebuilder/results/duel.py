"""Two strategies, answer by answer."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from treebuilder.game.feedback import Feedback
from treebuilder.results.comparison import Comparison, games_of


class Gap(NamedTuple):
    """An answer that one strategy finds sooner, and each one's moves."""

    answer: str
    games: tuple[tuple[Feedback, ...], tuple[Feedback, ...]]


class Fork(NamedTuple):
    """A position that both reach, where they first play different words."""

    moves: tuple[Feedback, ...]
    guesses: tuple[str, str]
    answers: int
    totals: tuple[int, int]


@dataclass(frozen=True, kw_only=True)
class Duel:
    """How two strategies do on the answers that both find. Each pair is (first, second).

    margins: how many answers the first finds this many guesses sooner; below 0, later.
    only: how many further answers each finds alone.
    gaps, forks: those that change the total, the largest change first.
    """

    margins: Counter[int]
    only: tuple[int, int]
    gaps: tuple[Gap, ...]
    forks: tuple[Fork, ...]

    @property
    def faster(self) -> tuple[int, int]:
        """On how many answers each needs fewer guesses."""
        ahead = sum(count for margin, count in self.margins.items() if margin > 0)
        return ahead, len(self.gaps) - ahead

    @property
    def level(self) -> int:
        """On how many answers they need as many."""
        return self.margins[0]


def duel(comparison: Comparison) -> Duel | None:
    """Set the strategies against each other, if there are exactly two."""
    if len(comparison.entries) != 2:
        return None
    first, second = map(games_of, comparison.entries)
    margins = comparison.margins()
    widest = sorted(margins, key=lambda answer: -abs(margins[answer]))
    games = [Gap(answer, (first[answer], second[answer])) for answer in widest]
    return Duel(
        margins=Counter(margins.values()),
        only=(len(first) - len(margins), len(second) - len(margins)),
        gaps=tuple(gap for gap in games if margins[gap.answer]),
        forks=_forks(games),
    )


def _forks(games: list[Gap]) -> tuple[Fork, ...]:
    lengths: dict[tuple[tuple[Feedback, ...], tuple[str, str]], list[tuple[int, int]]] = {}
    for _, (ours, theirs) in games:
        for turn, (our, their) in enumerate(zip(ours, theirs, strict=False)):
            if our != their:
                place = ours[:turn], (our.word, their.word)
                lengths.setdefault(place, []).append((len(ours), len(theirs)))
                break
    forks = [
        Fork(*place, len(pairs), (sum(a for a, _ in pairs), sum(b for _, b in pairs)))
        for place, pairs in lengths.items()
        if place[0]  # That different openers differ is no news.
    ]
    forks.sort(key=lambda fork: (-abs(fork.totals[0] - fork.totals[1]), fork.moves))
    return tuple(fork for fork in forks if fork.totals[0] != fork.totals[1])
