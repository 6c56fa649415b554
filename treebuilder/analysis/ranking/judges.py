"""Valuing one opener, or showing that it does not pass a bar."""

import math
from abc import ABC, abstractmethod
from functools import cached_property
from typing import Any, NamedTuple, cast

import numpy as np

from treebuilder.analysis.ranking.question import Question
from treebuilder.analysis.ranking.verdict import Cost, Verdict
from treebuilder.errors import NoTreeError
from treebuilder.running import Budget, Stopped
from treebuilder.search import build_tree, pricing
from treebuilder.search.engine import Engine, Position
from treebuilder.search.greedy import TIE
from treebuilder.tree.tree import Summary

_LOSES_NONE = (0,)
_LONG_RUN_ANSWERS = 200  # With fewer, the first small memo is plenty.


class Measures(NamedTuple):
    """An opener's buckets in four numbers."""

    doubt: float  # The bits still missing after it, summed over the answers.
    squares: float  # The sum of the squares of their sizes.
    buckets: float
    largest: float


class Judge(ABC):
    """Gives verdicts from any thread. Run it in a Crew, or it sees neither clock nor Ctrl-C."""

    gains_from_threads = True

    def __init__(self, question: Question, engine: Engine) -> None:
        self._question, self._engine = question, engine
        self._start = engine.start(question.game)
        # Ties go to a candidate, then the alphabet. The exact search has its own order.
        every, words = range(len(engine.table.words)), engine.table.words
        preferred = engine.preferred_first(self._start, every, alphabetical=not question.is_exact)
        self._place = {words[word]: place for place, word in enumerate(preferred)}

    @cached_property
    def _measures(self) -> Any:
        return self._engine.opener_measures()

    def measures(self, opener: str) -> Measures:
        return Measures(*self._measures[self._engine.table.number[opener]].tolist())

    def likeliest_first(self, openers: list[str]) -> list[str]:
        """Sort openers so that the best come early and set a low bar: most buckets first."""
        doubt, _, buckets, _ = self._measures[self._engine.table.numbers(openers)].T
        return [openers[index] for index in np.lexsort((doubt, -buckets)).tolist()]

    def warm_up(self) -> None:  # noqa: B027
        """Load or compile the kernels, and make room for a long run, before any thread starts."""

    @abstractmethod
    def verdict(self, opener: str, bar: Cost | None) -> Verdict:
        """Return a verdict that answers the bar."""

    def ceilings(self) -> list[Cost]:
        """Return bars to try first, as they are quick to judge and enough openers often pass."""
        return []

    def score(self, verdict: Verdict) -> float | None:
        """Return the measure of a valued opener, in a ranking by one."""
        return None

    def _buckets(self, opener: str) -> list[Position]:
        return list(self._engine.children(self._start, self._engine.table.number[opener]).values())


class _Abandoned(Exception):
    """Ends a search outright, where Stopped would have it settle for less."""


class ExactJudge(Judge):
    """The cost is the pricer's; then for "average" the worst case; then the place."""

    def __init__(self, question: Question, engine: Engine) -> None:
        super().__init__(question, engine)
        self._order = question.problem.order
        # The engine copies the candidates on every call, and an array a hundred times faster.
        self._start = Position((), cast(list[int], np.array(self._start.candidates, np.uint16)))

    def warm_up(self) -> None:
        if self._start.size >= _LONG_RUN_ANSWERS:
            self._engine.enlarge_memo()

    def ceilings(self) -> list[Cost]:
        # Counting an opener's lost games takes far longer than finding that it loses one.
        counts_losses = self._order.lowers_worst_case and self._order.cap is None
        return [_LOSES_NONE] if counts_losses else []

    def verdict(self, opener: str, bar: Cost | None) -> Verdict:
        guess, refuted = self._engine.table.number[opener], Verdict(opener, worse_than=bar)
        if bar == _LOSES_NONE:
            if self._engine.price(self._start, guess, self._order.stages(0)[0], (), 1):
                return refuted
            bar = None
        rival = bar and bar[: -len(self._tie_break(opener, 0))]
        price = pricing.price(self._engine, self._order, self._start, guess, rival)
        if price is None:
            return refuted
        # Some game takes at least the mean, which settles most ties on small lists with no tree.
        if bar and price + self._tie_break(opener, math.ceil(price[-1] / self._start.size)) > bar:
            return refuted
        summary = self._optimal_summary(opener)
        if self._order.price(0, summary.distribution) != price:
            raise AssertionError(f"{opener} was priced at {price}, but its tree has {summary}")
        return Verdict(opener, price + self._tie_break(opener, summary.worst), summary=summary)

    def _tie_break(self, opener: str, worst: int) -> Cost:
        place = self._place[opener]
        return (worst, place) if self._order.lowers_worst_case else (place,)

    def _optimal_summary(self, opener: str) -> Summary:
        """Grow and replay the tree now, while the memo still holds what pricing it found."""

        def watch(_: object) -> None:
            try:
                self._engine.flag.check()
            except Stopped:
                raise _Abandoned from None

        problem = self._question.problem.playing(opener)
        try:
            return build_tree(
                problem, Budget(threads=1, listener=watch), self._engine.apart()
            ).summary
        except _Abandoned:
            raise Stopped from None


