"""What a strategy plays next, wherever the player has taken the game."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from treebuilder.console.progress import progress_display
from treebuilder.errors import NoTreeError, UndecidedError
from treebuilder.features.playing import advice_for
from treebuilder.features.playing.result.advice import Advice
from treebuilder.features.playing.show.advice import headline
from treebuilder.game.feedback import Feedback, Moves, candidates
from treebuilder.running import Budget
from treebuilder.search.problem import Problem
from treebuilder.tree.tree import Tree


class Choice(NamedTuple):
    word: str
    reason: str


class Strategy:
    """Follows the tree, or else the game's fixed words, as far as they go, and then searches.

    It also leaves a tree that would play a word which the game holds back as offensive.

    budget: what each search may spend.
    """

    def __init__(self, problem: Problem, tree: Tree | None, budget: Budget) -> None:
        self.game, self._problem, self._tree, self._budget = problem.game, problem, tree, budget
        self._known: dict[Moves, Advice] = {}

    def next_guess(self, moves: Sequence[Feedback]) -> Choice:
        if word := self._planned(moves):
            return Choice(word, "from the tree" if self._tree else "a fixed word")
        if (position := tuple(moves)) not in self._known:
            # One guess is quicker to prove than five. After an undo it is suggested again at once.
            self._known[position] = self.advice(moves, top=1)
        advice = self._known[position]
        reason = f"off the tree; {headline(advice)}" if self._tree else headline(advice)
        return Choice(advice.suggestions[0].word, reason)

    def advice(self, moves: Sequence[Feedback], top: int, tries: Sequence[str] = ()) -> Advice:
        def search(problem: Problem) -> Advice:
            with progress_display() as show:
                budget = Budget(self._budget.seconds, self._budget.threads, show)
                return advice_for(problem, moves, budget, top, tries)

        try:
            return search(self._problem)
        except (NoTreeError, UndecidedError):
            # A loss cannot be ruled out, but the game goes on.
            return search(replace(self._problem, no_losses=False))

    def _planned(self, moves: Sequence[Feedback]) -> str | None:
        if self._tree is None:
            followed = tuple(move.word for move in moves) == self.game.fixed[: len(moves)]
            return self.game.fixed_word(moves) if followed else None
        start, node = len(self.game.after), self._tree.root
        if tuple(moves[:start]) != self.game.after:
            return None
        for word, pattern in moves[start:]:
            if word != node.guess or pattern not in node.branches:
                return None
            node = node.branches[pattern]
        if node.guess in self.game.reserved and self.game.fixed_word(moves) is None:
            left = candidates(self.game.answers, moves)
            return node.guess if self.game.may_choose(node.guess, left) else None
        return node.guess
