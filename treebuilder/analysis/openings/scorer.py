"""From a question about openings to its finished answer."""

from collections.abc import Sequence
from itertools import combinations
from math import comb

import numpy as np

from treebuilder.analysis.openings import scores
from treebuilder.analysis.openings.question import (
    BUCKET_SCORES,
    Limits,
    Question,
    SearchInterrupted,
)
from treebuilder.analysis.openings.search import Leaders, Search
from treebuilder.analysis.openings.spelling import Chosen, LetterRules, Numbers, Spelling
from treebuilder.results.opening import Opening, Openings, Spread, Status
from treebuilder.results.progress import Progress
from treebuilder.running import Budget, Runner, StopFlag, Stopped

_USUAL_LIMITS = Limits()
_DRAWS = 2000  # In a sample of openings: of all their words but the last.
_ENDINGS = 25  # Last words for each draw: they cost far less.


class Scorer:
    """One score on one pair of lists."""

    def __init__(self, question: Question, budget: Budget, limits: Limits = _USUAL_LIMITS) -> None:
        self._question, self._budget, self._limits = question, budget, limits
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
        question, lead, limits = self._question, self._lead, self._limits
        required = [self._spelling.alphabet.index(letter) for letter in question.require]
        rules = LetterRules(self._spelling, required, question.is_distinct)
        pool = rules.narrow(lead, self._pool, question.free)
        are_slow_triples = question.free == 3 and question.score in BUCKET_SCORES
        is_exact = not are_slow_triples or len(pool) <= limits.exact_triples
        leaders = Leaders(top if is_exact else max(top, limits.swapped))
        search = Search(self._score, rules, lead, leaders, limits, StopFlag())

        def found(status: Status, searched: str) -> Openings:
            sets = [lead + self._strongest_first(words) for words in leaders.sets[:top]]
            return self._result(sets, status, searched)

        try:
            with Runner(self._budget, search.flag, self._report) as runner:
                if is_exact:
                    search.prove(pool, question.free, runner)
                else:
                    search.swap(pool, runner)
                runner.raise_if_pressed()
        except Stopped:
            return found("cut", f"part of {question.scope}, until time ran out")
        except KeyboardInterrupt:
            so_far = found("cut", f"part of {question.scope}, until it was interrupted")
            raise SearchInterrupted(so_far) from None
        if is_exact:
            return found("proven", question.scope)
        method = (
            f"the {limits.starts:,} best by tiles, then every change of one word in the leading "
            f"{limits.swapped}, until no change helped"
        )
        return found("partial", f"part of {question.scope}: {method}")

    def spreads(self, result: Openings) -> list[Spread]:
        """Return, for each size in the result, the scores of the pool's openings of that size."""
        rules = LetterRules(self._spelling, distinct=self._question.is_distinct)
        pool = rules.narrow(self._lead, self._pool, 1)
        return [self._spread(pool, size) for size in sorted({len(row.words) for row in result})]

    def _spread(self, pool: Numbers, size: int) -> Spread:
        score, lead, others = self._score, self._lead, size - len(self._lead) - 1
        is_sample = comb(len(pool), others) > _DRAWS or (others > 0 and len(pool) > _DRAWS // 2)
        values = [np.zeros(0, np.int64)]
        if is_sample:
            random = np.random.default_rng(0)
            for _ in range(_DRAWS):
                words = random.choice(pool, min(len(pool), others + _ENDINGS), replace=False)
                values.append(score.each(lead + tuple(words[:others].tolist()), words[others:]))
        else:
            for picked in combinations(pool.tolist(), others):
                values.append(score.each(lead + picked, pool[pool > max(picked, default=-1)]))
        shown = np.concatenate(values) / score.unit
        return Spread(self._question.lead, size, shown.tolist(), is_sample)

    def _report(self) -> None:
        self._budget.report(Progress(stage="searching", seconds=self._budget.elapsed))

    def _numbers(self, words: Sequence[str]) -> Chosen:
        return tuple(self._spelling.numbers(words).tolist())

    def _strongest_first(self, words: Chosen) -> Chosen:
        return tuple(sorted(words, key=lambda word: -self._score.value((*self._lead, word))))

    def _result(self, sets: Sequence[Chosen], status: Status, searched: str) -> Openings:
        question = self._question
        return Openings(
            ranked=tuple(map(self._opening, sets)),
            score=question.score,
            weights=question.parameters,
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
            sequence=self._sequence(chosen) if self._question.score == "positional" else (),
        )

    def _sequence(self, chosen: Chosen) -> tuple[tuple[str, float], ...]:
        """Go on with the best word that repeats no letter, for as long as there is one."""
        rules, words, sequence = LetterRules(self._spelling, distinct=True), self._pool, []
        while len(words := rules.narrow(chosen, words, 1)):
            values = self._score.each((), words)
            chosen += (int(words[values.argmax()]),)
            sequence.append((self._spelling.words[chosen[-1]], values.max() / self._score.unit))
        return tuple((word, float(score)) for word, score in sequence)


def _score(question: Question, spelling: Spelling, budget: Budget) -> scores.Score:
    if question.score == "tiles":
        return scores.tiles(spelling, **question.parameters)
    if question.score == "positional":
        return scores.positional(spelling, **question.parameters)

    # Only these scores need the kernels.
    from treebuilder.analysis.openings import buckets, coverage
    from treebuilder.search.engine import load_kernels

    load_kernels(budget)
    if question.score in BUCKET_SCORES:
        return (buckets.Entropy if question.score == "entropy" else buckets.Patterns)(spelling)
    return coverage.Coverage(spelling, green=question.score == "green-coverage")