class GreedyJudge(Judge):
    """The cost is the greedy tree's lost games, total and worst case, and then the place."""

    def verdict(self, opener: str, bar: Cost | None) -> Verdict:
        self._engine.flag.check()  # A floor cannot be stopped, and most openers need no more.
        if bar and bar[0] == 0 and self._least_total(opener) > bar[1]:
            return Verdict(opener, worse_than=bar)
        try:
            problem = self._question.problem.playing(opener)
            summary = build_tree(problem, Budget(), self._engine).summary
        except NoTreeError:
            return Verdict(opener)
        cost = summary.lost, summary.total, summary.worst, self._place[opener]
        return Verdict(opener, cost, summary=summary)

    def _least_total(self, opener: str) -> int:
        """Return a floor on the total of any tree, and so of the greedy one."""
        floor = self._engine.floor
        buckets = self._buckets(opener)
        return self._start.size + sum(floor(b) if b.size > 2 else 2 * b.size - 1 for b in buckets)


class OneStepJudge(Judge):
    """The cost is a measure of the opener's own buckets, and then the place."""

    gains_from_threads = False  # They would only queue for the interpreter.

    def verdict(self, opener: str, bar: Cost | None) -> Verdict:
        self._engine.flag.check()
        doubt, squares, buckets, largest = self.measures(opener)
        costs = {"patterns": -buckets, "expected": squares, "minimax": largest}
        cost = costs.get(self._question.by or "", _ticks(doubt, self._start.size))
        return Verdict(opener, (int(cost), self._place[opener]))

    def score(self, verdict: Verdict) -> float:
        doubt, squares, buckets, largest = self.measures(verdict.opener)
        size = self._start.size
        scores = {"patterns": int(buckets), "expected": squares / size, "minimax": int(largest)}
        return scores.get(self._question.by or "", bits(doubt, size))


class TwoStepJudge(Judge):
    """The cost is the doubt left by the best second guess in each bucket, and then the place."""

    def warm_up(self) -> None:
        self._engine.least_doubt(Position((), [0]))

    def verdict(self, opener: str, bar: Cost | None) -> Verdict:
        self._engine.flag.check()
        doubt = 0.0
        # No bucket takes doubt away, so the sum so far is a floor. The largest raise it most.
        for bucket in sorted(self._buckets(opener), key=lambda bucket: -bucket.size):
            if bucket.size > 2:
                doubt += self._engine.least_doubt(bucket)
            if bar and _ticks(doubt, self._start.size) > bar[0]:
                return Verdict(opener, worse_than=bar)
        return Verdict(opener, (_ticks(doubt, self._start.size), self._place[opener]))

    def score(self, verdict: Verdict) -> float:
        assert verdict.cost is not None
        return bits(verdict.cost[0] * TIE * self._start.size, self._start.size)


def judge_of(question: Question, engine: Engine) -> Judge:
    if question.objective is None:
        return (TwoStepJudge if question.by == "entropy2" else OneStepJudge)(question, engine)
    return (ExactJudge if question.is_exact else GreedyJudge)(question, engine)


def bits(doubt: float, answers: int) -> float:
    """Return the information gained, given the doubt that is left."""
    return max(0.0, math.log2(answers) - doubt / answers)


def _ticks(doubt: float, answers: int) -> int:
    """Return the bits missing on average, in units so small that equal ones count as a tie."""
    return round(doubt / answers / TIE)
