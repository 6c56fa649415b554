"""What to play in a position, and each guess's share of skill and of luck in a finished game."""

import datetime
import math
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any, NamedTuple

from treebuilder.game.feedback import Feedback, Moves
from treebuilder.game.game import Game
from treebuilder.output.notebook import Displayed
from treebuilder.search.problem import Problem
from treebuilder.tree.figures import Weighted, by_weight
from treebuilder.tree.tree import HasStatus, Status

_EITHER = "mean", "total", "lost", "bits", "win_now"  # Figures that are given by weight too.
_TURN = "word", "pattern", "before", "after", "best", "risks", "breach", "proven"
EXPECTED = "expected_best", "expected", "expected_after", "skill_lost", "luck"
SUMS = "score", "expected", "skill_lost", "luck"
_COSTLIEST = 5
_REST = "worst", "buckets", "largest", "is_candidate", "proven"


@dataclass(frozen=True, kw_only=True)
class Suggestion(Weighted, HasStatus):
    """A guess, and the results of a tree that starts with it. Guesses count from the game's first.

    bits, buckets, largest: how the guess splits the candidates.
    win_now: the chance that it is the answer.
    status: as a Tree's. "proven" says that no tree does better after this guess.
    weighted: the same by weight, if the candidates have weights. The others count each once.
    """

    word: str
    is_candidate: bool
    bits: float
    buckets: int
    largest: int
    win_now: float
    status: Status
    weighted: "Suggestion | None" = None


@dataclass(frozen=True)
class Advice(HasStatus, Displayed):
    """The best guesses in a position. `advise` makes these.

    candidates: the answers that fit the moves; if `widened`, none did, and these are the guesses
        that do.
    unlisted: the other words that fit, which are not on the answer list.
    suggestions: the best first.
    tried: the words asked about, in the order given.
    status: "proven" if no other guess belongs among the suggestions and every figure is exact;
        "best-found" if time ran out; or "greedy".
    from_table: what rules out the other openers is the shipped table, not this search.
    """

    _problem: Problem = field(repr=False)
    _: KW_ONLY
    moves: Moves
    candidates: tuple[str, ...]
    unlisted: tuple[str, ...]
    widened: bool
    suggestions: tuple[Suggestion, ...]
    tried: tuple[Suggestion, ...]
    status: Status
    from_table: bool = False

    @property
    def objective(self) -> str:
        """What ranked the guesses. For a large list's openers, with no table, "patterns"."""
        return self._problem.objective.name

    @property
    def chances(self) -> Mapping[str, float]:
        """Each candidate's chance of being the answer, the likeliest first."""
        weight = self._problem.game.lists.weight
        whole = sum(map(weight, self.candidates))
        likeliest_first = sorted(self.candidates, key=weight, reverse=True)
        return {word: weight(word) / whole for word in likeliest_first}

    def records(self) -> list[dict[str, Any]]:
        """Return plain values for a data frame: the suggestions, and then any other words tried."""
        ranks = {each.word: place for place, each in enumerate(self.suggestions, start=1)}
        others = [each for each in self.tried if each.word not in ranks]
        return [
            {"rank": ranks.get(each.word), "word": each.word}
            | _weighted_fields(each.weighted, *_EITHER)
            | fields_of(each, *_EITHER, *_REST)
            for each in (*self.suggestions, *others)
        ]


class Choice(NamedTuple):
    """What a strategy plays next. It has advice if it had to search for that."""

    word: str
    has_tree: bool
    advice: Advice | None = None


@dataclass(frozen=True, kw_only=True)
class Turn:
    """One guess. Expected guesses count from the game's first, and suppose the best play later.

    before, after: the candidates. A win leaves none.
    best: the best guess, which is `word` if nothing is better. None for the opener: that is taken
        as given, so its `expected_best` is its `expected`.
    expected_best, expected: the expected guesses on choosing `best`, and on choosing `word`.
    expected_after: the same once the colours are seen.
    best_proven, expected_proven, after_proven: whether the search proved each of those three.
    risks: the candidates that choosing `word` loses, less those that `best` loses.
    breach: why hard mode (in a strict game, strict mode) forbids the word, if it does.
    weighted: if the answers have weights, the same turn with each candidate counted as many times
        as its weight. The figures above count each once, though the best play goes by weight.
    """

    word: str
    pattern: str
    before: int
    after: int
    best: str | None
    expected_best: float
    expected: float
    expected_after: float
    best_proven: bool
    expected_proven: bool
    after_proven: bool
    risks: int
    breach: str | None
    weighted: "Turn | None" = None

    @property
    def skill_lost(self) -> float:
        """The expected guesses that the choice gave away."""
        return self.expected - self.expected_best

    @property
    def luck(self) -> float:
        """The expected guesses that the colours saved."""
        return self.expected - self.expected_after

    @property
    def proven(self) -> bool:
        return self.best_proven and self.expected_proven and self.after_proven


