"""The search for a position's best guesses, with an answer ready at any moment.

The hundred guesses with the most buckets are priced, each only until it cannot be among the best,
and the last of the cheapest sets the bar for all the others. If those are slow, the likeliest get
drafted trees, which a search of four guesses a position improves before the proof goes on.
"""

import threading
from collections.abc import Callable, Sequence
from contextlib import closing, nullcontext, suppress
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from treebuilder.game.feedback import Feedback
from treebuilder.running import Budget, Runner, Stopped
from treebuilder.search import engine_in_time
from treebuilder.search.best_guesses import BestGuesses, Verdict
from treebuilder.search.engine import Engine, Position, Tuning
from treebuilder.search.engine.scoring import greedy_costs, preferred_first
from treebuilder.search.greedy import TIE, GreedySearch
from treebuilder.search.growing import Subtree, ever_shorter, grow, preferred
from treebuilder.search.objectives import Average, GreedyObjective, Patterns
from treebuilder.search.objectives.order import Cost
from treebuilder.search.opener_table import OpenerTable
from treebuilder.search.problem import Problem
from treebuilder.search.unsearched import unsearched_games
from treebuilder.search.valuing import ExactValuer, summary_in, summary_of
from treebuilder.tree.figures import Summary
from treebuilder.tree.tree import Status

_LEAST_SECONDS = 0.25  # A search gets this long, even if loading took all the time.
_WINDING_UP_SECONDS = 0.15  # Threads need a moment to stop.
_LEAST_SCORING_SECONDS = 1.0
_SIFTING_SECONDS = 0.1
_SAMPLE = 200  # Candidates that stand for all, when their table would take too long.
_AT_ONCE_SHARE = 0.2
_PATIENCE_SHARE = 0.25
_QUICK_SHARE = 0.7
_SCORING_SHARE = 0.5
_GREEDY_SHARE = 0.85  # The rest of the time is for finishing the trees that are cut short.
_ALWAYS_PLAYED_OUT = 5  # Even a tree that is cut short takes time, so later ones are left out.
_GAMES_PLAYED_ANYWAY = 25_000  # In all those trees.


@dataclass(frozen=True, kw_only=True)
class AdviceTuning:
    """Thresholds that change how soon good advice is found, but never proven advice."""

    favourites: int = 100  # This many of the likeliest guesses go first, to set a cost to beat.
    # If they take longer than this, a search of this width, which proves nothing, finds good trees.
    patience_seconds: float = 1.5
    quick_width: int = 4
    engine: Tuning = field(default_factory=Tuning)


class Question(NamedTuple):
    """A position, how many of its best guesses are wanted, and which words to try beside them.

    among: for an exact objective, words that are known to include the best.
    table: floors under the totals of these openers.
    """

    problem: Problem
    moves: Sequence[Feedback]
    candidates: Sequence[str]
    top: int
    tries: Sequence[str]
    among: Sequence[str]
    tuning: AdviceTuning
    table: OpenerTable | None = None


class Found(NamedTuple):
    """The best guesses, the tree after each of those and of the tries, and what is proven."""

    best: list[str]
    trees: dict[str, tuple[Summary, Status]]
    status: Status


def best_guesses(question: Question, budget: Budget, shared: Engine | None) -> Found:
    """Find the best guesses, and the trees after those and the tries.

    shared: an engine for the whole game, if the moves and the tries all keep to its mode.
    """
    problem, moves, candidates = question[:3]
    # An engine with only the candidates for answers has a small table, and lets them be any
    # playable words. It also makes a move that broke hard mode harmless. The memo knows a position
    # by the hints of its last guess alone, trusting it to repeat the earlier ones; here every
    # position has those earlier ones in common.
    try:
        engine = shared or engine_in_time(problem.game, budget, question.tuning.engine, candidates)
    except Stopped:
        return _unsearched_advice(problem, moves, candidates, question.tries)
    seconds = max(budget.left, min(budget.seconds, _LEAST_SECONDS)) - _WINDING_UP_SECONDS
    budget = Budget(max(0.0, seconds), budget.threads)
    position = _position(engine, moves, candidates)
    with nullcontext() if shared else closing(engine):
        if problem.objective.is_exact:
            return _ExactAdvice(question, engine, position, budget).run()
        return _greedy_advice(question, engine, position, budget)


