"""Greedy trees: in each position, the guess that scores best right there."""

from itertools import takewhile

import numpy as np

from treebuilder.errors import NoTreeError, UndecidedError
from treebuilder.running import Budget, HeldInterrupts, Interrupted
from treebuilder.search.engine import Engine, Position
from treebuilder.search.engine.scoring import CANDIDATES, CONTENDERS, greedy_costs, preferred_first
from treebuilder.search.growing import grow, play_fixed_words
from treebuilder.search.objectives import GreedyObjective
from treebuilder.search.problem import Problem
from treebuilder.tree.tree import Status, Tree

TIE = 1e-9  # Scores this close, per game, are equal.
_ALTERNATIVES = 3  # So many of the most preferred ties are played out.


class GreedySearch:
    """One greedy tree. `run` it once."""

    def __init__(self, problem: Problem, budget: Budget, engine: Engine) -> None:
        assert isinstance(problem.objective, GreedyObjective)
        self._problem, self._objective = problem, problem.objective
        self._budget, self._engine = budget, engine
        self._interrupts = HeldInterrupts()
        self._ties_at: dict[tuple[int, ...], list[int]] = {}
        self.was_cut = False

    def run(self) -> Tree:
        """Return the tree. If time runs out, the positions left take their first candidate."""
        engine, problem, name = self._engine, self._problem, self._objective.name
        with self._interrupts:
            root = play_fixed_words(
                engine, problem.game, lambda _, at: grow(engine, at, self.choose)
            ).node
        status: Status = "greedy-cut" if self.was_cut else "greedy"
        tree = Tree(problem.game, root, objective=name, status=status, endgame=problem.endgame)
        if self._interrupts.pressed:
            raise Interrupted(tree)
        if problem.no_losses and tree.summary.lost:
            message = (
                f"the {name} tree loses {tree.summary.lost:,} of its games; "
                "an exact objective such as average finds a tree that loses none, if there is one"
            )
            raise (UndecidedError if self.was_cut else NoTreeError)(message)
        return tree

    def choose(self, position: Position) -> int:
        """Return the guess that the tree plays in a position.

        The rule settles a tie by the alphabet, and its figures depend on that. A more preferred
        word takes that one's place if it wins just as much on each guess, and loses no game.
        """
        if self.was_cut:
            return position.candidates[0]
        left = self._problem.game.rules.max_guesses - len(position.played)
        if position.size == 2 and left >= 2 and not self._problem.endgame:
            return position.candidates[0]
        first, *alternatives = self._ties(position)
        if not alternatives or len(wins := self._wins(position, first)) > left:
            return first
        return next((word for word in alternatives if self._wins(position, word) == wins), first)

    def _wins(self, position: Position, guess: int) -> list[int]:
        def by_rule(at: Position) -> int:
            return self._ties(at)[0] if at.size > 2 or self._problem.endgame else at.candidates[0]

        return grow(self._engine, position, by_rule, guess).wins

    def _ties(self, position: Position) -> list[int]:
        """Return the rule's choice, and then a few guesses that tie with it and are preferred."""
        hints = position.played if self._problem.game.rules.mode != "normal" else ()
        key = (*hints, -1, *position.candidates)
        if key not in self._ties_at:
            best = self._best(position)
            first = preferred_first(self._engine, position, best, alphabetical=True)[0]
            preferred = preferred_first(self._engine, position, best)[:_ALTERNATIVES]
            self._ties_at[key] = [first, *takewhile(lambda word: word != first, preferred)]
        return self._ties_at[key]

    def _must_stop(self) -> bool:
        self.was_cut = self._interrupts.pressed or not self._budget.left
        return self.was_cut

    def _best(self, position: Position) -> list[int]:
        """Return the guesses that the rule rates highest."""
        engine, endgame, commonness = self._engine, self._problem.endgame, self._problem.commonness
        engine.flag.check()
        if self._must_stop():
            return position.candidates[:1]
        rule = endgame.rule if endgame and position.size < endgame.below else None
        among = CANDIDATES if rule else CONTENDERS
        scores = greedy_costs(engine, position, self._objective, among, until=self._must_stop)
        if rule == "common" and commonness:
            common = {
                word: commonness[engine.table.words[word]]
                for word in position.candidates
                if scores[word] < np.inf
            }
            return [word for word in common if common[word] == max(common.values())]
        return list(np.flatnonzero(scores <= scores.min() + TIE * engine.weight(position)).tolist())
