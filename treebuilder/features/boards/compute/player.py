"""What to play on several boards. A move depends on the position alone, never on the clock.

A word that is certain is played at once. Two boards are searched exactly where that is within
reach. Otherwise the likeliest words are played out on the same deals, and the worst are dropped
round by round.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from treebuilder.features.boards.compute.rules import MAX_BOARDS, Boards
from treebuilder.running import Budget
from treebuilder.search.engine.boards import Board, BoardsEngine

Numbers = NDArray[Any]
Rounds = Sequence[tuple[int, int]]  # How many openings go on, and how many more deals they play.

ANY_WORK = 2**62
# The most pairs of answers, the largest board, and the work that the exact search may then do.
_REACH = (150, 150, 8 * 10**9), (500, 250, 5 * 10**8), (1000, 250, 10**8)
_WORTH_HINTS = 100  # Pairs.
_ROUNDS: Rounds = (144, 16), (48, 36), (16, 90), (5, 260)
_BEHIND = 0.9  # A word drops out if it is this far behind, over the root of the deals so far.
_NEAR, _FEWEST_WORDS = 0.12, 16  # Words enter if they promise so nearly as much as the best.
# With more candidates than these in all, there are fewer words and fewer deals, down to a share.
_FULL_ROUNDS, _LEAST_SHARES = (1000, 8000), (0.15, 0.3)
_FEW_DEALS = 64  # With no more, every one is played.
_LIKELIEST = 3  # Candidates that are played out whatever they tell.
# On more boards than _MANY the chance of solving one counts most, so more words enter for it.
_MANY, _BOLD, _BOLDNESS = 8, 12, 2.0
_NEGLIGIBLE = 50  # A candidate so many times lighter than the first has no say in `_measure`.
_REMEMBERED_BYTES = 2**26
_REMEMBERED = 2**17
# Each board's deals step through its candidates by an irrational share of its own.
_PRIMES = [n for n in range(2, 132) if all(n % factor for factor in range(2, n))]
_STEPS = np.sqrt(_PRIMES[:MAX_BOARDS]) % 1


class Position(NamedTuple):
    """The unsolved boards, the smallest first, and the guesses that may still be wasted."""

    boards: tuple[Board, ...]
    spare: int

    @property
    def pairs(self) -> int:
        """The combinations of answers on one board or two."""
        first, *rest = self.boards
        return len(first) * math.prod(len(other) - (other == first) for other in rest)


class Estimate(NamedTuple):
    """An opening, what its wasted guesses cost on average, and its chance of losing."""

    words: tuple[int, ...]
    cost: float
    risk: float


def position_of(boards: Iterable[Board], spare: int) -> Position:
    return Position(tuple(sorted(boards, key=lambda own: (len(own), own[0]))), max(spare, -1))


class Player:
    """Chooses words, by their numbers in the engine's table. Threads may share one.

    unlisted: words that are not answers, but that a board may hold.
    """

    def __init__(self, rules: Boards, budget: Budget, unlisted: Iterable[str] = ()) -> None:
        self.rules, self.is_sum = rules, rules.objective == "sum"
        candidates = [*rules.game.answers, *unlisted]
        self.engine = BoardsEngine(rules.game, candidates, self.is_sum, budget)
        self.table = self.engine.table
        self.start = position_of(
            [self.board(rules.game.answers)] * rules.count,
            rules.game.rules.max_guesses - rules.count,
        )
        self.move = lru_cache(_REMEMBERED)(self._move)
        self._buckets = lru_cache(_REMEMBERED // 32)(self._split)
        self._spread = lru_cache(_REMEMBERED_BYTES // (8 * len(self.table.words)))(self._measure)

    def board(self, words: Iterable[str]) -> Board:
        return tuple(sorted(self.table.numbers(words)))

    def play(
        self, start: Position, answers: Sequence[int], choose: Callable[[Position, int], int]
    ) -> list[int]:
        """Return the words of a game. `choose` is given the position and the words so far."""
        boards, spare = dict(zip(answers, start.boards, strict=True)), start.spare
        words: list[int] = []
        while boards:
            words.append(word := choose(position_of(boards.values(), spare), len(words)))
            spare -= boards.pop(word, None) is None
            for answer, board in boards.items():
                if len(board) > 1:
                    boards[answer] = self._buckets(board, word)[answer]
        return words

    def certain(self, position: Position) -> list[int]:
        """Return the words of the boards that have one candidate."""
        return [board[0] for board in position.boards if len(board) == 1]

    def _move(self, position: Position) -> int:
        # Where a word can be played only as a candidate, waiting may keep a useful one playable.
        if (certain := self.certain(position)) and self.engine.is_steady:
            return certain[0]
        best = self.best(position, 1, self.reach(position)) or certain
        return best[0] if best else self.ranked(position)[0]

    # The exact search.

    def reach(self, position: Position) -> int:
        """Return the work that the exact search may do for a move."""
        if len(position.boards) > 2:
            return 0
        pairs, size = position.pairs, len(position.boards[-1])
        return next(
            (work for most, largest, work in _REACH if pairs <= most and size <= largest), 0
        )

    def best(self, position: Position, top: int, work: int) -> list[int]:
        """Return the best words on one board or two, or none if that takes more work."""
        if not work:
            return []
        hints: list[int] = []
        if position.pairs > _WORTH_HINTS and not self.certain(position):
            pool = self.engine.pool
            hints = pool[least_few(self._promise(position)[0][pool], top)].tolist()
        return self.engine.best_words(*position, top, hints, work) or []

    # Playing out.

    def ranked(self, position: Position, at_least: int = 0) -> list[int]:
        """Return good words, the best first. Asking for more only adds to them."""
        promise, chances = self._promise(position)
        playable = np.zeros(len(promise), bool)
        playable[self.engine.pool] = True
        for board in position.boards:
            own, reserved = np.array(board), self.table.first_reserved
            playable[own[(own < reserved) | (own[0] >= reserved)]] = True
        words = np.flatnonzero(playable & np.isfinite(promise))
        likeliest = words[least_few(-chances[words], _LIKELIEST)].tolist()
        if len(position.boards) > _MANY:
            likeliest += words[least_few((promise - _BOLDNESS * chances)[words], _BOLD)].tolist()
        words = words[least_few(promise[words], max(at_least, _ROUNDS[0][0]))]

        rounds = _rounds(position)
        near = max(_FEWEST_WORDS, np.sum(promise[words] < promise[words[0]] + _NEAR))
        entered = dict.fromkeys([*words[: min(near, rounds[0][0])], *likeliest])
        standing = self.contest(position, np.array([*entered])[:, None], rounds)
        return list(dict.fromkeys([*(each.words[0] for each in standing), *words.tolist()]))

    def weigh(self, position: Position, words: Sequence[int]) -> list[Estimate]:
        """Rank some words, each by all the deals."""
        rounds = [(len(words), sum(deals for _, deals in _rounds(position)))]
        return self.contest(position, np.array(words)[:, None], rounds) if words else []

    def contest(
        self, position: Position, openings: Numbers, rounds: Rounds, budget: Budget | None = None
    ) -> list[Estimate]:
        """Rank [opening, turn]: those that lasted longest first. All play the first round.

        budget: no later round starts once it is spent.
        """
        deals, shares = self._deal(position, sum(count for _, count in rounds))
        unit = len(position.boards) if self.is_sum else 1
        # The quick player's distant losses are mostly avoidable.
        loss = max(1, 100 / 5 ** max(0, position.spare - 1))
        results, order, dealt = np.zeros((len(openings), 2)), np.arange(len(openings)), 0
        playing = order.copy()
        for kept, count in [(0, len(deals))] if _are_few(position) else rounds:
            if dealt and (len(playing := playing[:kept]) == 1 or (budget and not budget.left)):
                break
            now, dealt = slice(dealt, dealt + count), dealt + count
            more = self.engine.play_out(*position, openings[playing], deals[now], shares[now])
            results[playing] += (more / shares[now].sum() - results[playing]) * count / dealt
            costs = (results[playing] @ (1 / unit, loss)).round(9)
            order[: len(playing)] = playing[np.argsort(costs, kind="stable")]
            playing = order[: np.sum(costs <= costs.min() + _BEHIND / math.sqrt(dealt))].copy()
        rows = zip(openings[order].tolist(), results[order].tolist(), strict=True)
        return [Estimate(tuple(words), *figures) for words, figures in rows]

    def _deal(self, position: Position, count: int) -> tuple[Numbers, Numbers]:
        """Return some deals, as [deal, board], and their shares. If they are few, return all."""
        boards, weights = position.boards, self.engine.weights
        if _are_few(position):
            different = [deal for deal in product(*boards) if len(set(deal)) == len(deal)]
            deals = np.array(different, np.uint16)
            shares = weights[deals].prod(axis=1, dtype=float)
            return deals, shares / shares.sum()
        points = np.arange(1, count + 1)[:, None] * _STEPS[: len(boards)] % 1
        deals = np.empty(points.shape, np.uint16)
        for place, board in enumerate(boards):
            own, alike = np.array(board), deals[:, boards.index(board) : place]
            ends = weights[own].cumsum()
            drawn = ends.searchsorted(points[:, place] * ends[-1], "right")
            while alike.size and (is_taken := (alike == own[drawn, None]).any(axis=1)).any():
                drawn = (drawn + is_taken) % len(own)
            deals[:, place] = own[drawn]
        return deals, np.full(count, 1 / count)

    def _promise(self, position: Position) -> tuple[Numbers, Numbers]:
        """Return each word's rough cost, infinite if it is of no use, and its chance of solving.

        The cost is a fit to what playing out finds. It falls with the chance, the buckets on every
        board, and the chance that some board is left with one candidate.
        """
        size, weights = len(self.table.words), self.engine.weights
        chances, buckets, crowded = (
            np.zeros(size),
            np.zeros(size, np.float32),
            np.ones(size, np.float32),
        )
        for board in position.boards:
            logarithm, share = self._spread(board)
            buckets, crowded, own = buckets + logarithm, crowded * share, np.array(board)
            chances[own] += weights[own] / weights[own].sum()
        cost = 0.4 * crowded - 0.55 * chances - 0.8 / len(position.boards) ** 1.4 * buckets
        return np.where(buckets + chances > 0, cost, np.inf), chances

    def _measure(self, board: Board) -> tuple[Numbers, Numbers]:
        """Return the logarithm of each word's buckets, and the share that it leaves in company."""
        own, weights = np.array(board), self.engine.weights
        likely = own[weights[own] >= weights[own[0]] // _NEGLIGIBLE].tolist()
        buckets, shared = self.engine.buckets(likely).astype(np.float32)
        return np.log(buckets / buckets.min()), 1 - (buckets - shared) / len(likely)

    def _split(self, board: Board, word: int) -> dict[int, Board]:
        """Return each candidate's bucket."""
        buckets = map(tuple, self.table.split(word, list(board)).values())
        return {answer: bucket for bucket in buckets for answer in bucket}


def _rounds(position: Position) -> Rounds:
    """Return the rounds, cut down where each deal takes long."""
    candidates = sum(map(len, position.boards))
    words, deals = np.clip(np.divide(_FULL_ROUNDS, candidates), _LEAST_SHARES, 1)
    return [(max(_ROUNDS[-1][0], int(kept * words)), int(more * deals)) for kept, more in _ROUNDS]


def _are_few(position: Position) -> bool:
    return math.prod(map(len, position.boards)) <= _FEW_DEALS


def least_few(costs: Numbers, count: int) -> Numbers:
    """Return the places of the least few, in order, and the earliest of those that tie."""
    if len(costs) <= count:
        return np.argsort(costs, kind="stable")
    places = np.flatnonzero(costs <= np.partition(costs, count - 1)[count - 1])
    return places[np.argsort(costs[places], kind="stable")[:count]]
