"""A ranking from start to finish."""

import random
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from treebuilder.analysis.ranking.agenda import Agenda
from treebuilder.analysis.ranking.judges import bits, judge_of
from treebuilder.analysis.ranking.panel import Panel, Threads
from treebuilder.analysis.ranking.question import Question
from treebuilder.analysis.ranking.results import Results
from treebuilder.analysis.ranking.standings import Standings
from treebuilder.analysis.ranking.verdict import Verdict
from treebuilder.errors import NoTreeError, UndecidedError
from treebuilder.results.ranking import RankedOpener, Ranking, RankingInterrupted, RankingProgress
from treebuilder.running import Budget, Stopped
from treebuilder.search.engine import Engine

RankingListener = Callable[[RankingProgress], None]

# How many of the likeliest openers go first, for each place in the ranking.
_LIKELY_PER_PLACE = 50


class RankingSearch:
    """One ranking. Making it builds the table and loads the kernels; then `run` it once.

    top: None for all.
    panel: by default, `jobs` threads.
    """

    def __init__(
        self,
        question: Question,
        openers: Sequence[str],
        top: int | None,
        *,
        results: Results | None = None,
        panel: Panel | None = None,
        budget: Budget,
    ) -> None:
        self._question, self._time_limit, self._listener = question, budget.seconds, budget.report
        compiling = Budget(listener=lambda _: budget.report(RankingProgress(stage="compiling")))
        self._engine = Engine(question.game, compiling)
        self._judge = judge_of(question, self._engine)
        self._judge.measures(openers[0])
        if panel is None:
            self._judge.warm_up()
        self._panel = panel or Threads(self._engine, self._judge, budget.threads)
        self._openers, self._top = list(openers), top or len(openers)
        self._results = results

    def run(self) -> Ranking:
        """Return the ranking, or the best openers found within the time limit."""
        self._started = time.monotonic()
        self._standings = self._resume()
        try:
            with suppress(Stopped):
                self._judge_all()
        except KeyboardInterrupt:
            raise RankingInterrupted(self._ranking()) from None
        ranking = self._ranking()
        if not ranking.openers:
            raise self._nothing_found(ranking)
        return ranking

    def _resume(self) -> Standings:
        results, entered = self._results, set(self._openers)
        if results is None:
            return Standings(self._top, (), lambda _: None)
        known = [verdict for verdict in results.verdicts if verdict.opener in entered]
        standings = Standings(self._top, known, results.add)
        if results.verdicts or results.damaged:
            done, damaged = self._settled(standings), results.damaged
            self._listener(
                RankingProgress(stage="resuming", done=done, openers=len(entered), damaged=damaged)
            )
        return standings

    def _judge_all(self) -> None:
        openers = self._in_working_order()
        ceilings = self._judge.ceilings() if self._top < len(openers) else []
        for ceiling in *ceilings, None:
            agenda = Agenda(openers, self._standings, ceiling)
            if agenda.left:
                seconds = self._time_limit - (time.monotonic() - self._started)
                self._panel.hear(agenda, seconds, partial(self._report, agenda))

    def _in_working_order(self) -> list[str]:
        """The likeliest set a low bar. The rest are shuffled, to keep the pace even."""
        openers, likely = self._judge.likeliest_first(self._openers), self._top * _LIKELY_PER_PLACE
        rest = openers[likely:]
        random.Random(0).shuffle(rest)
        return openers[:likely] + rest

    def _report(self, agenda: Agenda) -> None:
        seconds, leaders = time.monotonic() - self._started, self._standings.leaders
        self._listener(
            RankingProgress(
                stage="waiting" if self._panel.is_waiting else "ranking",
                seconds=seconds,
                done=len(self._openers) - agenda.left,
                openers=len(self._openers),
                seconds_left=agenda.seconds_left(seconds),
                leader=leaders[0].opener if leaders else None,
            )
        )

    def _settled(self, standings: Standings) -> int:
        bar = standings.bar()
        return sum(standings.is_settled(opener, bar) for opener in self._openers)

    def _ranking(self) -> Ranking:
        question, settled = self._question, self._settled(self._standings)
        return Ranking(
            question.game,
            tuple(map(self._ranked, self._standings.leaders)),
            objective=question.objective,
            by=question.by,
            endgame=question.problem.endgame,
            entered=len(self._openers),
            settled=settled,
            exact=question.is_exact,
        )

    def _ranked(self, verdict: Verdict) -> RankedOpener:
        measures, answers = self._judge.measures(verdict.opener), self._engine.table.n_answers
        return RankedOpener(
            opener=verdict.opener,
            summary=verdict.summary,
            score=self._judge.score(verdict),
            entropy=bits(measures.doubt, answers),
            expected=measures.squares / answers,
            patterns=int(measures.buckets),
            largest=int(measures.largest),
        )

    def _nothing_found(self, ranking: Ranking) -> Exception:
        if not ranking.complete:
            return UndecidedError(
                f"undecided after {self._time_limit:g} s: no opener has a place yet; "
                "raise the time limit"
            )
        tree = "a tree" if self._question.is_exact else f"a greedy {ranking.objective} tree"
        limit = self._question.game.rules.max_guesses
        return NoTreeError(f"none of the openers has {tree} that wins every game in {limit}")
