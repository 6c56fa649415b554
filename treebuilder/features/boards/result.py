"""Advice on several boards, and the games that strategies play on them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import sqrt
from statistics import fmean, stdev
from typing import Any, Literal, NamedTuple

from treebuilder.game.feedback import Moves
from treebuilder.game.game import Game
from treebuilder.output.notebook import Displayed
from treebuilder.tree.figures import Weighted
from treebuilder.tree.tree import HasStatus

Status = Literal["proven", "estimated"]
ERRORS = 2  # A difference within so many standard errors may well be chance,
ENOUGH_GAMES = 10  # and so may any on fewer games than this.


class Row(NamedTuple):
    """A guess, and its pattern on each board. That of a board which was solved before is empty."""

    word: str
    patterns: tuple[str, ...]

    @property
    def spelt(self) -> str:
        return f"{self.word}:{','.join(self.patterns)}"


@dataclass(frozen=True, kw_only=True)
class Board:
    """One of the boards, numbered from 1.

    moves: its own rows, which end when it is solved.
    candidates: the answers that fit, the likeliest first; if `widened`, too few did, and these are
        the guesses that do.
    unlisted: the other words that fit, which are not on the answer list.
    solved_on: the guess that solved it, if one has.
    """

    number: int
    moves: Moves
    candidates: tuple[str, ...]
    unlisted: tuple[str, ...] = ()
    widened: bool = False
    solved_on: int | None = None


@dataclass(frozen=True, kw_only=True)
class BoardsSuggestion(HasStatus):
    """A guess, and how the game goes on from it.

    A game's score is its last guess, or for the objective "sum" the sum of those that solve the
    boards, counted from the game's first.

    bits: what it tells of all the boards together.
    win_now, mean, risk: the chance that it solves a board, the expected score, and the chance of
        losing, all by weight. If they are "estimated", the last two are those of a quick player.
    scores: if "proven", the combinations of answers by their score, with the best play.
    weighted: the same by weight, if the answers have weights.
    """

    word: str
    is_candidate: bool
    bits: float
    win_now: float
    mean: float
    risk: float
    status: Status
    scores: Weighted | None = None
    weighted: Weighted | None = None

    @property
    def total(self) -> int | None:
        return None if self.scores is None else self.scores.total

    @property
    def lost(self) -> int | None:
        return None if self.scores is None else self.scores.lost

    def record(self) -> dict[str, Any]:
        names = "word", "is_candidate", "bits", "win_now", "mean", "risk", "total", "lost", "proven"
        return {name: getattr(self, name) for name in names}


@dataclass(frozen=True, kw_only=True)
class BoardsAdvice(Displayed, HasStatus):
    """The best guesses on several boards, the best first. `advise(boards=)` makes these.

    tried: the words asked about, in the order given.
    spare: how many more guesses may solve no board, if the game is to be won.
    status: "proven" if no other guess is better than the suggestions, and their figures are exact.
    """

    _game: Game = field(repr=False)
    moves: tuple[Row, ...]
    boards: tuple[Board, ...]
    spare: int
    objective: str
    suggestions: tuple[BoardsSuggestion, ...]
    tried: tuple[BoardsSuggestion, ...]
    status: Status

    @property
    def shown(self) -> list[BoardsSuggestion]:
        """The suggestions, and then any other words tried."""
        return list({each.word: each for each in (*self.suggestions, *self.tried)}.values())

    def records(self) -> list[dict[str, Any]]:
        """Return plain values for a data frame: a row for each word shown."""
        return [
            {"rank": place if place <= len(self.suggestions) else None} | each.record()
            for place, each in enumerate(self.shown, start=1)
        ]


@dataclass(frozen=True, kw_only=True)
class BoardsEntry(Weighted):
    """One strategy's games. `distribution`, `total` and `mean` are of their last guesses.

    words: its fixed words, which `str` gives as "crate+soily".
    played: each game's words.
    sums: each game's sum of the guesses on which its boards were solved.
    """

    words: tuple[str, ...]
    objective: str
    played: tuple[tuple[str, ...], ...] = field(repr=False)
    sums: tuple[int, ...] = field(repr=False)

    def __str__(self) -> str:
        return "+".join(self.words)

    @property
    def standard_error(self) -> float:
        return _error(self.scores("average"))

    @property
    def sum(self) -> float:
        """The mean of `sums`."""
        return fmean(self.sums)

    @property
    def sum_error(self) -> float:
        return _error(self.sums)

    def scores(self, objective: str) -> Sequence[int]:
        """Return what an objective counts of each game."""
        return self.sums if objective == "sum" else list(map(len, self.played))

    def record(self) -> dict[str, Any]:
        names = "objective", "mean", "standard_error", "sum", "sum_error", "total", "worst", "lost"
        figures = {name: getattr(self, name) for name in names}
        return {"opener": str(self), "games": self.weight} | figures


class Gap(NamedTuple):
    """How much more a strategy scores than the leader, game by game."""

    mean: float
    standard_error: float
    games: int

    @property
    def is_clear(self) -> bool:
        return self.games >= ENOUGH_GAMES and self.mean > ERRORS * self.standard_error


@dataclass(frozen=True, kw_only=True)
class BoardsComparison(Displayed):
    """Strategies that played the same games. Index it or loop over it, as with `ranked`.

    entries: in the order given.
    games: each game's answers.
    is_seeded: were the games drawn at random, and not given?
    is_cut: did time run out before all were played?
    objective: what ranks the strategies.
    player: who plays after the fixed words, "perfect" for this program or "unaided".
    searched: for openings that were found, what they are the best of, in words.
    """

    _game: Game = field(repr=False)
    entries: tuple[BoardsEntry, ...]
    games: tuple[tuple[str, ...], ...] = field(repr=False)
    is_seeded: bool
    is_cut: bool
    objective: str
    player: str
    searched: str = ""

    @property
    def boards(self) -> int:
        return len(self.games[0])

    @property
    def ranked(self) -> list[BoardsEntry]:
        """The entries by their mean score."""
        return sorted(self.entries, key=lambda each: (sum(each.scores(self.objective)), each.lost))

    @property
    def gaps(self) -> list[Gap]:
        """How far each of `ranked` is behind the first."""
        scores = [entry.scores(self.objective) for entry in self.ranked]
        more = [[own - best for own, best in zip(each, scores[0], strict=True)] for each in scores]
        return [Gap(fmean(each), _error(each), len(each)) for each in more]

    @property
    def winner(self) -> BoardsEntry | None:
        """The leader, if there are others, and it beats them all by more than the error."""
        is_clear = len(self) > 1 and all(gap.is_clear for gap in self.gaps[1:])
        return self.ranked[0] if is_clear else None

    def __getitem__(self, rank: int) -> BoardsEntry:
        return self.ranked[rank]

    def __iter__(self) -> Iterator[BoardsEntry]:
        return iter(self.ranked)

    def __len__(self) -> int:
        return len(self.entries)

    def records(self) -> list[dict[str, Any]]:
        """Return plain values for a data frame: a row for each strategy, the best first."""
        return [
            entry.record() | {"behind": gap.mean, "behind_error": gap.standard_error}
            for entry, gap in zip(self.ranked, self.gaps, strict=True)
        ]


def tally(weights: Counter[int]) -> tuple[int, ...]:
    """Return the weight of the scores 1, 2, and so on."""
    return tuple(weights[score] for score in range(1, max(weights) + 1))


def _error(scores: Sequence[int]) -> float:
    return stdev(scores) / sqrt(len(scores)) if len(scores) > 1 else 0.0
