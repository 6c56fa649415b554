"""What a strategy plays next, wherever the player has taken the game."""

from collections.abc import Sequence
from dataclasses import replace

from treebuilder.errors import InputError, NoTreeError, UndecidedError
from treebuilder.features.playing.result import Advice, Choice
from treebuilder.game.clues import fitting_words, listed_and_not
from treebuilder.game.feedback import Feedback, Moves, candidates, describe
from treebuilder.game.game import check_word
from treebuilder.game.patterns import feedback
from treebuilder.game.weights import Rounded
from treebuilder.game.words import display
from treebuilder.options import EffortOptions, budget_from
from treebuilder.running import Budget, Listener
from treebuilder.search import build_tree
from treebuilder.search.problem import Problem
from treebuilder.tree.tree import Tree

ADVICE_TIME_LIMIT = 5.0


class Strategy:
    """Follows the tree, or else the game's fixed words, as far as they go, and then searches.

    It also leaves a tree that would play a word which the game holds back as offensive.

    effort: what each search may spend.
    """

    def __init__(self, problem: Problem, tree: Tree | None, effort: EffortOptions) -> None:
        self.game, self.tree, self._problem, self._effort = problem.game, tree, problem, effort
        self._each_guess = budget_from(effort, ADVICE_TIME_LIMIT)
        self._known: dict[Moves, Advice] = {}

    def next_guess(self, moves: Sequence[Feedback], progress: Listener) -> Choice:
        if word := self._planned(moves):
            return Choice(word, self.tree is not None)
        if (position := tuple(moves)) not in self._known:
            # One guess is quicker to prove than five. After an undo it is suggested again at once.
            self._known[position] = self.advice(moves, 1, (), progress)
        advice = self._known[position]
        return Choice(advice.suggestions[0].word, self.tree is not None, advice)

    def advice(
        self, moves: Sequence[Feedback], top: int, tries: Sequence[str], progress: Listener
    ) -> Advice:
        from treebuilder.features.playing.compute.advice import advice_for

        def search(problem: Problem) -> Advice:
            budget = Budget(self._each_guess.seconds, self._each_guess.threads, progress)
            return advice_for(problem, moves, budget, top, tries)

        try:
            return search(self._problem)
        except (NoTreeError, UndecidedError):
            # A loss cannot be ruled out, but the game goes on.
            return search(replace(self._problem, no_losses=False))

    def words_left(self, moves: Sequence[Feedback]) -> tuple[list[str], list[str]]:
        """Return the answers that fit the moves, and the other words that do."""
        listed, others = listed_and_not(self.game.lists, fitting_words(self.game, moves))
        return listed, [word for word in others if not listed or word not in self.game.reserved]

    def move(self, moves: Sequence[Feedback], word: str, pattern: str) -> Feedback:
        """Return the next move, if some word could give these colours."""
        if len(pattern) != (length := self.game.lists.length):
            raise InputError(f"{display(word)} needs {length} colours, not {len(pattern)}")
        fitting_words(self.game, [*moves, Feedback(word, pattern)])
        return Feedback(word, pattern)

    def solution(self, answer: str, progress: Listener) -> list[Feedback]:
        """Return the moves that find a word. Fixed words get their whole tree first, as a sheet."""
        game, answer = self.game, self.game.lists.word(answer)
        check_word(game.lists, answer)
        if not candidates([answer], game.after):
            raise InputError(f"{display(answer)} does not fit {describe(game.after)}")
        # Rounded weights are truer when each position is searched with its own.
        if game.fixed and self.tree is None and not isinstance(game.lists.weights, Rounded):
            budget = budget_from({**self._effort, "progress": progress})
            self.tree = build_tree(self._problem, budget)
        moves = list(game.after)
        while not moves or moves[-1].word != answer:
            word = self.next_guess(moves, progress).word
            moves.append(Feedback(word, feedback(word, answer)))
        return moves

    def _planned(self, moves: Sequence[Feedback]) -> str | None:
        if self.tree is None:
            followed = tuple(move.word for move in moves) == self.game.fixed[: len(moves)]
            return self.game.fixed_word(moves) if followed else None
        start, node = len(self.game.after), self.tree.root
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
