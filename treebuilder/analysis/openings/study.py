"""From a question about openings to its finished answer."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from treebuilder.analysis.openings import swaps, weighted
from treebuilder.analysis.openings.board import Board
from treebuilder.analysis.openings.demands import Demands
from treebuilder.analysis.openings.question import JOINT, Question, SearchInterrupted
from treebuilder.analysis.openings.score import Score
from treebuilder.analysis.openings.search import Search
from treebuilder.analysis.openings.spelling import Chosen, Spelling
from treebuilder.analysis.openings.spread import spread
from treebuilder.analysis.openings.team import OutOfTime, Team
from treebuilder.results.opening import Opening, Openings, Spread, Status
from treebuilder.running import Budget


class Study:
    """One score on one pair of lists."""

    def __init__(self, question: Question, budget: Budget) -> None:
        self._question, self._budget = question, budget
        self._spelling = spelling = Spelling(question.lists.guesses, question.targets)
        self._score = _score(question, spelling, budget)
        self._lead = self._numbers(question.lead)
        self._pool = spelling.numbers(question.choices)

    def scored(self, given: Sequence[Sequence[str]], top: int) -> Openings:
        """Score these openings, and put the best first."""
        numbered = sorted(map(self._numbers, given), key=lambda words: -self._score.value(words))
        return self._result(numbered[:top], "given", "the openings given")

    def best(self, top: int) -> Openings:
        """Search for the best openings. Ctrl-C raises SearchInterrupted."""
        question, lead, free = self._question, self._lead, self._question.free
        required = [self._spelling.alphabet.index(letter) for letter in question.require]
        demands = Demands(self._spelling, required, question.is_distinct)
        pool = demands.narrow(lead, self._pool, free)
        team = Team(self._budget.threads, self._budget.seconds, self._budget.report)
        is_exact = question.score not in JOINT or free < 3 or len(pool) <= swaps.EXACT_UP_TO
        board = Board(top if is_exact else max(top, swaps.LEADERS))

        def found(status: Status, searched: str) -> Openings:
            sets = [lead + self._strongest_first(words) for _, words in board.entries[:top]]
            return self._result(sets, status, searched)

        try:
            if is_exact:
                Search(self._score, demands, lead, board, team).run(pool, free)
            else:
                swaps.improve(self._score, demands, lead, board, team, pool)
        except OutOfTime:
            return found("cut", f"part of {question.scope}, until time ran out")
        except KeyboardInterrupt:
            so_far = found("cut", f"part of {question.scope}, until it was interrupted")
            raise SearchInterrupted(so_far) from None
        if is_exact:
            return found("proven", question.scope)
        return found("partial", f"part of {question.scope}: {swaps.METHOD}")

    def spreads(self, result: Openings) -> list[Spread]:
        """Return, for each size in the result, the scores of the pool's openings of that size."""
        pool = self._pool
        if self._question.is_distinct:
            pool = Demands(self._spelling, disjoint=True).narrow(self._lead, pool, 1)
        lead = self._question.lead
        return [
            Spread(lead, size, *spread(self._score, self._lead, pool, size - len(lead)))
            for size in sorted({len(opening.words) for opening in result})
        ]

    def _numbers(self, words: Sequence[str]) -> Chosen:
        return tuple(self._spelling.numbers(words).tolist())

    def _strongest_first(self, words: Chosen) -> Chosen:
        return tuple(sorted(words, key=lambda word: -self._score.value((*self._lead, word))))

    def _result(self, sets: Sequence[Chosen], status: Status, searched: str) -> Openings:
        question = self._question
        openings = list(map(self._opening, sets))
        if question.score == "positional":
            openings = [
                replace(opening, sequence=self._sequence(chosen))
                for opening, chosen in zip(openings, sets, strict=True)
            ]
        return Openings(
            ranked=tuple(openings),
            score=question.score,
            weights=question.weights,
            words=question.lists,
            over=question.over,
            status=status,
            searched=searched,
        )

    def _opening(self, chosen: Chosen) -> Opening:
        spelling = self._spelling
        green, coloured = (
            spelling.holders(np.unique(features[list(chosen)]))
            for features in (spelling.places, spelling.copies)
        )
        sizes = spelling.bucket_sizes(chosen)
        shares = sizes / len(spelling.targets)
        return Opening(
            words=tuple(spelling.words[word] for word in chosen),
            score=self._score.value(chosen) / self._score.unit,
            greens=int(green.sum()),
            yellows=int(coloured.sum() - green.sum()),
            coverage=int(coloured.any(axis=0).sum()),
            green_coverage=int(green.any(axis=0).sum()),
            entropy=float(shares @ np.log2(1 / shares)),
            patterns=len(sizes),
            largest=int(sizes.max()),
        )

    def _sequence(self, chosen: Chosen) -> tuple[tuple[str, float], ...]:
        """Go on with the best word that repeats no letter, for as long as there is one."""
        demands, words, sequence = Demands(self._spelling, disjoint=True), self._pool, []
        while len(words := demands.narrow(chosen, words, 1)):
            values = self._score.each((), words)
            chosen += (int(words[values.argmax()]),)
            sequence.append((self._spelling.words[chosen[-1]], values.max() / self._score.unit))
        return tuple((word, float(score)) for word, score in sequence)


def _score(question: Question, spelling: Spelling, budget: Budget) -> Score:
    if question.score == "tiles":
        return weighted.tiles(spelling, **question.weights)
    if question.score == "positional":
        return weighted.positional(spelling, **question.weights)

    from treebuilder.analysis.openings import coverage, joint
    from treebuilder.search.engine.openings import load

    load(budget)
    if question.score in JOINT:
        return (joint.Entropy if question.score == "entropy" else joint.Patterns)(spelling)
    return coverage.Coverage(spelling, green=question.score == "green-coverage")
