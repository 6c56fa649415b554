"""The search for the best one, two or three words to add to a lead."""

import threading
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations
from operator import call
from typing import NamedTuple, Self

import numpy as np

from treebuilder.features.openings.compute.question import Limits
from treebuilder.features.openings.compute.scores import Grid, Score, tiles
from treebuilder.features.openings.compute.spelling import Chosen, LetterRules, Numbers
from treebuilder.running import Runner, StopFlag

_FEW = 10
_PARTS = 100
_SLOW_PARTS = 2000

_Step = Callable[[], None]


class Leaders:
    """The best `size` sets of words so far.

    Equals go by their least preferred words, so a set with an offensive one comes last.

    floor: what a set must be worth to have a chance.
    """

    is_quick = True  # Does an offer take no more than a moment?

    def __init__(self, size: int) -> None:
        self._size = size
        self._rows: Numbers | None = None  # The negated value, then the words, descending.
        self._lock = threading.Lock()
        self.floor = 0

    @property
    def sets(self) -> list[Chosen]:
        """Each set's words in ascending order, the best set first."""
        return [] if self._rows is None else list(map(tuple, self._rows[:, :0:-1].tolist()))

    @property
    def last(self) -> Chosen | None:
        """The words to beat, in descending order, once there are enough."""
        if self._rows is None or len(self._rows) < self._size:
            return None
        return tuple(self._rows[-1, 1:].tolist())

    def offer(self, values: Numbers, chosen: Chosen, *more: Numbers) -> None:
        """Consider the chosen words with the first of each of `more`, the second, and so on."""
        good = values >= self.floor
        if np.count_nonzero(good) > self._size:
            good = values >= np.partition(values, -self._size)[-self._size]
        if not good.any():
            return
        same = np.tile(np.array(chosen, np.int64), (int(good.sum()), 1))
        words = np.sort(np.column_stack([same, *(column[good] for column in more)]), axis=1)
        with self._lock:
            self._merge(np.column_stack([-values[good], words[:, ::-1]]))

    def _merge(self, rows: Numbers) -> None:
        if self._rows is not None:
            rows = np.vstack([self._rows, rows])
        rows = rows[np.lexsort(rows.T[::-1])]
        is_new = np.append(True, (rows[1:] != rows[:-1]).any(axis=1))
        self._rows = rows[is_new][: self._size]
        if len(self._rows) == self._size:
            self.floor = -int(self._rows[-1, 0])


class _Order(NamedTuple):
    """Words in the order that they are tried. A set is met once, under its first word.

    values: of the words that can come first, each with those already chosen; falling.
    gains: the most that this word, or any later one, can add to a set; falling.
    """

    words: Numbers
    values: Numbers
    gains: Numbers


