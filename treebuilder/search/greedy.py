"""Greedy trees: in each position, the guess that scores best right there."""

import math
import time
from collections.abc import Callable

import numpy as np

from treebuilder.errors import NoTreeError, UndecidedError
from treebuilder.game.game import Game
from treebuilder.running import HeldInterrupts
from treebuilder.search.engine import SMALLEST, Engine, Position
from treebuilder.search.growing import grow, play_fixed_words
from treebuilder.search.kernels.greedy import CANDIDATES, CONTENDERS
from treebuilder.search.kernels.jit import on_compiling
from treebuilder.search.objectives import METRICS
from treebuilder.search.progress import Interrupted, Listener, compiling_notice, ignore
from treebuilder.tree.tree import Endgame, Status, Tree

TIE = 1e-9  # Scores this close, per candidate, are equal.


class GreedySearch:
    """One greedy tree. Making it builds the table, unless given an engine. `run` it once."""

    def __init__(
        self,
        game: Game,
        objective: str,
        *,
        endgame: Endgame | None = None,
        commonness: Callable[[str], float] | None = None,
        no_losses: bool = False,
        time_limit: float = math.inf,
        progress: Listener = ignore,
        engine: Engine | None = None,
    ) -> None:
        self._game, self._objective, self._metric = game, objective, METRICS[objective]
        self._endgame, self._commonness = endgame, commonness
        self._no_losses, self._time_limit = no_losses, time_limit
        with on_compiling(compiling_notice(progress)):
            self._engine = engine or Engine(game, memo_entries=0)
            self._best(SMALLEST, candidates_only=True)  # Loads the kernel before the clock starts.
        self._was_cut = False

    def run(self) -> Tree:
        """Return the tree. If time runs out, the positions left take their first candidate."""
        engine, deadline = self._engine, time.monotonic() + self._time_limit

        def choose(position: Position) -> int:
            if interrupts.pressed or time.monotonic() >= deadline:
                self._was_cut = True
                return position.candidates[0]
            return self._apply_rule(position)

        with HeldInterrupts() as interrupts:
            root = play_fixed_words(engine, self._game, lambda _, at: grow(engine, at, choose)).node
        status: Status = "greedy-cut" if self._was_cut else "greedy"
        tree = Tree(
            self._game, root, objective=self._objective, status=status, endgame=self._endgame
        )
        if interrupts.pressed:
            raise Interrupted(tree)
        if self._no_losses and tree.summary.lost:
            message = (
                f"the {self._objective} tree loses {tree.summary.lost:,} of its games; "
                "an exact objective such as average finds a tree that loses none, if there is one"
            )
            raise (UndecidedError if self._was_cut else NoTreeError)(message)
        return tree

    def _apply_rule(self, position: Position) -> int:
        rule = self._endgame.rule if self._endgame and position.size < self._endgame.below else None
        if rule == "common" and (commonness := self._commonness):
            words = self._engine.table.words
            return max(position.candidates, key=lambda word: commonness(words[word]))
        if position.size == 2:
            return position.candidates[0]
        return self._best(position, candidates_only=rule == "candidate")

    def _best(self, position: Position, *, candidates_only: bool) -> int:
        """Return the guess with the best score: a candidate if one ties, then by the alphabet."""
        scores = self._engine.scores(
            position, self._metric, CANDIDATES if candidates_only else CONTENDERS
        )
        is_best = scores <= scores.min() + TIE * position.size
        ties = [word for word in position.candidates if is_best[word]]
        return min(
            ties or np.flatnonzero(is_best).tolist(), key=self._engine.table.words.__getitem__
        )