@dataclass(frozen=True)
class Review(Displayed):
    """A game in which `score = expected + skill_lost - luck`. `review` makes these.

    listed: whether the answer is on the answer list. If not, it was added.
    puzzle: the number in the grid's header.
    date: the game's day, if it was given or a history shows it.
    left_out: the puzzles of the history that were left out, as not known before the game.
    disagreements: where the grid differs from the words. The words are what is reviewed.
    """

    _game: Game = field(repr=False)
    _: KW_ONLY
    answer: str
    listed: bool
    turns: tuple[Turn, ...]
    puzzle: int | None
    date: datetime.date | None
    left_out: int
    disagreements: tuple[str, ...]

    @property
    def weighted(self) -> "Review | None":
        """The same review by weight, unless all answers are equally likely."""
        turns = tuple(turn.weighted for turn in self.turns if turn.weighted)
        return replace(self, turns=turns) if turns else None

    @property
    def solved(self) -> bool:
        """Is the last word the answer?"""
        return self.turns[-1].word == self.answer

    @property
    def lost(self) -> bool:
        """Did the guesses run out before the answer was played?"""
        return len(self.turns) + (not self.solved) > self._game.rules.max_guesses

    @property
    def score(self) -> float:
        """The guesses taken or, if the game is not solved, expected on playing it to its end."""
        return self.turns[-1].expected_after

    @property
    def expected(self) -> float:
        """The expected guesses on choosing the opener."""
        return self.turns[0].expected

    @property
    def skill_lost(self) -> float:
        return sum(turn.skill_lost for turn in self.turns)

    @property
    def luck(self) -> float:
        return sum(turn.luck for turn in self.turns)

    @property
    def proven(self) -> bool:
        return all(turn.proven for turn in self.turns)

    @property
    def moves(self) -> Moves:
        return tuple(Feedback(turn.word, turn.pattern) for turn in self.turns)

    def records(self) -> list[dict[str, Any]]:
        """Return plain values for a data frame: a row for each guess."""
        return [
            {"guess": number}
            | fields_of(turn, *_TURN, *EXPECTED)
            | _weighted_fields(turn.weighted, *EXPECTED)
            for number, turn in enumerate(self.turns, start=1)
        ]


class Slip(NamedTuple):
    """A guess that lost skill: the places of its game and of its turn, each from 0."""

    game: int
    turn: int


class Skipped(NamedTuple):
    """A game that could not be reviewed: its line in the file or its place in the list, from 1."""

    line: int
    reason: str


@dataclass(frozen=True)
class Reviews(Displayed):
    """Many games, in the order given, and their mean figures. `review_games` makes these."""

    games: tuple[Review, ...] = field(repr=False)
    skipped: tuple[Skipped, ...] = ()

    @property
    def weighted(self) -> "Reviews | None":
        """The same reviews by weight, unless all answers are equally likely."""
        games = tuple(map(by_weight, self.games))
        return replace(self, games=games) if any(game.weighted for game in self.games) else None

    @property
    def score(self) -> float:
        return self._mean("score")

    @property
    def expected(self) -> float:
        return self._mean("expected")

    @property
    def skill_lost(self) -> float:
        return self._mean("skill_lost")

    @property
    def luck(self) -> float:
        return self._mean("luck")

    @property
    def lost(self) -> int:
        return sum(game.lost for game in self.games)

    @property
    def proven(self) -> bool:
        return all(game.proven for game in self.games)

    @property
    def costliest(self) -> list[Slip]:
        """The five guesses that lost most skill, by weight if there are weights.

        A lost game's answer stands after its last guess, but the player never chose it.
        """
        costs = {
            Slip(place, made): turn.skill_lost
            for place, game in enumerate(self.games)
            for made, turn in enumerate(by_weight(game).turns[: game._game.rules.max_guesses])
            if turn.skill_lost > 0
        }
        return sorted(costs, key=costs.__getitem__, reverse=True)[:_COSTLIEST]

    def records(self) -> list[dict[str, Any]]:
        """Return plain values for a data frame: a row for each game."""
        is_weighted = self.weighted is not None
        return [
            fields_of(game, "date", "answer")
            | {"words": " ".join(turn.word for turn in game.turns)}
            | fields_of(game, "lost", "proven", *SUMS)
            | _weighted_fields(by_weight(game) if is_weighted else None, *SUMS)
            for game in self.games
        ]

    def _mean(self, name: str) -> float:
        return math.fsum(getattr(game, name) for game in self.games) / len(self.games)


def fields_of(source: object, *names: str) -> dict[str, Any]:
    return {name: getattr(source, name) for name in names}


def _weighted_fields(weighted: object | None, *names: str) -> dict[str, Any]:
    return {f"weighted_{name}": getattr(weighted, name) for name in names} if weighted else {}
