"""A ranking from start to finish."""

import random
from bisect import bisect_right
from collections.abc import Sequence
from contextlib import closing, suppress
from typing import TYPE_CHECKING

from treebuilder.errors import NoTreeError, UndecidedError
from treebuilder.features.ranking.compute.question import Question
from treebuilder.features.ranking.compute.results_file import ResultsFile
from treebuilder.features.ranking.compute.valuers import (
    OpenerMeasures,
    make_room,
    score,
    valuer_for,
)
from treebuilder.features.ranking.result import RankedOpener, Ranking
from treebuilder.game.words import display
from treebuilder.running import Budget, Interrupted, Progress, Runner, Stopped
from treebuilder.search.best_guesses import BestGuesses, Verdict
from treebuilder.search.engine import Engine, Tuning, load_kernels

if TYPE_CHECKING:
    from treebuilder.features.ranking.compute.cluster import Cluster

# How many of the likeliest openers go first, for each place in the ranking.
_LIKELY_PER_PLACE = 50


class RankingSearch:
    """One ranking. Making it builds the table and loads the kernels; then `run` it once.

    top: None for all.
    cluster: does the work, in place of the budget's threads.
    """

    def __init__(
        self,
        question: Question,
        openers: Sequence[str],
        top: int | None,
        budget: Budget,
        *,
        results: ResultsFile | None = None,
        cluster: "Cluster | None" = None,
        tuning: Tuning | None = None,
    ) -> None:
        self._question, self._results, self._cluster = question, results, cluster
        self._time_limit, game, tuning = budget.seconds, question.problem.game, tuning or Tuning()
        whole = Budget(
            budget.left,
            budget.threads,
            budget.report_compiling,
        )
        load_kernels(whole)
        preparing = Budget(max(whole.left, tuning.unnoticed_seconds))
        try:
            self._engine = Engine(game, whole, tuning=tuning, table_seconds=preparing.seconds)
            self._measures = OpenerMeasures(self._engine, preparing)
        except Stopped:
            raise self._out_of_time() from None
        valuer = valuer_for(question, self._engine, self._measures)
        if cluster is None:
            make_room(question, self._engine)
        threads = budget.threads if valuer.gains_from_threads and cluster is None else 1
        top = top or len(openers)
        self._best = BestGuesses(
            valuer,
            self._in_working_order(openers, top),
            top,
            known=results.resume(valuer.places) if results else (),
            keep=results.add if results else lambda _: None,
        )
        self._stated = self._best.settled if results and results.stored else 0
        seconds = max(whole.left, min(budget.seconds, tuning.unnoticed_seconds))
        self._budget = Budget(seconds, threads, budget.report)

    def run(self) -> Ranking:
        """Return the ranking, or the best openers found within the time limit."""
        self._report_resuming()
        with closing(self._engine):
            try:
                with suppress(Stopped):
                    self._best.run(self._settle_all)
            except KeyboardInterrupt:
                raise Interrupted(self._ranking()) from None
            ranking = self._ranking()
        if not ranking.openers:
            raise self._nothing_found(ranking)
        return ranking

    def _in_working_order(self, openers: Sequence[str], top: int) -> list[str]:
        """The likeliest set a low bar. The rest are shuffled, to keep the pace even."""
        ordered, likely = self._measures.likeliest_first(list(openers)), top * _LIKELY_PER_PLACE
        rest = ordered[likely:]
        random.Random(0).shuffle(rest)
        return ordered[:likely] + rest

    def _settle_all(self, openers: list[str]) -> None:
        pace, cluster, flag = Pace(), self._cluster, self._engine.flag
        with Runner(self._budget, flag, lambda: self._report(pace)) as runner:
            if cluster:
                runner.run(lambda: cluster.settle(self._best, openers, flag))
            else:
                runner.each(self._best.settle, openers)
        runner.raise_if_pressed()

    def _report_resuming(self) -> None:
        results, best = self._results, self._best
        if results and (results.stored or results.damaged):
            done, openers, damaged = best.settled, len(best.guesses), results.damaged
            self._budget.report(
                Progress(stage="resuming", done=done, todo=openers, damaged=damaged)
            )

    def _report(self, pace: "Pace") -> None:
        best, seconds = self._best, self._budget.elapsed
        self._budget.report(
            Progress(
                stage="waiting" if self._cluster and self._cluster.is_empty else "ranking",
                seconds=seconds,
                done=len(best.guesses) - best.left,
                todo=len(best.guesses),
                seconds_left=pace.seconds_left(seconds, best.left),
                leader=best.leaders[0].guess if best.leaders else None,
            )
        )

    def _ranking(self) -> Ranking:
        question, best = self._question, self._best
        failed = self._cluster.unfinished if self._cluster else []
        return Ranking(
            question.problem,
            tuple(map(self._ranked, best.leaders)),
            by=question.by,
            entered=len(best.guesses),
            settled=best.settled,
            unfinished=tuple(sorted(filter(best.needs_verdict, failed))),
            stated=self._stated,
        )

    def _ranked(self, verdict: Verdict) -> RankedOpener:
        by_weight = self._measures.by_weight(verdict.guess)
        is_weighted = self._question.problem.game.lists.weights is not None
        measures = self._measures.counted(verdict.guess) if is_weighted else by_weight
        return RankedOpener(
            opener=verdict.guess,
            summary=verdict.summary,
            score=score(self._question, verdict, by_weight),
            **measures._asdict(),
            weighted=by_weight if is_weighted else None,
        )

    def _nothing_found(self, ranking: Ranking) -> Exception:
        if ranking.unfinished:
            return UndecidedError(
                "undecided: no opener has a place, and the workers kept dying on "
                f"{display(ranking.unfinished[0])}"
            )
        if not ranking.complete:
            return self._out_of_time()
        tree = "a tree" if ranking.exact else f"a greedy {ranking.objective} tree"
        limit = self._question.problem.game.rules.max_guesses
        return NoTreeError(f"none of the openers has {tree} that wins every game in {limit}")

    def _out_of_time(self) -> Exception:
        return UndecidedError(
            f"undecided after {self._time_limit:g} s: no opener has a place yet; "
            "raise the time limit"
        )


class Pace:
    """How fast some work is getting done."""

    def __init__(self) -> None:
        self._history: list[tuple[float, int]] = []  # Seconds, and how much was then left.

    def seconds_left(self, now: float, left: int) -> float | None:
        """Estimate from the last third of the time, as the first openers are much the slowest."""
        history = self._history
        history.append((now, left))
        since = now - (now - history[0][0]) / 3
        then, left_then = history[max(0, bisect_right(history, since, key=lambda at: at[0]) - 1)]
        if left_then == left:
            then, left_then = history[0]
        return left * (now - then) / (left_then - left) if left_then > left else None