def _position(engine: Engine, moves: Sequence[Feedback], candidates: Sequence[str]) -> Position:
    played = tuple(engine.table.number[move.word] for move in moves)
    return Position(played, sorted(engine.table.numbers(candidates)))


class _ExactAdvice:
    """The search for the best guesses, in the order of work that gives good ones soonest."""

    def __init__(
        self, question: Question, engine: Engine, position: Position, budget: Budget
    ) -> None:
        self._problem, _, _, self._top, self._tries, among, self._tuning, self._table = question
        self._engine, self._position, self._budget = engine, position, budget
        known: list[Verdict] = []
        if table := self._table:
            game, answers = self._problem.game, frozenset(question.candidates)
            among = [word for word in engine.table.words if game.may_choose(word, answers)]
            among.sort(key=lambda word: (table.least(word), word not in table.totals))
            known = [Verdict(word, worse_than=(0, table.least(word) - 1)) for word in among]
        among = among or self._at_once()
        # Guesses go missing only once the budget is spent, and then nothing is proven.
        self._guesses = list(among) or _likeliest_first(engine, position, _scoring_time(budget))
        self._valuer = ExactValuer(
            self._problem, engine, position, lambda it: self._best.record(it)
        )
        self._best: BestGuesses = BestGuesses(self._valuer, self._guesses, self._top, known)
        self._prices: dict[str, Cost] = {}

    def run(self) -> Found:
        """Return the best guesses, proven unless time runs out."""
        budget = self._budget
        status: Status = "best-found"
        with Runner(budget, self._engine.flag) as runner, suppress(Stopped):
            (self._follow_table if self._table else self._search)(runner, budget)
            status = "proven"
        runner.raise_if_pressed()
        trees: dict[str, tuple[Summary, Status]] = {
            guess: (verdict.summary, "best-found" if verdict.is_draft else "proven")
            for guess, verdict in self._best.valued.items()
            if verdict.summary
        }
        return Found([leader.guess for leader in self._best.leaders], trees, status)

    def _at_once(self) -> list[str]:
        """If one guess is wanted, try to read it off the optimal tree, which prices no others."""
        engine, position, order = self._engine, self._position, self._problem.order
        found: list[str] = []

        def task(at: Position) -> None:
            optimal = cast(Subtree, preferred(engine, order, at))
            *_, [shortest] = ever_shorter(engine, order, [at], [optimal])
            found.append(shortest.node.guess)

        if self._top == 1 and order.lowers_worst_case and order.cap is None:
            seconds = min(self._tuning.patience_seconds, self._budget.left) * _AT_ONCE_SHARE
            with Runner(self._budget.part(seconds), engine.flag) as runner, suppress(Stopped):
                runner.each(task, [position])
            runner.raise_if_pressed()
        return found

    def _draft(self, budget: Budget) -> None:
        """Have an answer ready. It is better short than padded with trees that took no thought."""
        valuer = self._valuer
        likeliest = list(dict.fromkeys([*self._cheapest(), *self._guesses[: self._top]]))
        for guess in dict.fromkeys([likeliest[0], *self._tries, *likeliest[: self._top]]):
            if budget.left or not self._best.valued:
                self._best.record(valuer.as_draft(guess, valuer.drafted(guess)))
            elif guess in self._tries:
                self._best.record(valuer.as_draft(guess, valuer.hasty(guess)))

    def _follow_table(self, runner: Runner, budget: Budget) -> None:
        """Value the table's best, and then only those that it does not show to miss the bar."""
        try:
            runner.each(self._settle, dict.fromkeys([*self._guesses[: self._top], *self._tries]))
            runner.each(self._settle, list(filter(self._best.needs_verdict, self._guesses)))
        except Stopped:
            self._draft(Budget(_LEAST_SECONDS))
            raise

    def _search(self, runner: Runner, budget: Budget) -> None:
        tuning = self._tuning
        likeliest = self._guesses[: tuning.favourites + self._top]
        favourites = list(dict.fromkeys([*self._tries, *likeliest]))
        patience = budget.part(min(tuning.patience_seconds, budget.left * _PATIENCE_SHARE))
        try:
            # A tree takes several times as long as its price, so only the cheapest get one.
            runner.each(self._price, likeliest, patience)
            runner.each(self._settle, dict.fromkeys([*self._tries, *self._cheapest()]), patience)
        except Stopped:
            self._draft(Budget(max(budget.left, _LEAST_SECONDS)))
            if budget.seconds > tuning.patience_seconds:
                self._engine.enlarge_memo()
            with suppress(Stopped):
                seconds = max(0, budget.seconds * _QUICK_SHARE - budget.elapsed)
                runner.each(self._quick_drafter(), favourites, budget.part(seconds))
            leaders = [leader.guess for leader in self._best.leaders]
            runner.each(self._settle, dict.fromkeys([*leaders, *favourites]))
        runner.each(self._settle, self._contenders(runner, budget))

    def _price(self, guess: str) -> None:
        if (price := self._valuer.price_within(guess, self._last_price())) is not None:
            self._prices[guess] = price

    def _last_price(self) -> Cost | None:
        """Return the price that is enough for a place, once so many guesses have one."""
        return next(iter(sorted(self._prices.values())[self._top - 1 :]), None)

    def _cheapest(self) -> list[str]:
        prices, last = self._prices, self._last_price()
        within = (guess for guess in prices if last is None or prices[guess] <= last)
        return sorted(within, key=lambda guess: (prices[guess], self._valuer.places[guess]))

    def _settle(self, guess: str) -> None:
        if guess not in self._tries:
            self._best.settle(guess)
        elif not self._best.is_settled(guess, None):
            verdict = self._valuer.verdict(guess, None)
            if verdict.cost is None:
                # It cannot avoid a loss: show the best that it can do.
                lenient = replace(self._problem, no_losses=False)
                best = ExactValuer(lenient, self._engine, self._position).verdict(guess, None)
                verdict = verdict._replace(summary=best.summary)
            self._best.record(verdict)

    def _quick_drafter(self) -> Callable[[str], None]:
        """Return a task that drafts a guess's tree by trying only the likeliest guesses in it."""
        # With no cap to keep, a narrow search always finds a tree.
        objective = Average() if self._problem.order.seeks_cap else self._problem.objective
        engine = self._engine.drafting(self._tuning.quick_width)
        quick = ExactValuer(Problem(self._problem.game, objective), engine, self._position)
        quick_best = BestGuesses(quick, self._guesses, self._top)

        def task(guess: str) -> None:
            bar = None if guess in self._tries else quick_best.bar
            if self._best.needs_verdict(guess) and quick.price(guess, bar):
                summary = quick.drafted(guess)
                quick_best.record(quick.as_draft(guess, summary))
                self._best.record(self._valuer.as_draft(guess, summary))

        return task

    def _contenders(self, runner: Runner, budget: Budget) -> list[str]:
        """Return guesses that include all that could still lead.

        Where only the total is at stake, one kernel sifts them several times faster than pricing
        each, for it narrows the table first. If that is slow, the other threads go on pricing.
        """
        bar, words = self._best.bar, self._engine.table.words
        is_few = len(self._guesses) <= self._tuning.favourites
        if bar is None or is_few or not (goals := self._valuer.goals(bar)):
            return self._guesses
        found: set[str] = set()
        sifter, is_sifted, queue = threading.Lock(), threading.Event(), iter(self._guesses)

        def work() -> None:
            if sifter.acquire(blocking=False):
                for stage, cost in goals:
                    numbers = self._engine.optimal_guesses(self._position, stage, cost, len(words))
                    found.update(words[number] for number in numbers)
                is_sifted.set()
            is_sifted.wait(min(_SIFTING_SECONDS, budget.left))
            for guess in takewhile(lambda _: not is_sifted.is_set(), queue):
                self._settle(guess)

        runner.run(work)
        return [guess for guess in self._guesses if guess in found]


