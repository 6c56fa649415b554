"""Scores of the buckets that an opening's patterns make together: entropy and patterns."""

from functools import cache
from math import log2
from typing import Any

import numpy as np
from numpy.typing import NDArray

from treebuilder.analysis.openings.scores import Grid, Score
from treebuilder.analysis.openings.spelling import Chosen, Flags, Numbers, Spelling
from treebuilder.game.lists import WordLists
from treebuilder.search.engine import openings as kernels
from treebuilder.search.engine.table import PatternTable

_BIT = 2**36  # Logarithms are counted in these parts.
_ROUNDING = 1e-8  # Bits that a bound allows for them: far more than they can be out.


class _BucketScore(Score):
    """The ceiling, less a cost for each bucket that depends only on its size."""

    def __init__(self, spelling: Spelling, costs: Numbers, ceiling: int) -> None:
        self.ceiling = ceiling
        self._spelling, self._costs, self._steps = spelling, costs, np.diff(costs)
        targets = [spelling.words[target] for target in spelling.targets]
        table = PatternTable(WordLists(targets, spelling.words))
        self._patterns = table.patterns.T[table.numbers(spelling.words)]  # [word, target]

    def value(self, chosen: Chosen) -> int:
        return self._worth(self._labels(chosen))

    def each(self, chosen: Chosen, words: Numbers, floor: int = 0) -> Numbers:
        return self._split(_buckets(self._labels(chosen)), words, floor)

    def _worth(self, labels: Numbers) -> int:
        return self.ceiling - int(self._costs[np.bincount(labels)].sum())

    def _labels(self, chosen: Chosen) -> Numbers:
        """Number each target's bucket."""
        labels = np.zeros(len(self._spelling.targets), np.int64)
        for word in chosen:
            labels = _refined(labels, self._patterns[word])
        return labels

    def _split(self, buckets: kernels.Buckets, words: Numbers, floor: int) -> Numbers:
        length, most = self._spelling.length, self.ceiling - floor
        costs = kernels.split_costs(self._patterns, length, words, buckets, self._steps, most)
        return self.ceiling - costs


class Entropy(_BucketScore):
    """The bits that the patterns give together."""

    def __init__(self, spelling: Spelling) -> None:
        targets = len(spelling.targets)
        costs = np.arange(targets + 1) * _logarithms(targets)
        super().__init__(spelling, costs, int(costs[-1]))
        self.unit = _BIT * targets
        self.slack = round(_ROUNDING * self.unit)

    def pairs(self, chosen: Chosen, words: Numbers) -> Grid:
        """Two words both tell which of their common letters are present: that counts only once."""
        spelling, labels = self._spelling, self._labels(chosen)
        values, has = self.each(chosen, words), spelling.has[:, words]
        present = spelling.has[:, spelling.targets]

        @cache
        def knowing(letters: tuple[int, ...]) -> int:
            known = labels
            for letter in letters:
                known = 2 * known + present[letter]
            return self._worth(known)

        def twice(word: int, columns: slice) -> Numbers:
            letters = sorted(set(spelling.letters[word].tolist()))
            common = sum(has[letter, columns] << bit for bit, letter in enumerate(letters))
            worth = np.zeros(2 ** len(letters), np.int64)
            for subset in np.flatnonzero(np.bincount(common)).tolist():
                worth[subset] = knowing(tuple(c for i, c in enumerate(letters) if subset >> i & 1))
            return worth.take(common)

        def grid(rows: slice, columns: slice, wanted: Flags, floor: int) -> Numbers:
            found = np.full(wanted.shape, -1)
            for row, (word, value) in enumerate(zip(words[rows], values[rows], strict=True)):
                bounds = value + values[columns] - twice(word, columns) + self.slack
                hopeful = np.flatnonzero(wanted[row] & (bounds >= floor))
                if len(hopeful):
                    buckets = _buckets(_refined(labels, self._patterns[word]))
                    found[row, hopeful] = self._split(buckets, words[columns][hopeful], floor)
            return found

        return grid


class Patterns(_BucketScore):
    """The number of buckets. Each target but the first of its bucket costs one."""

    diminishing = False  # Two words can make more buckets than the sum of their own.

    def __init__(self, spelling: Spelling) -> None:
        targets = len(spelling.targets)
        super().__init__(spelling, np.maximum(np.arange(targets + 1) - 1, 0), targets)

    def pairs(self, chosen: Chosen, words: Numbers) -> Grid:
        """A word's commonest patterns are quick to count: suppose that the rest never collide."""
        labels, ranks = self._labels(chosen), self._ranks(words)
        rare = (ranks == kernels.RARE).sum(axis=0, dtype=np.int32)

        def grid(rows: slice, columns: slice, wanted: Flags, floor: int) -> Numbers:
            found = np.full(wanted.shape, -1)
            for row, word in enumerate(words[rows]):
                refined = _refined(labels, self._patterns[word])
                common = kernels.count_common_patterns(ranks, columns, _buckets(refined, 1))
                bounds = rare[columns] + common
                hopeful = np.flatnonzero(wanted[row] & (bounds >= floor))
                found[row, hopeful] = self._split(_buckets(refined), words[columns][hopeful], floor)
            return found

        return grid

    def _ranks(self, words: Numbers) -> NDArray[np.uint8]:
        """Rank each word's patterns from the commonest, as [target, word]."""
        ranks = np.empty((len(words), self.ceiling), np.uint8)
        for row, word in zip(ranks, words, strict=True):
            sizes = np.bincount(self._patterns[word])
            commonest = np.argsort(-sizes)[: kernels.RARE]
            rank = np.full(len(sizes), kernels.RARE, np.uint8)
            rank[commonest] = np.arange(len(commonest))
            rank.take(self._patterns[word], out=row)
        return np.ascontiguousarray(ranks.T)


def _refined(labels: Numbers, codes: NDArray[Any]) -> Numbers:
    return np.unique(labels << 16 | codes, return_inverse=True)[1]


def _buckets(labels: Numbers, smallest: int = 2) -> kernels.Buckets:
    sizes = np.bincount(labels)
    ends = np.cumsum(-np.sort(-sizes[sizes >= smallest]))
    members = np.argsort(labels - (sizes[labels] << 16)).astype(np.uint16)
    return kernels.Buckets(members, ends)


def _logarithms(largest: int) -> Numbers:
    """Return log2 of 0 to `largest` as sums over prime factors, so that equal entropies tie."""
    logarithms = np.zeros(largest + 1, np.int64)
    for number in range(2, largest + 1):
        if not logarithms[number]:
            power = number
            while power <= largest:
                logarithms[power::power] += round(log2(number) * _BIT)
                power *= number
    return logarithms
