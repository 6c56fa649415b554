"""The scores that play the games out: guesses and unaided. docs/openers.md argues the bounds.

They take too long to find for every opening. So the search goes by the score `patterns`, which
sets a floor on the total, and only the openings that it lets through are played.
"""

import math
from bisect import insort
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treebuilder.errors import UndecidedError
from treebuilder.features.openings.compute.buckets import grouped
from treebuilder.features.openings.compute.question import Limits, Question
from treebuilder.features.openings.compute.scorer import Scorer
from treebuilder.features.openings.compute.search import Leaders
from treebuilder.features.openings.compute.spelling import Chosen, Numbers, Spelling
from treebuilder.features.openings.result import Opening, Openings, Spread
from treebuilder.running import Budget, Runner, StopFlag, Stopped
from treebuilder.search import build_tree
from treebuilder.search.engine import Engine, Tuning
from treebuilder.search.engine.openings import Colouring
from treebuilder.search.engine.playing_on import Opened, PlayingOn
from treebuilder.search.problem import Problem

_DECIMALS = 9  # Of a game. Chances that agree so far are tied.
_LEAST_SECONDS = 1.0  # Whatever the time limit, so that there is something to list.
_LIMITS = Limits(starts=100, swapped=20)
_SAMPLE = 200  # Openings in a plot.
_BATCH = 128  # Last words in a call.


class Played(NamedTuple):
    """The weight of the games lost, and the total. They are compared in that order."""

    lost: float
    total: float


_ANYTHING = Played(math.inf, math.inf)


class Games:
    """Plays openings out, from any thread. Its methods raise Stopped while `flag` is set."""

    def __init__(self, question: Question, spelling: Spelling, budget: Budget) -> None:
        self._game, self._spelling = question.game, spelling
        self._engine = engine = Engine(question.game, budget)
        if engine.table.n_answers >= 200:  # With fewer, the first small memo is plenty.
            engine.enlarge_memo()
        self._is_unaided = question.score == "unaided"
        self._playing = PlayingOn(engine, self._is_unaided)
        order = np.argsort(np.take(engine.table.numbers(spelling.words), spelling.targets))
        self._colouring = Colouring(spelling.letters, spelling.targets[order])
        # A lone last word always follows the same lead.
        self.opened = lru_cache(1)(partial(_opened, self._playing, spelling, order))
        self.flag, self.weight = engine.flag, int(spelling.weights.sum())
        self._weights = np.zeros(len(spelling.words), np.int64)  # What each word wins.
        self._weights[spelling.targets] = spelling.weights
        self._tolerance = self._is_unaided * self.weight * 10**-_DECIMALS

    def in_order(self, words: Chosen) -> Chosen:
        """Put the likeliest answer first. The order changes nothing but when those words win."""
        return tuple(sorted(words, key=lambda word: -self._weights[word]))

    def play(self, words: Chosen, by_weight: bool = True) -> Played:
        """Play the words in the order given."""
        opened, last = self.opened(words[:-1], by_weight), np.array(words[-1:])
        figures = self.each(opened, words[:-1], (), last, np.array([0]), _ANYTHING, by_weight)
        return Played(*figures[0].tolist())

    def unweighted(self, words: Chosen) -> Played:
        """Return the same games with each answer counted once."""
        if self._is_unaided:
            return self.play(words, by_weight=False)
        game = replace(self._game, fixed=tuple(self._spelling.words[word] for word in words))
        summary = build_tree(Problem(game), Budget(threads=1), self._engine).summary
        return Played(summary.lost, summary.total)

    def each(
        self,
        opened: Opened,
        lead: Chosen,
        picked: Chosen,
        words: Numbers,
        values: Numbers,
        bar: Played,
        by_weight: bool = True,
    ) -> NDArray[np.float64]:
        """Play the lead, and then the picked words with each of `words`, `in_order`.

        Return a row of losses and total for each, which may be infinite if worse than the bar.

        values: their scores by `patterns`, which only a finite bar needs.
        """
        weights = self._weights if by_weight else np.minimum(self._weights, 1)
        size, limit = len(lead) + len(picked) + 1, self._game.rules.max_guesses
        openings = np.column_stack([np.tile(np.array(lead + picked, int), (len(words), 1)), words])
        wins = weights[openings]
        for turn in range(1, size):  # A word that is given twice wins once.
            wins[:, turn] *= (openings[:, :turn] != openings[:, turn, None]).all(axis=1)
        wins[:, len(lead) :] = -np.sort(-wins[:, len(lead) :])
        # What the opening itself adds to the figures of the games that follow it.
        lost = -wins[:, :limit].sum(axis=1) * (limit <= size)
        own = np.column_stack([lost, size * weights.sum() - wins @ np.arange(size, 0, -1)])
        last, bars = self._colouring.patterns(words), np.add(bar, self._tolerance) - own
        floors = 2 * self.weight - values
        return np.asarray(own + self._playing.each(opened, last, limit - size, bars, floors))

    def key(self, played: Played) -> tuple[float, ...]:
        """Return what openings are ordered by."""
        if not self._is_unaided:
            return played
        return tuple(round(figure / self.weight, _DECIMALS) for figure in played)

    def least_patterns(self, size: int, bar: Played) -> int:
        """Return the score by `patterns` that an opening needs, to be no worse than the bar.

        After its words, only the heaviest answer of each bucket can be won with one guess, and
        the others take two. But up to `size` answers are the words themselves, and come sooner.
        """
        if bar.lost:
            return 0
        heaviest = self._spelling.weights[:size].tolist()
        sooner = sum(weight * (size - turn) for turn, weight in enumerate(heaviest))
        return max(0, (size + 2) * self.weight - int(sooner + bar.total + self._tolerance))


