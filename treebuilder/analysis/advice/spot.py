"""One position, with an engine of its own."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from treebuilder.game.feedback import Feedback
from treebuilder.results.advice import Suggestion
from treebuilder.running import Budget
from treebuilder.search.engine import Engine, Position
from treebuilder.search.problem import Problem
from treebuilder.tree.tree import Status

WINDING_UP_SECONDS = 0.15
LEAST_SECONDS = 0.25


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
        problem: Problem,
        moves: Sequence[Feedback],
        candidates: Sequence[str],
        budget: Budget,
    ) -> None:
        self.problem, self.game, self.moves = problem, problem.game, tuple(moves)
        self.engine = Engine(self.game, budget, candidates=candidates)
        self.words, self.number = self.engine.table.words, self.engine.table.number
        played = tuple(self.number[move.word] for move in moves)
        self.position = Position(played, list(range(len(candidates))))
        # The threads need a moment to stop; and a search gets a little, even if loading took all.
        seconds = max(budget.left, min(budget.seconds, LEAST_SECONDS)) - WINDING_UP_SECONDS
        self.budget = Budget(max(0.0, seconds), budget.threads)

    def is_candidate(self, guess: int) -> bool:
        return guess < self.position.size

    def preference(self, guess: int) -> tuple[bool, int]:
        return not self.is_candidate(guess), int(self.engine.table.preference[guess])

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
