"""From a question about openings to its finished answer."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import combinations
from math import comb

import numpy as np

from treebuilder.features.openings.compute import scores
from treebuilder.features.openings.compute.question import Limits, Question
from treebuilder.features.openings.compute.search import Leaders, Search
from treebuilder.features.openings.compute.spelling import (
    Chosen,
    LetterRules,
    Numbers,
    Spelling,
    Weights,
    heaviest,
)
from treebuilder.features.openings.result import Opening, Openings, Spread, Status
from treebuilder.game.vocabulary import by_preference
from treebuilder.running import Budget, Interrupted, Progress, Runner, StopFlag, Stopped

_FEATURE_SCORES: dict[str, Callable[..., scores.Score]] = {
    "tiles": scores.tiles,
    "positional": scores.positional,
}
_USUAL_LIMITS = Limits()
_DRAWS = 2000  # In a sample of openings: of all their words but the last.
_ENDINGS = 25  # Last words for each draw: they cost far less.


class Scorer:
    """One score on one pair of lists."""

    _changes = "every change"  # What a partial search tries.

    def __init__(self, question: Question, budget: Budget, limits: Limits = _USUAL_LIMITS) -> None:
        self._question, self._budget, self._limits = question, budget, limits
        self._spelling = spelling = Spelling(by_preference(question.lists), question.targets)
        self._flag, self._ones = self._new_flag(), np.ones_like(spelling.weights)
        self._score = self._by_features(spelling.weights) or self._by_targets()
        self._is_weighted = bool(spelling.weights.max() > 1)
        self._unweighted = self._by_features(self._ones) if self._is_weighted else self._score
        self._lead = self._numbers(question.lead)
        self._pool = np.sort(spelling.numbers(question.choices))

    def scored(self, given: Sequence[tuple[str, ...]], top: int | None) -> Openings:
        """Score these openings, and put the best first."""
        numbered = list(map(self._numbers, dict.fromkeys(given)))
        numbered.sort(key=self._score.value, reverse=True)
        return self._result(numbered[:top], "given", "the openings given")

    def best(self, top: int) -> Openings:
        """Search for the best openings. Ctrl-C raises Interrupted."""
        question, lead, limits = self._question, self._lead, self._limits
        required = [self._spelling.alphabet.index(letter) for letter in question.require]
        rules = LetterRules(self._spelling, required, question.is_distinct)
        pool = rules.narrow(lead, self._pool, question.free)
        is_exact = not question.is_slow or len(pool) <= limits.exact_triples
        leaders = self._leaders(top if is_exact else max(top, limits.swapped), is_exact)
        search = Search(self._score, rules, lead, leaders, limits, self._flag)

        def found(status: Status, searched: str) -> Openings:
            sets = [lead + self._strongest_first(words) for words in leaders.sets[:top]]
            return self._result(sets, status, searched)

        try:
            with Runner(self._budget, search.flag, self._report) as runner:
                if is_exact:
                    search.prove(pool, question.free, runner)
                else:
                    search.swap(pool, question.free, runner)
                runner.raise_if_pressed()
        except Stopped:
            return found("cut", f"part of {question.scope}, until time ran out")
        except KeyboardInterrupt:
            so_far = found("cut", f"part of {question.scope}, until it was interrupted")
            raise Interrupted(so_far) from None
        if is_exact:
            return found("proven", question.scope)
        method = (
            f"the {limits.starts:,} best by tiles, then {self._changes} of one word in the leading "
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

    def _new_flag(self) -> StopFlag:
        return StopFlag()

    def _leaders(self, size: int, is_exact: bool) -> Leaders:
        return Leaders(size)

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
            game=question.game,
            over=question.over,
            status=status,
            searched=searched,
        )

    def _opening(self, chosen: Chosen) -> Opening:
        labels = self._spelling.bucket_labels(chosen)
        plain = self._figures(chosen, labels, self._ones, self._unweighted)
        if not self._is_weighted:
            return plain
        weighted = self._figures(chosen, labels, self._spelling.weights, self._score)
        return replace(plain, weighted=weighted)

    def _figures(
        self, chosen: Chosen, labels: Numbers, weights: Weights, score: scores.Score | None
    ) -> Opening:
        """Describe an opening under these weights. Without a score, one of the figures is it."""
        spelling = self._spelling
        green, coloured = (
            spelling.holders(np.unique(features[list(chosen)]))
            for features in (spelling.places, spelling.copies)
        )
        buckets = np.bincount(labels, weights)
        shares, greens = buckets / buckets.sum(), int(green.sum(axis=0) @ weights)
        figures = Opening(
            words=tuple(spelling.words[word] for word in chosen),
            score=0,
            greens=greens,
            yellows=int(coloured.sum(axis=0) @ weights) - greens,
            coverage=int(coloured.any(axis=0) @ weights),
            green_coverage=int(green.any(axis=0) @ weights),
            entropy=float((shares * np.log2(1 / shares)).sum()),
            patterns=int(heaviest(labels, weights).sum()),
            largest=int(buckets.max()),
        )
        if score is None:
            name = self._question.score.replace("-", "_")
            return replace(figures, score=getattr(figures, name, 0))
        later = self._sequence(chosen) if self._question.score == "positional" else []
        sequence = tuple((spelling.words[w], score.value((w,)) / score.unit) for w in later)
        return replace(figures, score=score.value(chosen) / score.unit, sequence=sequence)

    def _sequence(self, chosen: Chosen) -> list[int]:
        """Go on with the best word that repeats no letter, for as long as there is one."""
        rules, words = LetterRules(self._spelling, distinct=True), self._pool
        later: list[int] = []
        while len(words := rules.narrow((*chosen, *later), words, 1)):
            later.append(int(words[self._score.each((), words).argmax()]))
        return later

    def _by_features(self, weights: Weights) -> scores.Score | None:
        make = _FEATURE_SCORES.get(self._question.score)
        return make(self._spelling, weights, **self._question.parameters) if make else None

    def _by_targets(self) -> scores.Score:
        # Only these scores need the kernels.
        from treebuilder.features.openings.compute import buckets, coverage
        from treebuilder.search.engine import load_kernels

        load_kernels(self._budget)
        name, setting = self._question.score, (self._spelling, self._limits, self._flag)
        if name.endswith("coverage"):
            return coverage.Coverage(*setting, green=name == "green-coverage")
        return (buckets.Entropy if name == "entropy" else buckets.Patterns)(*setting)