def _opened(
    playing: PlayingOn, spelling: Spelling, order: Numbers, words: Chosen, by_weight: bool = True
) -> Opened:
    """Return the buckets that these words make, with the targets in the engine's order."""
    return playing.opened(grouped(spelling.bucket_labels(words)[order], 1), by_weight=by_weight)


class PlayedLeaders(Leaders):
    """The best sets by their games. They are offered with their scores by `patterns`.

    tried: how many of each offer to play at most, the likeliest first.
    played: is given the figures of every set that passes the bar, by the lead and its sorted words.
    """

    is_quick = False

    def __init__(
        self, size: int, games: Games, lead: Chosen, played: dict[Chosen, Played], tried: int | None
    ) -> None:
        super().__init__(size)
        self._games, self._lead, self._tried = games, lead, tried
        self._best: list[tuple[tuple[float, ...], Chosen]] = []  # The words are descending.
        self._bar, self._played = _ANYTHING, played

    @property
    def sets(self) -> list[Chosen]:
        with self._lock:
            return [words[::-1] for _, words in self._best]

    @property
    def last(self) -> Chosen | None:
        with self._lock:
            return self._best[-1][1] if len(self._best) == self._size else None

    def offer(self, values: Numbers, chosen: Chosen, *more: Numbers) -> None:
        if not more:
            chosen, more = chosen[:-1], (np.array(chosen[-1:]),)
        if len(more) > 1:
            for word in dict.fromkeys(more[0].tolist()):
                its = more[0] == word
                self.offer(values[its], (*chosen, word), *(column[its] for column in more[1:]))
            return
        waiting, opened = np.argsort(-values, kind="stable")[: self._tried], None
        count = 1  # The bar falls only between calls, so they are short while it does.
        while len(waiting := waiting[values[waiting] >= self.floor]):
            opened = opened or self._games.opened(self._lead + chosen)
            now, waiting = waiting[:count], waiting[count:]
            words = more[0][now]
            figures = self._games.each(opened, self._lead, chosen, words, values[now], self._bar)
            passed = np.flatnonzero(np.isfinite(figures[:, 0]))
            for row in passed:
                self._place((*chosen, int(words[row])), Played(*figures[row].tolist()))
            count = 1 if len(passed) else min(8 * count, _BATCH)

    def _place(self, words: Chosen, played: Played) -> None:
        words = tuple(sorted(words))
        with self._lock:
            if self._lead + words in self._played:
                return
            self._played[self._lead + words] = played
            insort(self._best, (self._games.key(played), words[::-1]))
            del self._best[self._size :]
            if len(self._best) == self._size:
                self._bar = self._played[self._lead + self._best[-1][1][::-1]]
                self.floor = self._games.least_patterns(len(self._lead) + len(words), self._bar)


