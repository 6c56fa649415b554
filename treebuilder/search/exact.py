"""The search for an exact objective, from the fixed words to the finished tree."""

import math
from collections.abc import Iterator
from contextlib import suppress

from treebuilder.errors import NoTreeError, UndecidedError
from treebuilder.game.feedback import Feedback, describe
from treebuilder.game.game import Game
from treebuilder.search import memory
from treebuilder.search.branch import Attempt, Branch
from treebuilder.search.choosing import preferred
from treebuilder.search.crew import Crew, usable_cores
from treebuilder.search.engine import Engine, Position, Stopped
from treebuilder.search.growing import Moves, Subtree, play_fixed_words
from treebuilder.search.kernels.jit import on_compiling
from treebuilder.search.kernels.state import Context
from treebuilder.search.order import order_for
from treebuilder.search.progress import Interrupted, Listener, Progress, compiling_notice, ignore
from treebuilder.tree.tree import Status, Tree

# A proof that takes longer than this (or than a share of the time limit) is set aside while
# searches of these widths find good trees: to fall back on, and for the proof to beat.
PATIENCE_SECONDS = 3.0
PATIENCE_SHARE = 0.2
DRAFT_WIDTHS = (4, 16, 64)


class _CapBroken(Exception):
    """No tree ends by the cap after these moves."""

    def __init__(self, moves: Moves) -> None:
        self.moves = moves


