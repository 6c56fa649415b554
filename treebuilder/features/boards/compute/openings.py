"""Finding fixed words: first by the buckets that they make, and then by playing games out."""

from collections.abc import Sequence
from contextlib import suppress
from heapq import nlargest
from itertools import combinations, islice

import numpy as np

from treebuilder.errors import InputError
from treebuilder.features.boards.compute.player import Numbers, Player, least_few
from treebuilder.output.phrases import counted
from treebuilder.running import Budget, Progress, Runner, Stopped

Opening = tuple[int, ...]

_SWAPS, _AT_ONCE = 240, 24  # Sets of words to which every word is added, in all and in a round.
_KEPT = 12  # Of those additions.
_ROUNDS = (300, 200), (100, 600), (30, 2000), (10, 4000)
_SEARCH_SHARE = 0.3  # Of the time.


class OpeningSearch:
    """The search for the best `free` words to follow the lead."""

    def __init__(self, player: Player, lead: Sequence[str], free: int, budget: Budget) -> None:
        self._player, self._free, self._budget = player, free, budget
        self._lead = tuple(player.table.numbers(lead))
        self._pool = np.setdiff1d(player.engine.pool, self._lead)
        if len(self._pool) < free:
            raise InputError(f"the pool has too few words to choose {free} from")
        self._merits: dict[Opening, dict[Opening, float]] = {}  # By the words that were added to.

    def best(self, top: int) -> tuple[list[tuple[str, ...]], str]:
        """Return the best openings by a quick player, and say how far the search went."""
        player, within = self._player, self._budget.share(_SEARCH_SHARE)
        found: list[Opening] = [()]
        for size in range(self._free):  # Whatever the time limit, one opening is found.
            self._add_to(found[0])
            found = self._leaders(size + 1, _AT_ONCE)
            if size + 1 < self._free:
                self._add_to_each(found, within)
        # Then the leaders' words are changed one at a time.
        while len(self._merits) < _SWAPS and within.left:
            leaders = self._leaders(self._free, _ROUNDS[0][0])
            rests = (rest for each in leaders for rest in combinations(each, self._free - 1))
            untried = [rest for rest in dict.fromkeys(rests) if rest not in self._merits]
            if not untried:
                break
            self._add_to_each(untried[:_AT_ONCE], within)

        entered = self._leaders(self._free, max(top, _ROUNDS[0][0]))
        alone = self._merit(())
        openings = [[*self._lead, *sorted(each, key=lambda word: -alone[word])] for each in entered]
        standing = player.contest(
            player.start, np.array(openings), _ROUNDS, self._budget.share(0.5)
        )
        scored = len(self._pool) * sum(len(rest) == self._free - 1 for rest in self._merits)
        kind = ("single word", "pair", "triple")[self._free - 1]
        searched = (
            f"{counted(scored, kind)} from {counted(len(self._pool), 'word')} by their buckets, "
            f"then the best {len(entered):,} by a quick player's games; not proven"
        )
        best = islice(standing, top)
        return [tuple(player.table.words[word] for word in each.words) for each in best], searched

    def _leaders(self, size: int, count: int) -> list[Opening]:
        merits = {
            opening: merit
            for rest in sorted(self._merits)
            if len(rest) == size - 1
            for opening, merit in self._merits[rest].items()
        }
        return nlargest(count, merits, key=merits.__getitem__)

    def _add_to_each(self, openings: Sequence[Opening], within: Budget) -> None:
        def tick() -> None:
            self._budget.report(Progress(stage="searching", seconds=self._budget.elapsed))

        with Runner(within, self._player.engine.flag, tick) as runner, suppress(Stopped):
            runner.each(self._add_to, [each for each in openings if each not in self._merits])
        runner.raise_if_pressed()

    def _add_to(self, rest: Opening) -> None:
        if rest not in self._merits:
            pool = np.setdiff1d(self._pool, rest)
            merits = self._merit(rest)
            best = pool[least_few(-merits[pool], _KEPT if rest else _ROUNDS[0][0])].tolist()
            self._merits[rest] = {tuple(sorted((*rest, word))): merits[word] for word in best}

    def _merit(self, rest: Opening) -> Numbers:
        """Return the buckets that each word makes with these, and more for each possible answer."""
        player, table = self._player, self._player.table
        buckets = [list(player.start.boards[0])]
        for word in self._lead + rest:
            buckets = [part for whole in buckets for part in table.split(word, whole).values()]
        merits = np.full(len(table.words), float(len(buckets)))
        for bucket in buckets:
            if len(bucket) > 1:
                merits += player.engine.buckets(bucket)[0] - 1
        # An answer may solve a board, which is worth more the less else is wasted.
        bonus = player.rules.count * (len(self._lead) + self._free) / 2
        merits[: table.n_answers] += bonus
        merits += (bonus + 1) * sum(word < table.n_answers for word in rest)
        return merits
