"""The ways to value an opener: by its optimal tree, its greedy tree, or a measure.

An answer counts for as many games as its weight. *Doubt* is the bits still missing, summed over the
games.
"""

import math

import numpy as np

from treebuilder.errors import NoTreeError
from treebuilder.features.ranking.compute.question import Question
from treebuilder.features.ranking.result import Measures
from treebuilder.game.weights import bits_in
from treebuilder.running import Budget
from treebuilder.search import build_tree
from treebuilder.search.best_guesses import Valuer, Verdict
from treebuilder.search.engine import Engine, Position
from treebuilder.search.engine.scoring import least_doubt, opener_measures
from treebuilder.search.greedy import TIE
from treebuilder.search.objectives import Entropy
from treebuilder.search.objectives.order import Cost
from treebuilder.search.valuing import ExactValuer, Places
from treebuilder.tree.figures import by_weight

_LONG_RUN_ANSWERS = 200  # With fewer, the first small memo is plenty.
_ONE_STEP = ("entropy", "expected", "patterns", "minimax")  # In the order of Measures.


class OpenerMeasures:
    """The measures of every opener's own buckets."""

    def __init__(self, engine: Engine, budget: Budget | None = None) -> None:
        self._table, self._figures = engine.table, opener_measures(engine, budget)
        self._weight = engine.table.weight

    def by_weight(self, opener: str) -> Measures:
        doubt, squares, buckets, largest = self._figures[self._table.number[opener]].tolist()
        bits = max(0.0, math.log2(self._weight) - doubt / self._weight)
        return Measures(bits, squares / self._weight, int(buckets), int(largest))

    def counted(self, opener: str) -> Measures:
        """Return the measures with each answer counted once, whatever its weight."""
        by_pattern = np.bincount(self._table.patterns[:, self._table.number[opener]])
        sizes: list[int] = by_pattern[by_pattern > 0].tolist()
        expected = sum(size * size for size in sizes) / sum(sizes)
        return Measures(bits_in(sizes), expected, len(sizes), max(sizes))

    def cost(self, opener: str, by: str) -> int:
        """Return a whole number that is lower for a better opener."""
        doubt, squares, buckets, largest = self._figures[self._table.number[opener]].tolist()
        return int((_ticks(doubt / self._weight), squares, -buckets, largest)[_ONE_STEP.index(by)])

    def likeliest_first(self, openers: list[str]) -> list[str]:
        """Sort openers so that the best come early: most buckets first, or most bits by weight."""
        doubt, _, buckets, _ = self._figures[self._table.numbers(openers)].T
        keys = (doubt, -buckets) if self._weight == self._table.n_answers else (doubt,)
        return [openers[index] for index in np.lexsort(keys).tolist()]


class _InexactValuer(Valuer):
    def __init__(self, question: Question, engine: Engine) -> None:
        self._question, self._engine = question, engine
        self._start = engine.start(question.problem.game)
        self._weight = engine.weight(self._start)
        self.places = Places(engine, self._start)

    def _buckets(self, opener: str) -> list[Position]:
        return list(self._engine.children(self._start, self._engine.table.number[opener]).values())


class GreedyValuer(_InexactValuer):
    """The cost is the greedy tree's losses, total and worst case, and then the place."""

    def verdict(self, guess: str, bar: Cost | None) -> Verdict:
        self._engine.flag.check()  # A floor cannot be stopped, and most openers need no more.
        if bar and bar[0] == 0 and self._least_total(guess) > bar[1]:
            return Verdict(guess, worse_than=bar)
        try:
            problem = self._question.problem.playing(guess)
            summary = build_tree(problem, Budget(), self._engine).summary
        except NoTreeError:
            return Verdict(guess)
        figures = by_weight(summary)
        cost = figures.lost, figures.total, summary.worst, self.places[guess]
        return Verdict(guess, cost, summary=summary)

    def _least_total(self, opener: str) -> int:
        """Return a floor on the total of any tree, and so of the greedy one."""
        return self._weight + sum(map(self._floor, self._buckets(opener)))

    def _floor(self, bucket: Position) -> int:
        if bucket.size > 2:
            return self._engine.floor(bucket)
        weights = [self._engine.table.weights[answer] for answer in bucket.candidates]
        return 2 * sum(weights) - max(weights)


class OneStepValuer(_InexactValuer):
    """The cost is a measure of the opener's own buckets, and then the place."""

    gains_from_threads = False  # They would only queue for the interpreter.

    def __init__(self, question: Question, engine: Engine, measures: OpenerMeasures) -> None:
        super().__init__(question, engine)
        self._measures = measures

    def verdict(self, guess: str, bar: Cost | None) -> Verdict:
        self._engine.flag.check()
        assert self._question.by
        return Verdict(guess, (self._measures.cost(guess, self._question.by), self.places[guess]))


class TwoStepValuer(_InexactValuer):
    """The cost is the doubt left by the best second guess in each bucket, and then the place."""

    def __init__(self, question: Question, engine: Engine) -> None:
        super().__init__(question, engine)
        self._own_doubts = list(map(Entropy().bucket_cost, engine.table.weights))

    def verdict(self, guess: str, bar: Cost | None) -> Verdict:
        self._engine.flag.check()
        doubt = 0.0
        # No bucket takes doubt away, so the sum so far is a floor. The largest raise it most.
        for bucket in sorted(self._buckets(guess), key=lambda bucket: -bucket.size):
            if bucket.size > 2:
                doubt += self._least_doubt(bucket)
            if bar and _ticks(doubt / self._weight) > bar[0]:
                return Verdict(guess, worse_than=bar)
        return Verdict(guess, (_ticks(doubt / self._weight), self.places[guess]))

    def _least_doubt(self, bucket: Position) -> float:
        """Return what the best guess leaves, less what the engine counts for answers told apart."""
        apart = sum(map(self._own_doubts.__getitem__, bucket.candidates))
        return max(0.0, least_doubt(self._engine, bucket) - apart)


def valuer_for(question: Question, engine: Engine, measures: OpenerMeasures) -> Valuer:
    if question.is_exact:
        return ExactValuer(question.problem, engine, engine.start(question.problem.game))
    if question.by is None:
        return GreedyValuer(question, engine)
    if question.by in _ONE_STEP:
        return OneStepValuer(question, engine, measures)
    return TwoStepValuer(question, engine)


def make_room(question: Question, engine: Engine) -> None:
    """Prepare an engine for a long run, before any thread starts."""
    if question.is_exact and engine.table.n_answers >= _LONG_RUN_ANSWERS:
        engine.enlarge_memo()


def score(question: Question, verdict: Verdict, measures: Measures) -> float | None:
    """Return the measure of a valued opener, in a ranking by one."""
    if question.by is None or verdict.cost is None:
        return None
    if question.by in _ONE_STEP:
        return measures[_ONE_STEP.index(question.by)]
    return max(0.0, question.bits - verdict.cost[0] * TIE)


def _ticks(bits: float) -> int:
    """Return bits in units so small that equal ones count as a tie."""
    return round(bits / TIE)
