"""A finished game, with each guess's share of skill and of luck."""

import datetime
from dataclasses import KW_ONLY, dataclass, replace

from treebuilder.game.game import Game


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
class Review:
    """A game in which `score = expected + skill_lost - luck`. `review` makes these.

    listed: whether the answer is on the answer list. If not, it was added.
    puzzle: the number in the grid's header.
    date: the game's day, if it was given or a history shows it.
    left_out: the puzzles of the history that were left out, as not known before the game.
    disagreements: where the grid differs from the words. The words are what is reviewed.
    """

    _game: Game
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
