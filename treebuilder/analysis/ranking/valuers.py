"""The ways to value an opener: by its optimal tree, its greedy tree, or a measure."""

import math
from typing import NamedTuple

import numpy as np

from treebuilder.analysis.ranking.question import Question
from treebuilder.errors import NoTreeError
from treebuilder.running import Budget
from treebuilder.search import build_tree
from treebuilder.search.best_guesses import Valuer, Verdict
from treebuilder.search.engine import Engine, Position
from treebuilder.search.greedy import TIE
from treebuilder.search.objectives.order import Cost
from treebuilder.search.valuing import ExactValuer, places

_LONG_RUN_ANSWERS = 200  # With fewer, the first small memo is plenty.


class Measures(NamedTuple):
    """An opener's buckets in four numbers, under the names that `by` gives them."""

    entropy: float
    expected: float
    patterns: int
    minimax: int


class OpenerMeasures:
    """Every opener's measures."""

    def __init__(self, engine: Engine) -> None:
        self._table, self._figures = engine.table, engine.opener_measures()

    def of(self, opener: str) -> Measures:
        doubt, squares, buckets, largest = self._figures[self._table.number[opener]].tolist()
        size = self._table.n_answers
        return Measures(_bits(doubt / size, size), squares / size, int(buckets), int(largest))

    def cost(self, opener: str, by: str) -> int:
        """Return a whole number that is lower for a better opener."""
        doubt, squares, buckets, largest = self._figures[self._table.number[opener]].tolist()
        ticks = _ticks(doubt / self._table.n_answers)
        return int(Measures(ticks, squares, -buckets, largest)._asdict()[by])

    def likeliest_first(self, openers: list[str]) -> list[str]:
        """Sort openers so that the best come early: most buckets first."""
        doubt, _, buckets, _ = self._figures[self._table.numbers(openers)].T
        return [openers[index] for index in np.lexsort((doubt, -buckets)).tolist()]


class _InexactValuer(Valuer):
    """A valuer whose ties go to an answer and then by the alphabet, as published rankings' do."""

    def __init__(self, question: Question, engine: Engine) -> None:
        self._question, self._engine = question, engine
        self._start = engine.start(question.problem.game)
        self._place = places(engine, self._start, alphabetical=True)

    def _buckets(self, opener: str) -> list[Position]:
        return list(self._engine.children(self._start, self._engine.table.number[opener]).values())


class GreedyValuer(_InexactValuer):
    """The cost is the greedy tree's lost games, total and worst case, and then the place."""

    def verdict(self, guess: str, bar: Cost | None) -> Verdict:
        self._engine.flag.check()  # A floor cannot be stopped, and most openers need no more.
        if bar and bar[0] == 0 and self._least_total(guess) > bar[1]:
            return Verdict(guess, worse_than=bar)
        try:
            problem = self._question.problem.playing(guess)
            summary = build_tree(problem, Budget(), self._engine).summary
        except NoTreeError:
            return Verdict(guess)
        cost = summary.lost, summary.total, summary.worst, self._place[guess]
        return Verdict(guess, cost, summary=summary)

    def _least_total(self, opener: str) -> int:
        """Return a floor on the total of any tree, and so of the greedy one."""
        floor = self._engine.floor
        buckets = self._buckets(opener)
        return self._start.size + sum(floor(b) if b.size > 2 else 2 * b.size - 1 for b in buckets)


class OneStepValuer(_InexactValuer):
    """The cost is a measure of the opener's own buckets, and then the place."""

    gains_from_threads = False  # They would only queue for the interpreter.

    def __init__(self, question: Question, engine: Engine, measures: OpenerMeasures) -> None:
        super().__init__(question, engine)
        self._measures = measures

    def verdict(self, guess: str, bar: Cost | None) -> Verdict:
        self._engine.flag.check()
        assert self._question.by
        return Verdict(guess, (self._measures.cost(guess, self._question.by), self._place[guess]))


class TwoStepValuer(_InexactValuer):
    """The cost is the doubt left by the best second guess in each bucket, and then the place."""

    def verdict(self, guess: str, bar: Cost | None) -> Verdict:
        self._engine.flag.check()
        doubt = 0.0
        # No bucket takes doubt away, so the sum so far is a floor. The largest raise it most.
        for bucket in sorted(self._buckets(guess), key=lambda bucket: -bucket.size):
            if bucket.size > 2:
                doubt += self._engine.least_doubt(bucket)
            if bar and _ticks(doubt / self._start.size) > bar[0]:
                return Verdict(guess, worse_than=bar)
        return Verdict(guess, (_ticks(doubt / self._start.size), self._place[guess]))


def valuer_for(question: Question, engine: Engine, measures: OpenerMeasures) -> Valuer:
    if question.is_exact:
        return ExactValuer(question.problem, engine, engine.start(question.problem.game))
    if question.by is None:
        return GreedyValuer(question, engine)
    if question.by in Measures._fields:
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
    if question.by in Measures._fields:
        return measures[Measures._fields.index(question.by)]
    return _bits(verdict.cost[0] * TIE, len(question.problem.game.answers))


def _bits(missing: float, answers: int) -> float:
    """Return the information gained, given the bits still missing on average."""
    return max(0.0, math.log2(answers) - missing)


def _ticks(bits: float) -> int:
    """Return bits in units so small that equal ones count as a tie."""
    return round(bits / TIE)