class ExactSearch:
    """One search for one game's optimal tree. `run` it once.

    Making it builds the table, unless it is given an engine for the same lists and rules.
    """

    def __init__(
        self,
        game: Game,
        objective: str = "average",
        *,
        no_losses: bool = False,
        time_limit: float = math.inf,
        jobs: int | None = None,
        progress: Listener = ignore,
        engine: Engine | None = None,
    ) -> None:
        self._game, self._objective, self._no_losses = game, objective, no_losses
        self._time_limit, self._jobs, self._listener = time_limit, jobs or usable_cores(), progress
        self._order = order_for(objective, game.rules.max_guesses, no_losses=no_losses)
        with on_compiling(compiling_notice(progress)):
            self._engine = engine or Engine(game)
            self._engine.load_exact_kernels()
        self._branches: list[Branch] = []
        self._attempts: list[Attempt] = []
        self._last_fixed_win: Moves = ()  # No choice can make the worst case shorter than this.
        self.proof_seconds = math.nan  # When all but the choice among ties was proven.

    def run(self) -> Tree:
        """Return the optimal tree, or the best one found within the time limit."""
        with Crew(self._engine, self._jobs, self._report) as self._crew:
            branches = self._find_branches(self._game.after, self._engine.start(self._game))
            self._branches = sorted(branches, key=lambda branch: branch.position.size)
            try:
                self._prove()
                self.proof_seconds = self._crew.seconds
                self._polish()
            except Stopped:
                tree = self._tree("best-found")
            except KeyboardInterrupt:
                raise Interrupted(self._tree("best-found")) from None
            else:
                tree = self._tree("proven")
        if self._crew.interrupts.pressed:
            raise Interrupted(tree)
        if self._no_losses and tree.summary.lost:
            raise UndecidedError(
                f"undecided after {self._time_limit:g} s: no tree found wins every game in "
                f"{self._game.rules.max_guesses}, and none is ruled out; raise the time limit"
            )
        return tree

    def _find_branches(self, moves: Moves, position: Position) -> Iterator[Branch]:
        word = self._game.fixed_word(moves)
        if word is None:
            yield Branch(self._engine, self._order, moves, position)
            return
        guess = self._engine.table.number[word]
        if guess in position.candidates:
            win = (*moves, Feedback(word, "G" * len(word)))
            self._last_fixed_win = max(self._last_fixed_win, win, key=len)
        for pattern, child in self._engine.children(position, guess).items():
            yield from self._find_branches((*moves, Feedback(word, pattern)), child)

    def _prove(self) -> None:
        """Settle every stage of every branch. For "worst", raise the cap until it can be met."""
        limit = self._game.rules.max_guesses
        while True:
            try:
                self._prove_order()
                return
            except _CapBroken as broken:
                assert self._order.cap is not None
                if self._no_losses and self._order.cap >= limit:
                    where = f": one is lost after {describe(broken.moves)}" if broken.moves else ""
                    raise NoTreeError(f"no tree wins every game in {limit}{where}") from None
                self._order, self._attempts = self._order._replace(cap=self._order.cap + 1), []
                for branch in self._branches:
                    branch.aim_at(self._order)

    def _prove_order(self) -> None:
        if self._order.cap is not None and len(self._last_fixed_win) > self._order.cap:
            raise _CapBroken(self._last_fixed_win[:-1])
        for branch in self._branches:
            if branch.breaks_cap:
                raise _CapBroken(branch.moves)
        engine, limit = self._engine, self._time_limit
        with suppress(Stopped):
            patience = min(PATIENCE_SECONDS, limit * PATIENCE_SHARE)
            self._search(engine.exact, min(limit, self._crew.seconds + patience))
            return
        engine.enlarge_memo()
        for width in DRAFT_WIDTHS:
            self._search(memory.with_width(engine.exact, width), limit)
        self._harvest()
        self._search(engine.exact, limit)

    def _search(self, context: Context, deadline: float) -> None:
        """Take all the branches through each stage that they have yet to prove."""
        for stage in range(max((len(branch.stages) for branch in self._branches), default=0)):
            todo = [at for at in self._branches if len(at.optimum) <= stage < len(at.stages)]
            if context is not self._engine.exact:
                # A draft starts from the trees held, and cannot improve on a cost of 0.
                self._harvest()
                todo = [branch for branch in todo if branch.cost(branch.held())[stage]]
            if todo:
                self._attempt([Attempt(branch, context, stage) for branch in todo], deadline)

    def _attempt(self, attempts: list[Attempt], deadline: float) -> None:
        def work() -> None:
            # Each thread takes branches of its own while there are any, and then helps others.
            for if_first in True, False:
                for attempt in attempts:
                    attempt.join(if_first=if_first)
                    if attempt.branch.breaks_cap:
                        raise _CapBroken(attempt.branch.moves)

        self._attempts += attempts
        self._crew.run(work, deadline)

    def _polish(self) -> None:
        """Grow the preferred optimal tree. For "average", lower its height while that is free."""
        self._regrow(self._branches[::-1], self._order.cap)
        self._attempts = []
        while self._objective == "average":
            worst = len(self._game.after) + len(self._assemble().wins)
            # The smallest come first: if one cannot be lowered, it is cheapest to learn there.
            todo = [at for at in self._branches if len(at.moves) + len(at.held().wins) == worst]
            if worst == len(self._last_fixed_win) or any(at.position.size <= 2 for at in todo):
                return
            if not self._regrow(todo, worst - 1):
                return

    def _regrow(self, branches: list[Branch], cap: int | None) -> bool:
        """Give all the branches optimal trees that end by this guess, or none and return False."""
        order = self._order._replace(cap=cap)
        queue = iter([branch for branch in branches if branch.position.size > 2])
        grown: dict[Branch, Subtree] = {}
        failed: list[Branch] = []

        def work() -> None:
            while not failed and (branch := next(queue, None)):
                optimum = self._order.targets(branch.optimum)
                if tree := preferred(self._engine, order, branch.position, optimum):
                    grown[branch] = tree
                else:
                    failed.append(branch)

        self._crew.run(work, self._time_limit)
        if not failed:
            for branch, tree in grown.items():
                branch.settle(tree)
        return not failed

    def _harvest(self) -> None:
        for attempt in self._attempts:
            attempt.harvest()

    def _assemble(self) -> Subtree:
        """Put the fixed words on top of the best trees held."""
        self._harvest()
        trees = {branch.moves: branch.held() for branch in self._branches}
        return play_fixed_words(self._engine, self._game, lambda moves, _: trees[moves])

    def _standing(self) -> tuple[Subtree, Progress]:
        tree = self._assemble()
        won_on = list(enumerate(tree.wins, start=len(self._game.after) + 1))
        total = sum(guesses * games for guesses, games in won_on)
        return tree, Progress(
            stage="searching",
            seconds=self._crew.seconds,
            total=total,
            lost=sum(games for guesses, games in won_on if guesses > self._game.rules.max_guesses),
            lower_bound=total - sum(branch.gap() for branch in self._branches),
        )

    def _report(self) -> None:
        self._listener(self._standing()[1])

    def _tree(self, status: Status) -> Tree:
        tree, standing = self._standing()
        return Tree(
            self._game,
            tree.node,
            objective=self._objective,
            status=status,
            lower_bound=standing.lower_bound,
        )
