"""Scores of the buckets that an opening's patterns make together: entropy and patterns."""

from abc import abstractmethod
from functools import cache

import numpy as np
from numpy.typing import NDArray

from treebuilder.features.openings.compute.question import Limits
from treebuilder.features.openings.compute.scores import Grid, TargetScore
from treebuilder.features.openings.compute.spelling import (
    Chosen,
    Flags,
    Numbers,
    Spelling,
    heaviest,
    renumbered,
)
from treebuilder.running import StopFlag
from treebuilder.search.engine.openings import (
    RARE,
    Buckets,
    Codes,
    Colouring,
    Doubts,
    Split,
    weigh_common_patterns,
)

# A logarithm is out by at most half a part for each of 16 prime factors. A bound has four of them.
_ROUNDING = 64
_SPARSE = 2**18  # Labels beyond this are numbered afresh before they are counted.


class _BucketScore(TargetScore):
    """The ceiling, less a cost for each bucket of more than one target."""

    def __init__(self, spelling: Spelling, limits: Limits, flag: StopFlag) -> None:
        words = np.arange(len(spelling.words))
        super().__init__(len(words), len(spelling.targets), limits, flag)
        self._spelling, self._weights = spelling, spelling.weights
        self._colouring = colouring = Colouring(spelling.letters, spelling.targets)
        is_small = len(words) * colouring.bytes_a_word <= limits.table_bytes
        self._table = colouring.patterns(words) if is_small else None

    def value(self, chosen: Chosen) -> int:
        return self._worth(self._spelling.bucket_labels(chosen))

    def each(self, chosen: Chosen, words: Numbers, floor: int = 0) -> Numbers:
        return self._split(self._spelling.bucket_labels(chosen), words, floor)

    @abstractmethod
    def _worth(self, labels: Numbers) -> int:
        """Value the buckets that these labels make."""

    @abstractmethod
    def _costs(self, split: Split) -> Numbers:
        """Return the cost of the buckets that each word leaves."""

    def _refined(self, labels: Numbers, word: int) -> Numbers:
        return renumbered(labels << 16 | self._patterns(word))

    def _patterns(self, word: int) -> Codes:
        table, (row,) = self._rows(np.array([word]))
        return table[row, : len(self._weights)]

    def _rows(self, words: Numbers) -> tuple[Codes, Numbers]:
        """Return a table of patterns, and these words' rows in it."""
        if self._table is None:
            return self._colouring.patterns(words), np.arange(len(words))
        return self._table, words

    def _split(self, labels: Numbers, words: Numbers, floor: int) -> Numbers:
        buckets, codes, most = grouped(labels), self._colouring.codes, self.ceiling - floor
        costs = np.empty(len(words), np.int64)
        for part in self._parts(slice(0, len(words))):
            costs[part] = self._costs(Split(buckets, *self._rows(words[part]), codes, most))
        return self.ceiling - costs


class Entropy(_BucketScore):
    """The bits that the patterns give together.

    They are within 1e-7 at the largest weights, and 1e-9 while those sum to under two million.
    """

    def __init__(self, spelling: Spelling, limits: Limits, flag: StopFlag) -> None:
        super().__init__(spelling, limits, flag)
        self._doubts, whole = Doubts(self._weights), self._weights.sum(keepdims=True)
        self._at_first = self._doubts.total(whole)
        self.ceiling = self._at_first - self._doubts.total(self._weights)
        self.unit, self.slack = self._doubts.bit * whole.item(), _ROUNDING * whole.item()

    def pairs(self, chosen: Chosen, words: Numbers) -> Grid:
        """Two words both tell which of their common letters are present: that counts only once."""
        spelling = self._spelling
        labels = spelling.bucket_labels(chosen)
        values, has = self.each(chosen, words), spelling.has[:, words]
        present = spelling.has[:, spelling.targets]

        @cache
        def knowing(letters: tuple[int, ...]) -> int:
            self._flag.check()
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
                    refined = self._refined(labels, word)
                    found[row, hopeful] = self._split(refined, words[columns][hopeful], floor)
            return found

        return grid

    def _worth(self, labels: Numbers) -> int:
        if labels.max() > _SPARSE:
            labels = renumbered(labels)
        return self._at_first - self._doubts.total(np.bincount(labels, self._weights))

    def _costs(self, split: Split) -> Numbers:
        return self._doubts.left_by(split)


class Patterns(_BucketScore):
    """The games that the next guess can win: the heaviest target of each bucket."""

    diminishing = False  # Two words can make more buckets than the sum of their own.

    def __init__(self, spelling: Spelling, limits: Limits, flag: StopFlag) -> None:
        super().__init__(spelling, limits, flag)
        self.ceiling = int(self._weights.sum())
        self._steps = np.minimum(np.arange(len(self._weights)), 1)  # Only the first is free.

    def pairs(self, chosen: Chosen, words: Numbers) -> Grid:
        """A word's commonest patterns are quick to count: suppose that the rest never collide."""
        labels = self._spelling.bucket_labels(chosen)
        ranked = None if self._table is None else self._ranks(words)

        def grid(rows: slice, columns: slice, wanted: Flags, floor: int) -> Numbers:
            found = np.full(wanted.shape, -1)
            for row, word in enumerate(words[rows]):
                self._flag.check()
                refined, hopeful = self._refined(labels, word), wanted[row]
                if ranked is not None:
                    ranks, rare = ranked
                    buckets = grouped(refined, 1)
                    common = weigh_common_patterns(ranks, columns, buckets, self._weights)
                    hopeful = hopeful & (rare[columns] + common >= floor)
                found[row, hopeful] = self._split(refined, words[columns][hopeful], floor)
            return found

        return grid

    def _ranks(self, words: Numbers) -> tuple[NDArray[np.uint8], Numbers]:
        """Rank each word's patterns from the commonest, as [target, word], and weigh the rare."""
        ranks = np.empty((len(self._weights), len(words)), np.uint8)
        rare = np.empty(len(words), np.int64)
        for column, word in enumerate(words):
            self._flag.check()
            patterns = self._patterns(word)
            weights = np.bincount(patterns, self._weights)
            commonest = np.argsort(-weights)[:RARE]
            rank = np.full(len(weights), RARE, np.uint8)
            rank[commonest] = np.arange(len(commonest))
            ranks[:, column] = rank.take(patterns)
            rare[column] = self.ceiling - weights[commonest].sum()
        return ranks, rare

    def _worth(self, labels: Numbers) -> int:
        return int(heaviest(labels, self._weights).sum())

    def _costs(self, split: Split) -> Numbers:
        return split.by_steps(self._weights, self._steps)


def grouped(labels: Numbers, smallest: int = 2) -> Buckets:
    """Gather the targets by label, with the largest buckets first: they soonest refute a word."""
    sizes = np.bincount(labels)
    ends = np.cumsum(-np.sort(-sizes[sizes >= smallest]))
    order = (labels - (sizes[labels] << 16)) << 16 | np.arange(len(labels))
    return Buckets(np.sort(order).astype(np.uint16), ends)
