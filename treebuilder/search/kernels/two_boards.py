"""The exact search of two boards, or of the one that is left. Read `boards` first.

A cost is summed over all pairs of different answers, each counted by the product of their weights.
A result of `beta` or more shows only that `beta` cannot be beaten.
"""

from typing import NamedTuple

from treebuilder.search.kernels.arrays import Codes, Ids, Longs2D
from treebuilder.search.kernels.boards import (
    MOST_COUNTED,
    Space,
    colour,
    count_repeats,
    count_sizes,
    price,
    split,
    weigh,
)
from treebuilder.search.kernels.state import BLOCK
from treebuilder.search.native.calls import entry, kernel, routine
from treebuilder.search.native.machine import (
    add,
    lanes_above,
    least,
    load,
    lowest_bit,
    read_shared,
    splat,
    store,
    widened,
    xor,
)

LOSS = 1 << 20  # What a lost game costs, in guesses.
MAX_WEIGHT = 10**6  # Of a board, which keeps twice any cost under ENDLESS.
ENDLESS = 1 << 61
DEPTH = 64
CUT_SHORT = -1
_SELDOM_ALONE = 64  # On a larger board, too few candidates are left alone to repay counting.


class Pair(NamedTuple):
    """A position. The small board is empty if it is solved."""

    small: Ids
    large: Ids
    spare: int
    level: int


@entry
def best_words(space: Space, small: Ids, large: Ids, spare: int, hints: Ids, best: Longs2D) -> int:
    """Write the best few words as [place]: rank, word. Return 0 if the search was cut short.

    A word's rank is twice its cost, and one more unless it is a candidate. They start as ENDLESS.
    hints: none, or as many good words of the pool as there are places. They only save time.
    """
    pair, bar = Pair(small, large, spare, 0), 0 if len(hints) else ENDLESS
    for word in hints:
        rank = _try(space, pair, word, 1, ENDLESS, best[:0])
        bar = max(bar, ENDLESS if rank == CUT_SHORT else min(rank + 1, ENDLESS))
    return int(_search(space, pair, bar, best) != CUT_SHORT)


@routine
def _search(space: Space, pair: Pair, bar: int, best: Longs2D) -> int:
    """Return the least rank under `bar`, or else that. With room in `best`, return its last."""
    small, large, spare, level = pair
    if level == DEPTH or read_shared(space.signal, 0):
        return CUT_SHORT
    # A word that is certain must be played some time, and nothing is gained by waiting.
    if len(small) == 1 and space.is_steady:
        return _try(space, pair, small[0], 0, bar, best)
    wasted = _weigh_pairs(space, small, large) * price(space, 1 + (len(small) > 0), spare, LOSS)
    if len(best) <= 1:
        hoped = min(bar, 2 * wasted + 1)  # Only a candidate can get under this.
        found = _try_candidates(space, pair, hoped, best)
        if found < hoped or hoped == bar:
            return found

    floors = space.floors[level]
    _scan(space, pair, floors)
    unit = _lightest(space, small) * _lightest(space, large) * price(space, 1, spare - 1, LOSS)
    floor = 0
    while floor < 0xFFFF and 2 * (wasted + floor * unit) + 1 < bar:
        following = 0xFFFF
        for block in range(len(space.pool)):
            own = load(floors, block * BLOCK)
            words = space.pool[block] & ~lanes_above(own, following - 1)
            words &= lanes_above(own, floor - 1) if floor else -1
            while words and 2 * (wasted + floor * unit) + 1 < bar:
                word = block * BLOCK + lowest_bit(words)
                words &= words - 1
                if floors[word] == floor:
                    bar = _try(space, pair, word, 1, bar, best)
                else:
                    following = min(following, floors[word])
        floor = following
    return _try_candidates(space, pair, bar, best)


@routine
def _try_candidates(space: Space, pair: Pair, bar: int, best: Longs2D) -> int:
    for side in range(_are_same(pair.small, pair.large), 2):
        board = pair.large if side else pair.small
        for word in board:
            if bar != CUT_SHORT and not word >= space.first_reserved > board[0]:
                bar = _try(space, pair, word, 0, bar, best)
    return bar