@dataclass(frozen=True)
class Search:
    """Branch and bound: a set is worth no more than its first word and the others' gains.

    Whatever could tie with the last leader is tried, so the order of the steps does not matter.
    If the runner stops it, the leaders are the best that it had found.
    """

    score: Score
    rules: LetterRules
    lead: Chosen
    leaders: Leaders
    limits: Limits
    flag: StopFlag

    def prove(self, pool: Numbers, free: int, runner: Runner) -> None:
        """Find the best sets of `free` words from the pool, which is sorted."""
        self._begin(pool, free, runner)
        if free > 1:
            runner.each(call, (self._pairs if free == 2 else self._triples)((), pool))
            if self._is_perfect:
                runner.each(call, [partial(self._settle_ties, pool, free)])

    def swap(self, pool: Numbers, free: int, runner: Runner) -> None:
        """Find good sets among too many to try: start well, and change one word at a time."""
        self._begin(pool, free, runner)
        starts, at_once = self._by_tiles(self.limits.starts), _FEW * self.leaders.is_quick
        try:
            starts.prove(pool, free, runner)
        finally:
            for words in starts.leaders.sets[:at_once]:  # Even if time has run out.
                self._offer(words)
        runner.each(self._offer, starts.leaders.sets[at_once:])
        tried: set[Chosen] = set()
        while rests := [rest for rest in self._leaders_less_a_word() if rest not in tried]:
            runner.each(lambda rest: self._last_word(rest, pool[~np.isin(pool, rest)]), rests)
            tried.update(rests)

    def _begin(self, pool: Numbers, free: int, runner: Runner) -> None:
        """Find leaders greedily. If offers are quick, some are found even with no time."""
        rough = self if self.score.is_quick else self._by_tiles(_FEW)
        if self.leaders.is_quick:
            rough._greedily(pool, free)
            if rough is self:
                return
            for words in rough.leaders.sets:
                self._offer(words)
        if free > 1:
            runner.each(call, [partial(self._greedily, pool, free)])
        else:
            likeliest_first = pool[np.argsort(-rough.score.each(self.lead, pool))]
            parts = _PARTS if self.leaders.is_quick else _SLOW_PARTS
            shares = np.array_split(likeliest_first, max(1, min(parts, len(pool))))
            runner.each(partial(self._last_word, ()), shares)

    def _by_tiles(self, size: int) -> Self:
        """Return the same search under a score that is quick on any lists."""
        spelling = self.rules.spelling
        return replace(self, score=tiles(spelling, spelling.weights, 2, 1), leaders=Leaders(size))

    def _offer(self, words: Chosen) -> None:
        self.leaders.offer(np.array([self.score.value(self.lead + words)]), words)

    def _leaders_less_a_word(self) -> Iterable[Chosen]:
        sets = self.leaders.sets[: self.limits.swapped]
        return dict.fromkeys(rest for each in sets for rest in combinations(each, len(each) - 1))

    def _take(self, steps: Iterable[_Step]) -> None:
        """Take the steps in turn, on this thread."""
        for step in steps:
            self.flag.check()
            step()

    def _greedily(self, pool: Numbers, free: int) -> None:
        """Take the best word again and again. That is quick, and for one word it is exact."""
        picked: Chosen = ()
        for left in range(free, 1, -1):
            picked += tuple(self._order(self.lead + picked, pool, left).words[:1].tolist())
            pool = np.setdiff1d(pool, np.array(picked, np.int64))
        if len(picked) == free - 1:
            self._last_word(picked, pool)

    def _last_word(self, picked: Chosen, words: Numbers) -> None:
        """Offer the picked words with each one of `words`."""
        chosen = self.lead + picked
        words = self.rules.narrow(chosen, words, 1)
        self.leaders.offer(self.score.each(chosen, words, self.leaders.floor), picked, words)

    def _pairs(self, picked: Chosen, words: Numbers, *, for_ties: bool = False) -> Iterator[_Step]:
        chosen = self.lead + picked
        words, values, gains = self._order(chosen, words, 2)
        if not len(values) or (end := _reaching(gains, self.leaders.floor - values[0])) < 2:
            return
        grid = self.score.pairs(chosen, words[:end])
        best_pairs = values + gains[1 : len(values) + 1]
        first = 0
        while for_ties or not self._is_perfect:
            floor = self.leaders.floor  # Read once: other threads raise it.
            if first >= (last := _reaching(best_pairs, floor)):
                return
            columns = slice(first + 1, _reaching(gains, floor - values[first]))
            more_rows = self.limits.pairs_a_step // len(words[columns])
            rows = slice(first, min(last, first + 1 + more_rows))
            yield partial(self._offer_pairs, picked, words, grid, rows, columns)
            first = rows.stop

    def _triples(self, picked: Chosen, words: Numbers) -> Iterator[_Step]:
        words, values, gains = self._order(self.lead + picked, words, 3)
        for first, value in enumerate(values):
            end = _reaching(gains, self.leaders.floor - value - gains[first + 1])
            if end < first + 3 or self._is_perfect:
                return
            pairs = self._pairs((*picked, int(words[first])), words[first + 1 : end])
            yield partial(self._take, pairs)

    def _order(self, chosen: Chosen, words: Numbers, left: int) -> _Order:
        """Put the best first. If a rare letter is required, only its words can come first."""
        score = self.score
        words = self.rules.narrow(chosen, words, left)
        values = score.each(chosen, words)
        can_lead = self.rules.unavoidable(chosen, words, self.limits.rare_share)
        order = np.argsort(-values, kind="stable")
        order = np.concatenate([order[can_lead[order]], order[~can_lead[order]]])
        words, values = words[order], values[order]
        if score.diminishing:
            gains = np.maximum.accumulate(values[::-1])[::-1] - score.value(chosen) + score.slack
        else:
            gains = np.full(len(words), score.ceiling)
        firsts = min(int(can_lead.sum()), max(0, len(words) - left + 1))
        return _Order(words, values[:firsts], gains)

    @property
    def _is_perfect(self) -> bool:
        """Are the leaders all openings that nothing can beat, but only tie with?"""
        return self.leaders.floor == self.score.ceiling and self.leaders.last is not None

    def _settle_ties(self, pool: Numbers, free: int) -> None:
        """Perfect openings can be countless: go by their last words, up to the last leader's."""
        words = self.rules.narrow(self.lead, pool, free)
        grid = self.score.pairs(self.lead, words) if free == 2 else None
        for last, word in enumerate(words.tolist()):
            if (word,) > (self.leaders.last or ()):
                return
            self.flag.check()
            if grid is None:
                self._take(self._pairs((word,), words[:last], for_ties=True))
            elif last:
                self._offer_pairs((), words, grid, slice(last, last + 1), slice(0, last))

    def _offer_pairs(
        self, picked: Chosen, words: Numbers, grid: Grid, rows: slice, columns: slice
    ) -> None:
        """Offer the first row's word with all the columns, the next with all but one, and so on."""
        wanted = self.rules.allow(self.lead + picked, words[rows], words[columns])
        wanted[:, : len(wanted)] &= ~np.tri(len(wanted), k=-1, dtype=bool)
        values = grid(rows, columns, wanted, self.leaders.floor)
        if len(cells := np.flatnonzero(wanted & (values >= self.leaders.floor))):
            row, column = np.divmod(cells, wanted.shape[1])
            self.leaders.offer(values.take(cells), picked, words[rows][row], words[columns][column])


def _reaching(falling: Numbers, floor: int) -> int:
    """Count the leading values that are no less than the floor."""
    return int(np.count_nonzero(falling >= floor))