class PlayedScorer(Scorer):
    """A scorer whose score by `patterns` only guides it to the openings worth playing out."""

    _changes = "the likeliest changes"

    def __init__(self, question: Question, budget: Budget, limits: Limits = _LIMITS) -> None:
        super().__init__(question, budget, limits)
        self._budget = Budget(max(budget.left, _LEAST_SECONDS), budget.threads, budget.report)
        self._played: dict[Chosen, Played] = {}

    def scored(self, given: Sequence[tuple[str, ...]], top: int | None) -> Openings:
        numbered = list(map(self._numbers, dict.fromkeys(given)))
        self._played = played = self._play_all(numbered, self._budget)
        if len(played) < len(numbered):
            raise UndecidedError("time ran out before every opening was played; raise the limit")
        numbered.sort(key=lambda words: self._games.key(played[words]))
        return self._result(numbered[:top], "given", "the openings given")

    def best(self, top: int) -> Openings:
        if self._is_weighted and self._question.score == "guesses":
            # Each row's unweighted figures take a tree.
            trees = top * len(self._ones) * Tuning.finishing_seconds
            self._budget.reserve = min(trees, self._budget.seconds - _LEAST_SECONDS)
        return super().best(top)

    def _new_flag(self) -> StopFlag:
        self._games = Games(self._question, self._spelling, self._budget)
        return self._games.flag

    def _leaders(self, size: int, is_exact: bool) -> Leaders:
        tried = None if is_exact else self._limits.played
        return PlayedLeaders(size, self._games, self._lead, self._played, tried)

    def _strongest_first(self, words: Chosen) -> Chosen:
        ordered = self._games.in_order(super()._strongest_first(words))
        self._played[self._lead + ordered] = self._played[self._lead + words]
        return ordered

    def _opening(self, chosen: Chosen) -> Opening:
        def with_games(opening: Opening, played: Played, weight: int) -> Opening:
            lost, total = played if self._question.score == "unaided" else map(int, played)
            return replace(opening, score=total / weight, lost=lost, total=total)

        opening, played, games = super()._opening(chosen), self._played[chosen], self._games
        if opening.weighted:
            opening = replace(opening, weighted=with_games(opening.weighted, played, games.weight))
            played = games.unweighted(chosen)
        return with_games(opening, played, len(self._ones))

    def _spread(self, pool: Numbers, size: int) -> Spread:
        """Play as much of a small sample as fits the time limit over again."""
        free, random = size - len(self._lead), np.random.default_rng(0)
        whole = math.comb(len(pool), free)
        sets = (
            combinations(pool.tolist(), free)
            if whole <= _SAMPLE
            else (random.choice(pool, free, replace=False).tolist() for _ in range(_SAMPLE))
        )
        openings = [self._lead + self._games.in_order(tuple(words)) for words in sets]
        played = self._play_all(openings, Budget(self._budget.seconds, self._budget.threads))
        means = [each.total / self._games.weight for each in played.values()]
        return Spread(self._question.lead, size, sorted(means), len(means) < whole)

    def _play_all(self, openings: list[Chosen], budget: Budget) -> dict[Chosen, Played]:
        """Play as many as there is time for."""
        played: dict[Chosen, Played] = {}
        with suppress(Stopped), Runner(budget, self._flag, self._report) as runner:
            runner.each(lambda words: played.update({words: self._games.play(words)}), openings)
            runner.raise_if_pressed()
        return played