@routine
def _try(space: Space, pair: Pair, word: int, is_other: int, bar: int, best: Longs2D) -> int:
    """Rank a word, and return the new bar."""
    beta = (bar + 1 - is_other) // 2
    cost = CUT_SHORT if space.work[0] < 0 else _cost_after(space, pair, word, is_other, beta)
    if cost == CUT_SHORT or cost >= beta:
        return CUT_SHORT if cost == CUT_SHORT else bar
    rank, place = 2 * cost + is_other, len(best) - 1
    if place < 0:
        return rank
    while place and best[place - 1, 0] > rank:
        best[place, 0], best[place, 1] = best[place - 1, 0], best[place - 1, 1]
        place -= 1
    best[place, 0], best[place, 1] = rank, word
    return min(bar, int(best[len(best) - 1, 0]))


@kernel
def _lightest(space: Space, board: Ids) -> int:
    weight = MAX_WEIGHT if len(board) else 1
    for row in board:
        weight = min(weight, space.weights[row])
    return weight


@routine
def _scan(space: Space, pair: Pair, floors: Ids) -> None:
    """Write, for every word, a floor on the games that waste another guess after it.

    Buckets of m and n candidates waste at least mn - max(m, n). That is (m - 1)(n - 1), and one
    for each size from 2 that both reach. If m is 1, that candidate is played next, and wastes a
    game for each repeat of its own on the other bucket.
    """
    small, large, counts = pair.small[:MOST_COUNTED], pair.large[:MOST_COUNTED], space.counts
    is_same = _are_same(small, large)
    space.work[0] -= (250 + (len(small) + len(large)) ** 2) * space.stride // BLOCK
    count_sizes(space.patterns, space.stride, small, counts[:3])
    count_sizes(space.patterns, space.stride, large, counts[3:])
    # Those are wasted while both boards are unsolved.
    shift, is_one = int(space.is_sum and pair.spare != 1), int(len(small) == 0)
    for word in range(len(floors)):
        floor = counts[0, word] * (counts[3, word] - 2 * is_same)
        floor += counts[1, word] * counts[4, word] + counts[2, word] * counts[5, word]
        floors[word] = (max(floor, 0) << shift) + counts[3, word] * is_one
    members, starts = space.members[2 * pair.level], space.starts[2 * pair.level]
    for _ in range(2):
        for word in small[: len(small) * (len(small) <= _SELDOM_ALONE)]:
            count = split(space, large, word, members, starts)
            if count < len(large):
                buckets = starts[: count + 1]
                _add_alone(
                    space.patterns, space.alone, space, small, word, members, buckets, floors
                )
        small, large = large, small


@routine
def _add_alone(
    patterns: Codes,
    alone: Codes,
    space: Space,
    board: Ids,
    word: int,
    members: Ids,
    starts: Ids,
    floors: Ids,
) -> None:
    """For the words that leave this candidate alone, add their repeats within its buckets."""
    stride = space.stride
    for first in range(0, stride, BLOCK):
        own, is_alone = load(patterns, word * stride + first), splat(patterns, 1)
        for row in board:
            if row != word:
                is_alone = least(is_alone, xor(own, load(patterns, row * stride + first)))
        store(alone, first, is_alone)
    for bucket in range(len(starts) - 1):
        rows = members[starts[bucket] : starts[bucket + 1]]
        for first in range(0, stride * (len(rows) > 1), BLOCK):
            repeats = count_repeats(patterns, stride, rows, first, load(alone, first))
            store(floors, first, add(load(floors, first), widened(repeats)))


