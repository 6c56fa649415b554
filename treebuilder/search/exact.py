"""The exact search from start to finish: fewest losses, least total, smallest worst case."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache

from treebuilder.errors import NoTreeError, UndecidedError
from treebuilder.game.game import Game
from treebuilder.game.moves import Move, describe
from treebuilder.game.rules import MAX_DEPTH
from treebuilder.search import memory
from treebuilder.search.branch import Attempt, Branch
from treebuilder.search.crew import Crew, usable_cores
from treebuilder.search.engine import Engine, Position, Stopped, too_deep
from treebuilder.search.growing import Subtree, draft, join, obvious, preferred
from treebuilder.search.kernels.state import INFINITE, TOTAL, Context, Goal
from treebuilder.search.progress import Interrupted, Listener, Progress
from treebuilder.strategy.tree import Tree

# A proof that takes longer than this (or than a share of the time limit) is set aside while
# searches of these widths find good trees: to fall back on, and for the proof to beat.
PATIENCE_SECONDS = 2.0
PATIENCE_SHARE = 0.2
DRAFT_WIDTHS = (4, 16, 64)


class ExactSearch:
    """One search for one game's optimal tree. Making it builds the table; `run` it once."""

    def __init__(
        self,
        game: Game,
        *,
        no_losses: bool = False,
        time_limit: float = math.inf,
        jobs: int | None = None,
        progress: Listener | None = None,
        memo_entries: int | None = None,
    ) -> None:
        self._game, self._no_losses, self._time_limit = game, no_losses, time_limit
        self._jobs, self._listener = jobs or usable_cores(), progress or (lambda _: None)
        self._engine = Engine(
            game,
            memo_entries or memory.memo_entries(len(game.answers)),
            cache(lambda: self._listener(Progress(stage="compiling"))),
        )
        table = self._engine.table
        played = tuple(table.number[move.word] for move in game.after)
        self._start = Position(played, table.numbers(game.answers).tolist())
        self._branches: list[Branch] = []
        self._attempts: list[Attempt] = []
        self._last_fixed_win = 0  # No choice can make the worst case less than this.
        self.proof_seconds = math.nan  # When the losses and the total were proven.

    def run(self) -> Tree:
        """Return the optimal tree, or the best one found within the time limit."""
        with Crew(self._engine, self._jobs, self._report) as self._crew:
            branches = self._find_branches(self._game.after, self._start)
            self._branches = sorted(branches, key=lambda branch: branch.position.size)
            try:
                self._prove()
                self.proof_seconds = self._crew.seconds
                self._polish()
            except Stopped:
                tree = self._tree(proven=False)
            except KeyboardInterrupt:
                raise Interrupted(self._tree(proven=False)) from None
            else:
                tree = self._tree(proven=True)
        if self._no_losses and tree.summary.lost:
            raise UndecidedError(
                f"undecided after {self._time_limit:g} s: no tree found wins every game in "
                f"{self._engine.max_guesses}, and none is ruled out; raise the time limit"
            )
        return tree

    def _find_branches(self, moves: tuple[Move, ...], position: Position) -> Iterator[Branch]:
        word = self._game.fixed_word(moves)
        if self._no_losses and self._engine.left(position) < min(position.size, 2):
            raise self._no_tree(moves)
        if word is not None:
            guess = self._engine.table.number[word]
            if guess in position.candidates:
                self._last_fixed_win = max(self._last_fixed_win, len(moves) + 1)
            for pattern, child in self._engine.children(position, guess).items():
                yield from self._find_branches((*moves, Move(word, pattern)), child)
        elif position.size <= 2:
            tree = obvious(self._engine, position)
            yield Branch(moves, position, tree, tree.total, tree.lost, tree.total)
        else:
            yield Branch(moves, position)

    def _no_tree(self, moves: Sequence[Move]) -> NoTreeError:
        cause = f": {describe(moves)} leaves answers that cannot all be found in time"
        return NoTreeError(
            f"no tree wins every game in {self._engine.max_guesses}{cause if moves else ''}"
        )

    def _prove(self) -> None:
        exact, limit = self._engine.exact, self._time_limit
        with suppress(Stopped):
            return self._search(exact, min(PATIENCE_SECONDS, limit * PATIENCE_SHARE))
        for width in DRAFT_WIDTHS:
            self._harvest()
            self._search(memory.with_width(exact, width), limit)
        self._harvest()
        return self._search(exact, limit)

    def _search(self, context: Context, deadline: float) -> None:
        """Find each unproven branch's fewest losses, and then its least total with those."""
        engine, beta = self._engine, 1 if self._no_losses else INFINITE
        todo = [branch for branch in self._branches if branch.lost is None]
        self._attempt([Attempt.at_losses(engine, at, context, beta) for at in todo], deadline)
        if context is not engine.exact:
            self._harvest()
        attempts = []
        for branch in self._branches:
            if branch.total is None:
                lost = self._held(branch).lost if branch.lost is None else branch.lost
                attempts.append(Attempt.at_total(engine, branch, context, lost))
        self._attempt(attempts, deadline)

    def _attempt(self, attempts: list[Attempt], deadline: float) -> None:
        def work() -> None:
            # Each thread takes branches of its own while there are any, and then helps others.
            for if_first in True, False:
                for attempt in attempts:
                    attempt.join(if_first=if_first)
                    if self._no_losses and attempt.branch.lost:
                        raise self._no_tree(attempt.branch.moves)

        self._attempts += attempts
        self._crew.run(work, deadline)

    def _polish(self) -> None:
        """Grow the preferred optimal tree, then lower its worst case while the optimum holds."""
        if not self._regrow(self._branches[::-1], MAX_DEPTH):
            raise too_deep()
        while True:
            worst = len(self._start.played) + self._assemble().height
            # The smallest come first: if one cannot be lowered, it is cheapest to learn there.
            todo = [
                branch
                for branch in self._branches
                if len(branch.moves) + self._held(branch).height == worst
            ]
            if worst == self._last_fixed_win or not self._regrow(todo, worst - 1):
                return

    def _regrow(self, branches: list[Branch], worst: int) -> bool:
        """Give all the branches trees that end by guess `worst`, or change none and say False."""
        queue = iter(branches)
        grown: dict[Branch, Subtree | None] = {}

        def work() -> None:
            for branch in queue:
                assert branch.lost is not None and branch.total is not None
                goal = Goal(TOTAL, self._engine.left(branch.position), branch.lost)
                room = worst - len(branch.moves)
                grown[branch] = preferred(self._engine, branch.position, goal, branch.total, room)
                if grown[branch] is None:
                    list(queue)  # The others need not go on.

        self._crew.run(work, self._time_limit)
        if None in grown.values():
            return False
        for branch, tree in grown.items():
            branch.tree = tree
        self._attempts = []
        return True

    def _held(self, branch: Branch) -> Subtree:
        if branch.tree is None:
            branch.tree = draft(self._engine, branch.position, self._engine.exact)
        return branch.tree

    def _harvest(self) -> None:
        for attempt in self._attempts:
            attempt.harvest()

    def _assemble(self) -> Subtree:
        """Put the fixed words on top of the best trees held."""
        self._harvest()
        trees = {branch.moves: self._held(branch) for branch in self._branches}

        def tree_at(moves: tuple[Move, ...], position: Position) -> Subtree:
            word = self._game.fixed_word(moves)
            if word is None:
                return trees[moves]
            guess = self._engine.table.number[word]
            children = self._engine.children(position, guess).items()
            below = {
                pattern: tree_at((*moves, Move(word, pattern)), at) for pattern, at in children
            }
            return join(self._engine, position, guess, below)

        return tree_at(self._game.after, self._start)

    def _standing(self) -> tuple[Subtree, int, int]:
        """Return the best tree, and its total and the lower bound from the game's first guess."""
        tree, gap = self._assemble(), 0
        for branch in self._branches:
            branch.floor = branch.total or branch.floor or self._engine.floor(branch.position)
            gap += max(0, self._held(branch).total - branch.floor)
        total = tree.total + len(self._start.played) * self._start.size
        return tree, total, total - gap

    def _report(self) -> None:
        tree, total, bound = self._standing()
        seconds = self._crew.seconds
        self._listener(
            Progress(
                stage="searching", seconds=seconds, total=total, lost=tree.lost, lower_bound=bound
            )
        )

    def _tree(self, *, proven: bool) -> Tree:
        tree, _, bound = self._standing()
        return Tree(self._game, tree.node, objective="average", proven=proven, lower_bound=bound)
