"""The search for an exact objective, from the fixed words to the finished tree."""

import math
from collections.abc import Iterator
from contextlib import suppress

from treebuilder.errors import NoTreeError, UndecidedError
from treebuilder.game.feedback import Feedback, Moves, describe
from treebuilder.running import Budget, Interrupted, Progress, Runner, Stopped
from treebuilder.search.branch import Attempt, Branch
from treebuilder.search.engine import Engine, Position
from treebuilder.search.growing import Subtree, ever_shorter, play_fixed_words, preferred
from treebuilder.search.problem import Problem
from treebuilder.tree.figures import total_of
from treebuilder.tree.tree import Status, Tree

_PATIENCE_SHARE = 0.2  # The most of the time limit that a proof gets before the drafts.


class _CapBroken(Exception):
    """No optimal tree ends by the cap after these moves."""

    def __init__(self, moves: Moves) -> None:
        self.moves = moves


class ExactSearch:
    """One search for one problem's optimal tree. `run` it once."""

    def __init__(self, problem: Problem, budget: Budget, engine: Engine) -> None:
        self._problem, self._game = problem, problem.game
        self._budget, self._engine = budget, engine
        self._order = problem.order.capped(1) if problem.order.seeks_cap else problem.order
        self._attempts: list[Attempt] = []
        self._last_fixed_win: Moves = ()  # No choice can make the worst case shorter than this.
        branches = self._find_branches(self._game.after, engine.start(self._game))
        self._branches = sorted(branches, key=lambda branch: branch.position.size)
        self.proof_seconds = math.nan  # When all but the choice among ties was proven.

    def run(self) -> Tree:
        """Return the optimal tree, or the best one found within the budget."""
        with Runner(self._budget, self._engine.flag, self._report) as runner:
            try:
                self._prove(runner)
                self.proof_seconds = self._budget.elapsed
                self._break_ties(runner)
            except Stopped:
                tree = self._tree("best-found")
            except KeyboardInterrupt:
                raise Interrupted(self._tree("best-found")) from None
            else:
                tree = self._tree("proven")
        if runner.pressed:
            raise Interrupted(tree)
        if self._problem.no_losses and tree.summary.lost:
            raise UndecidedError(
                f"undecided after {self._budget.seconds:g} s: no tree found wins every game in "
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
            win = (*moves, Feedback(word, "G" * self._game.lists.length))
            self._last_fixed_win = max(self._last_fixed_win, win, key=len)
        for pattern, child in self._engine.children(position, guess).items():
            yield from self._find_branches((*moves, Feedback(word, pattern)), child)

    def _prove(self, runner: Runner) -> None:
        """Settle every stage of every branch. For "worst", raise the cap until it can be kept."""
        last_cap = self._problem.order.cap
        while True:
            try:
                self._prove_order(runner)
                return
            except _CapBroken as broken:
                assert self._order.cap is not None
                if self._order.cap == last_cap:
                    where = f": one is lost after {describe(broken.moves)}" if broken.moves else ""
                    raise NoTreeError(f"no tree wins every game in {last_cap}{where}") from None
                self._order, self._attempts = self._order.capped(self._order.cap + 1), []
                for branch in self._branches:
                    branch.aim_at(self._order)

    def _prove_order(self, runner: Runner) -> None:
        if self._order.cap is not None and len(self._last_fixed_win) > self._order.cap:
            raise _CapBroken(self._last_fixed_win[:-1])
        for branch in self._branches:
            if branch.breaks_cap:
                raise _CapBroken(branch.moves)
        engine, budget, tuning = self._engine, self._budget, self._engine.tuning
        if any(branch.position.size >= tuning.memo_grows_at_size for branch in self._branches):
            engine.enlarge_memo()
        with suppress(Stopped):
            patience = min(tuning.patience_seconds, budget.seconds * _PATIENCE_SHARE)
            return self._search(runner, engine, budget.part(patience))
        # The proof may not end in time, so it pauses: for better trees, later for a better bound.
        engine.enlarge_memo()
        with suppress(Stopped):
            for_drafts = budget.share(0.5)
            for width in tuning.draft_widths:
                self._search(runner, engine.drafting(width), for_drafts)
        self._update_branches()
        with suppress(Stopped):
            return self._search(runner, engine, budget.share(0.5).part(tuning.floors_after_seconds))
        with suppress(Stopped):
            self._raise_floors(runner, budget.share(0.5).part(tuning.floors_seconds))
        return self._search(runner, engine, budget)

    def _raise_floors(self, runner: Runner, budget: Budget) -> None:
        """Halve every branch's gap, again and again. Each round takes longer than the last."""
        self._update_branches()
        while todo := [branch for branch in self._branches if branch.can_raise_floor]:
            runner.each(Branch.raise_floor, todo, budget)

    def _search(self, runner: Runner, engine: Engine, budget: Budget) -> None:
        """Take all the branches through each stage that they have yet to prove."""
        stages = range(max((len(branch.stages) for branch in self._branches), default=0))
        # A proof comes back to the first stage where an attempt presumed wrongly.
        for stage in (0, *stages) if engine.is_exhaustive else stages:
            todo = [at for at in self._branches if len(at.optimum) <= stage < len(at.stages)]
            if not engine.is_exhaustive:
                # A draft starts from the trees held, and cannot improve on a cost of 0.
                self._update_branches()
                todo = [branch for branch in todo if branch.cost(branch.held())[stage]]
            if todo:
                self._attempt(runner, [Attempt(branch, engine, stage) for branch in todo], budget)

    def _attempt(self, runner: Runner, attempts: list[Attempt], budget: Budget) -> None:
        def work() -> None:
            # Each thread takes branches of its own while there are any, and then helps others.
            for if_first in True, False:
                for attempt in attempts:
                    attempt.join(if_first=if_first)
                    if attempt.branch.breaks_cap:
                        raise _CapBroken(attempt.branch.moves)

        self._attempts += attempts
        runner.run(work, budget)

    def _break_ties(self, runner: Runner) -> None:
        """Grow the preferred optimal tree, and if the order asks, lower it while that is free."""
        engine, order, branches = self._engine, self._order, self._branches
        grown = {branch: branch.held() for branch in branches if branch.position.size == 1}

        def regrow(branch: Branch) -> None:
            optimum = order.targets(branch.optimum)
            tree = preferred(engine, order, branch.position, optimum, branch.contenders)
            assert tree is not None  # The proof shows that the cap can be kept.
            grown[branch] = tree

        runner.each(regrow, [branch for branch in reversed(branches) if branch not in grown])
        self._attempts = []
        positions, optimal = [at.position for at in branches], [grown[at] for at in branches]
        shortest, among = len(self._last_fixed_win), [at.contenders for at in branches]
        for trees in ever_shorter(engine, order, positions, optimal, runner.each, shortest, among):
            for branch, tree in zip(branches, trees, strict=True):
                branch.settle(tree)

    def _update_branches(self) -> None:
        for attempt in self._attempts:
            attempt.update_branch()

    def _assemble(self) -> Subtree:
        """Put the fixed words on top of the best trees held."""
        self._update_branches()
        trees = {branch.moves: branch.held() for branch in self._branches}
        return play_fixed_words(self._engine, self._game, lambda moves, _: trees[moves])

    def _standing(self) -> tuple[Subtree, Progress]:
        tree = self._assemble()
        won_on = [0] * len(self._game.after) + tree.wins
        total = total_of(won_on)
        return tree, Progress(
            stage="searching",
            seconds=self._budget.elapsed,
            total=total,
            lost=sum(won_on[self._game.rules.max_guesses :]),
            lower_bound=total - sum(branch.gap() for branch in self._branches),
            weight=sum(won_on) if self._game.lists.weights else 0,
        )

    def _report(self) -> None:
        self._budget.report(self._standing()[1])

    def _tree(self, status: Status) -> Tree:
        tree, standing = self._standing()
        name, bound = self._problem.objective.name, standing.lower_bound
        return Tree(self._game, tree.node, objective=name, status=status, lower_bound=bound)
