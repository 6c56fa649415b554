"""What to play in one position, and how each choice would turn out."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any

from treebuilder.game.feedback import Moves
from treebuilder.game.game import Game
from treebuilder.output.notebook import Displayed
from treebuilder.tree.figures import Weighted, total_of
from treebuilder.tree.tree import Status

_EITHER = "mean", "total", "lost", "bits", "win_now"  # Figures that are given by weight too.
_REST = "worst", "buckets", "largest", "is_candidate", "proven"


@dataclass(frozen=True, kw_only=True)
class WeightedSuggestion(Weighted):
    """A suggestion's figures, with each candidate counted as many times as its weight."""

    bits: float
    win_now: float

    def win_by(self, guess: int) -> float:
        """Return the chance that the tree wins by this guess of the game."""
        return _won_by(self.distribution, guess)


@dataclass(frozen=True, kw_only=True)
class Suggestion:
    """A guess, and the results of a tree that starts with it. Guesses count from the game's first.

    bits, buckets, largest: how the guess splits the candidates.
    distribution: the candidates that the tree wins on guess 1, 2, and so on.
    lost: those that need more guesses than the limit.
    status: as a Tree's. "proven" says that no tree does better after this guess.
    weighted: the figures by weight, if the candidates have weights. The others count each once.
    """

    word: str
    is_candidate: bool
    bits: float
    buckets: int
    largest: int
    distribution: tuple[int, ...]
    lost: int
    status: Status
    weighted: WeightedSuggestion | None = None

    @property
    def proven(self) -> bool:
        return self.status == "proven"

    @property
    def total(self) -> int:
        return total_of(self.distribution)

    @property
    def mean(self) -> float:
        """The expected number of guesses."""
        return self.total / sum(self.distribution)

    @property
    def worst(self) -> int:
        return len(self.distribution)

    @property
    def win_now(self) -> float:
        """The chance that this guess is the answer."""
        return self.is_candidate / sum(self.distribution)

    def win_by(self, guess: int) -> float:
        """Return the chance that the tree wins by this guess of the game."""
        return _won_by(self.distribution, guess)


@dataclass(frozen=True)
class Advice(Displayed):
    """The best guesses in a position. `advise` makes these.

    candidates: the answers that fit the moves; if `widened`, none did, and these are the guesses
        that do.
    unlisted: the other words that fit, which are not on the answer list.
    objective: what ranked the guesses. It is "patterns" for the openers of a large list.
    suggestions: the best first.
    tried: the words asked about, in the order given.
    status: "proven" if no other guess belongs among the suggestions and every figure is exact;
        "best-found" if time ran out; or "greedy".
    """

    _game: Game
    _: KW_ONLY
    moves: Moves
    candidates: tuple[str, ...]
    unlisted: tuple[str, ...]
    widened: bool
    objective: str
    suggestions: tuple[Suggestion, ...]
    tried: tuple[Suggestion, ...]
    status: Status

    @property
    def proven(self) -> bool:
        return self.status == "proven"

    @property
    def chances(self) -> Mapping[str, float]:
        """Each candidate's chance of being the answer, the likeliest first."""
        weight = self._game.lists.weight
        whole = sum(map(weight, self.candidates))
        likeliest_first = sorted(self.candidates, key=weight, reverse=True)
        return {word: weight(word) / whole for word in likeliest_first}

    def records(self) -> list[dict[str, Any]]:
        """Return plain values for a data frame: the suggestions, and then any other words tried."""
        weighted = _EITHER if self.suggestions[0].weighted else ()
        ranks = {each.word: place for place, each in enumerate(self.suggestions, start=1)}
        others = [each for each in self.tried if each.word not in ranks]
        return [
            {"rank": ranks.get(each.word), "word": each.word}
            | {f"weighted_{name}": getattr(each.weighted, name) for name in weighted}
            | {name: getattr(each, name) for name in (*_EITHER, *_REST)}
            for each in (*self.suggestions, *others)
        ]


def _won_by(distribution: tuple[int, ...], guess: int) -> float:
    return sum(distribution[: max(0, guess)]) / sum(distribution)
