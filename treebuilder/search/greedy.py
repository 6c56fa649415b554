"""Greedy trees: in each position, the guess that scores best right there."""

import numpy as np

from treebuilder.errors import NoTreeError, UndecidedError
from treebuilder.results.progress import Interrupted
from treebuilder.running import Budget, HeldInterrupts
from treebuilder.search.engine import CANDIDATES, CONTENDERS, Engine, Position
from treebuilder.search.growing import grow, play_fixed_words
from treebuilder.search.objectives.objective import GreedyObjective
from treebuilder.search.problem import Problem
from treebuilder.tree.tree import Status, Tree

TIE = 1e-9  # Scores this close, per candidate, are equal.


class GreedySearch:
    """One greedy tree. `run` it once."""

    def __init__(self, problem: Problem, budget: Budget, engine: Engine) -> None:
        assert isinstance(problem.objective, GreedyObjective)
        self._problem, self._objective = problem, problem.objective
        self._budget, self._engine = budget, engine
        self._interrupts = HeldInterrupts()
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
        """Return the guess that the tree plays in a position."""
        self._engine.flag.check()
        if self._interrupts.pressed or not self._budget.left:
            self.was_cut = True
            return position.candidates[0]
        endgame, commonness = self._problem.endgame, self._problem.commonness
        rule = endgame.rule if endgame and position.size < endgame.below else None
        if rule == "common" and commonness:
            words = self._engine.table.words
            return max(position.candidates, key=lambda word: commonness[words[word]])
        if position.size == 2:
            return position.candidates[0]
        scores = self._engine.scores(position, self._objective, CANDIDATES if rule else CONTENDERS)
        ties = np.flatnonzero(scores <= scores.min() + TIE * position.size).tolist()
        return self._engine.preferred_first(position, ties, alphabetical=True)[0]