def _scoring_time(budget: Budget) -> Callable[[], bool]:
    """Return what tells `greedy_costs` to stop. The built-in lists are always scored whole."""
    scoring = Budget(max(budget.left, _LEAST_SCORING_SECONDS))
    return lambda: not scoring.left


def _likeliest_first(engine: Engine, position: Position, until: Callable[[], bool]) -> list[str]:
    """Return the guesses worth playing, those that make the most buckets first."""
    scores = greedy_costs(engine, position, Patterns(), until=until)
    # A candidate of the usual weight is worth one more bucket.
    weights = np.array([engine.table.weights[answer] for answer in position.candidates])
    scores[position.candidates] -= weights / weights.mean()
    order = np.argsort(scores, kind="stable")[: np.isfinite(scores).sum()]
    return list(map(engine.table.words.__getitem__, order.tolist()))


def _greedy_advice(question: Question, engine: Engine, position: Position, budget: Budget) -> Found:
    """Rank by the greedy rule, and play each guess out by it. Time can cut the trees short."""
    problem, top, tries = question.problem, question.top, question.tries
    assert isinstance(problem.objective, GreedyObjective)
    until = _scoring_time(budget.share(_SCORING_SHARE))
    scores = greedy_costs(engine, position, problem.objective, until=until)
    best = _by_score(engine, position, scores, top)
    budget = budget.share(_GREEDY_SHARE)
    first = GreedySearch(problem, budget, engine)
    chosen = engine.table.words[first.choose(position)]
    if not first.was_cut:  # Of those that tie, the one that a tree plays comes first.
        best = list(dict.fromkeys([chosen, *best]))[:top]

    def played_out(guess: str) -> tuple[Summary, Status]:
        search = GreedySearch(problem, budget, engine)
        root = grow(engine, position, search.choose, engine.table.number[guess]).node
        status: Status = "greedy-cut" if search.was_cut else "greedy"
        return summary_of(problem, engine, position, root), status

    played_anyway = best[: max(1, min(_ALWAYS_PLAYED_OUT, _GAMES_PLAYED_ANYWAY // position.size))]
    trees = {
        guess: played_out(guess)
        for guess in dict.fromkeys([best[0], *tries, *best])
        if budget.left or guess in tries or guess in played_anyway
    }
    return Found(list(takewhile(trees.__contains__, best)), trees, "greedy")


def _unsearched_advice(
    problem: Problem, moves: Sequence[Feedback], candidates: Sequence[str], tries: Sequence[str]
) -> Found:
    """With no time for the pattern table, suggest the guess that best splits a sample."""
    game = problem.game
    sample = [word for word in candidates if word not in game.reserved] or candidates
    sample = sample[:: len(sample) // _SAMPLE + 1]
    with closing(Engine(game, candidates=sample)) as engine:
        best = _likeliest_first(engine, _position(engine, moves, sample), lambda: False)[0]
    status: Status = "best-found" if problem.objective.is_exact else "greedy-cut"
    trees = {
        guess: (summary_in(game, unsearched_games(game, tuple(moves), candidates, guess)), status)
        for guess in dict.fromkeys([best, *tries])
    }
    return Found([best], trees, status if problem.objective.is_exact else "greedy")


def _by_score(
    engine: Engine, position: Position, scores: NDArray[np.float64], top: int
) -> list[str]:
    """Return the guesses that a greedy rule rates highest."""
    best: list[int] = []
    while len(best) < top and np.isfinite(lowest := scores.min()):
        ties = np.flatnonzero(scores <= lowest + TIE * engine.weight(position)).tolist()
        best += preferred_first(engine, position, ties)
        scores[ties] = np.inf
    return [engine.table.words[number] for number in best[:top]]
