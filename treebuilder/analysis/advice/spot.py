"""One position, with an engine of its own."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from treebuilder.analysis.advice.effort import Effort
from treebuilder.game.feedback import Feedback
from treebuilder.game.game import Game
from treebuilder.game.lists import WordLists
from treebuilder.results.advice import Suggestion
from treebuilder.search import memory
from treebuilder.search.engine import SMALLEST, Engine, Position
from treebuilder.search.objectives import METRICS
from treebuilder.tree.tree import Status


class Verdict(NamedTuple):
    """The best guesses of a position, those asked about, and what is known of the ranking."""

    suggestions: tuple[Suggestion, ...]
    tried: tuple[Suggestion, ...]
    status: Status


class Spot:
    """A position whose engine has only the candidates for answers.

    That keeps the table small, and lets the candidates be any playable words. It also makes a move
    that broke hard mode harmless. The memo knows a position by the hints of its last guess alone,
    trusting it to repeat the earlier ones; here every position has those earlier ones in common.
    """

    def __init__(
        self,
        game: Game,
        moves: Sequence[Feedback],
        candidates: Sequence[str],
        effort: Effort,
        *,
        is_exact: bool,
    ) -> None:
        lists, self.moves = game.lists, tuple(moves)
        self._answers, self._excluded = frozenset(lists.answers), frozenset(lists.excluded)
        # As excluded answers, the others stay in the pool of answers.
        others = (self._answers | self._excluded).difference(candidates)
        own = WordLists([*candidates, *others], lists.guesses, excluded=others, name=lists.name)
        self.game = Game(own, game.rules)
        with effort.loading():
            self.engine = Engine(self.game, memory.FIRST_MEMO_ENTRIES if is_exact else 0)
            self.engine.scores(SMALLEST, METRICS["patterns"])
            if is_exact:
                self.engine.load_exact_kernels()
        self.words, self.number = self.engine.table.words, self.engine.table.number
        played = tuple(self.number[move.word] for move in moves)
        self.position = Position(played, list(range(len(candidates))))

    def is_candidate(self, guess: int) -> bool:
        return guess < self.position.size

    def preference(self, guess: int) -> tuple[bool, bool, bool, str]:
        """Order equal guesses: candidates, answers, excluded answers, the rest; then spelling."""
        word = self.words[guess]
        listed = word not in self._answers, word not in self._excluded
        return (False, False, False, word) if self.is_candidate(guess) else (True, *listed, word)

    def bucket_sizes(self, guess: int) -> list[int]:
        buckets = self.engine.table.split(guess, self.position.candidates)
        return [*map(len, buckets.values())] + [1] * self.is_candidate(guess)

    def suggestion(self, guess: int, wins: Sequence[int], status: Status) -> Suggestion:
        """Describe a guess whose tree wins this many games on each guess from here."""
        sizes, size = self.bucket_sizes(guess), self.position.size
        distribution = (0,) * len(self.moves) + tuple(wins)
        return Suggestion(
            word=self.words[guess],
            is_candidate=self.is_candidate(guess),
            bits=sum(part / size * math.log2(size / part) for part in sorted(sizes)),
            buckets=len(sizes),
            largest=max(sizes),
            distribution=distribution,
            lost=sum(distribution[self.game.rules.max_guesses :]),
            status=status,
        )