@routine
def _cost_after(space: Space, pair: Pair, word: int, is_other: int, beta: int) -> int:
    """Return the least cost if this word is next: first by floors, and then by searching."""
    one, other, spare, level = pair
    members, starts = space.members[2 * level], space.starts[2 * level]
    other_members, other_starts = space.members[2 * level + 1], space.starts[2 * level + 1]
    count = split(space, one, word, members, starts)
    other_count = split(space, other, word, other_members, other_starts)
    space.work[0] -= 50 * (len(one) + len(other)) + 30 * count * other_count
    hit = _weigh_hit(space, one, other, word) + _weigh_hit(space, other, one, word)
    if is_other and (hit or count + other_count == 2):
        return ENDLESS  # It is tried as a candidate, or tells nothing.
    cost = (_weigh_pairs(space, one, other) - hit) * price(space, 1 + (len(one) > 0), spare, LOSS)

    for is_searching in range(2):
        for bucket in range(count):
            own = members[starts[bucket] : starts[bucket + 1]]
            for each in range(other_count):
                if cost >= beta:
                    return cost
                start, end = other_starts[each], other_starts[each + 1]
                if len(own) <= 1 and end - start <= 1:
                    continue
                small, large = own, other_members[start:end]
                if len(small) > len(large):
                    small, large = large, small
                times, left = 1, spare - 1
                if len(small) and small[0] == word:
                    small, times, left = small[:0], space.weights[word], spare
                if not is_searching:
                    cost += times * _floor(space, small, large, left)
                elif len(small) + len(large) > 3 or len(large) > 2:  # Or the floor is exact.
                    floor = _floor(space, small, large, left)
                    enough = floor - (cost - beta) // times
                    found = _least_cost(space, Pair(small, large, left, level + 1), enough)
                    if found == CUT_SHORT:
                        return CUT_SHORT
                    cost += times * (found - floor)
    return cost


@kernel
def _least_cost(space: Space, pair: Pair, beta: int) -> int:
    """Search a position, unless the memo knows enough of it."""
    one, other, spare, _ = pair
    slot = _key(space, one, 0) * _key(space, other, 0) * (2 * max(spare, -1) + 3)
    check = _key(space, one, 1) * _key(space, other, 1) + max(spare, -1) + (space.work[1] << 8)
    known = space.memo[slot >> 32 & len(space.memo) - 1]
    if known[0] == check and (known[1] & 1 or known[1] >> 1 >= beta):
        return int(known[1] >> 1)
    cost = _search(space, pair, 2 * beta, space.memo[:0]) >> 1
    if cost != CUT_SHORT:
        known[0], known[1] = check, 2 * cost + (cost < beta)
    return cost


@kernel
def _key(space: Space, board: Ids, half: int) -> int:
    """Return an odd hash of the candidates and their weights."""
    key = 0
    for row in board:
        key += space.word_keys[row, half] * (2 * space.weights[row] + 1)
    return key | 1


@routine
def _floor(space: Space, small: Ids, large: Ids, spare: int) -> int:
    """Return the least that the next two guesses can waste."""
    weight = weigh(space, large)
    both, one = price(space, 2, spare, LOSS), price(space, 1, spare, LOSS)
    if not len(small):
        return int((weight - space.weights[large[0]]) * one)
    is_same, saved = small[0] == large[0], 0
    pairs = _weigh_pairs(space, small, large)
    for _ in range(1 + (len(small) > 1 and not is_same)):
        for word in small:
            own = space.weights[word]
            if saved >= own * weight * both:
                break
            # If it solves its board, the next guess wins one game in each bucket of the other.
            won = _weigh_firsts(space, large, word)
            saved = max(saved, own * (weight * (both - one) + won * one - own * both * is_same))
        small, large, weight = large, small, weigh(space, small)
    return int(pairs * both - (saved << is_same))


@kernel
def _weigh_firsts(space: Space, board: Ids, word: int) -> int:
    """Return the weight of the first candidates of the word's buckets."""
    codes, weight = space.codes[: len(board)], 0
    colour(space.patterns, space.stride, board, word, codes)
    for place in range(len(board)):
        code = codes[place]
        weight += space.weights[board[place]] * (1 - space.slots[code])
        space.slots[code] = 1
    for code in codes:
        space.slots[code] = 0
    return weight


@kernel
def _are_same(one: Ids, other: Ids) -> bool:
    return len(one) > 0 and len(other) > 0 and bool(one[0] == other[0])


@kernel
def _weigh_pairs(space: Space, one: Ids, other: Ids) -> int:
    pairs = max(weigh(space, one), 1) * weigh(space, other)
    if _are_same(one, other):
        for row in one:
            pairs -= space.weights[row] * space.weights[row]
    return pairs


@routine
def _weigh_hit(space: Space, board: Ids, other: Ids, word: int) -> int:
    """Return the weight of the pairs in which the word is this board's answer."""
    for row in board:
        if row == word:
            own = space.weights[row]
            return int(own * (max(weigh(space, other), 1) - own * _are_same(board, other)))
    return 0
