"""Playing games of several boards to their end with a quick player. Read `boards` first.

It plays a word that is certain. Otherwise it weighs the candidates of the smallest boards, by
their chance of being right and their *repeats*: candidates that get an earlier one's pattern.
"""

from treebuilder.search.kernels.arrays import Codes, Floats, Floats2D, Ids, Ids2D, Longs
from treebuilder.search.kernels.boards import Space, count_repeats, price, split, weigh
from treebuilder.search.kernels.state import BLOCK
from treebuilder.search.native.calls import entry, kernel, routine
from treebuilder.search.native.machine import splat, store, widened

_WEIGHED = 24  # Candidates that the player chooses among,
_LARGER = 4  # from boards at most so many times as large as the smallest.
_OF_REPEATS = 3.5
_SAMPLE = 32  # A larger board is judged by so many candidates.


@entry
def play_out(
    space: Space,
    rows: Ids,
    ends: Longs,
    spare: int,
    openings: Ids2D,
    deals: Ids2D,
    shares: Floats,
    results: Floats2D,
) -> None:
    """Add to each opening's result its cost and its chance of losing, over the deals by share.

    rows, ends: the boards, one after another, and where each ends.
    deals: [deal, board], the answers.
    A word is charged its chance of being wasted, and not what happens, which lessens the noise.
    """
    boards, sizes = len(ends), space.sizes[: len(ends)]
    for option in range(len(openings)):
        words, start, hit = openings[option], 0, 0.0
        for board in range(boards):
            own, members, starts = (
                rows[start : ends[board]],
                space.members[board],
                space.starts[board],
            )
            for bucket in range(split(space, own, words[0], members, starts)):
                for row in members[starts[bucket] : starts[bucket + 1]]:
                    space.bucket_of[row] = bucket
                    if row == words[0]:
                        hit = min(1.0, hit + space.weights[row] / weigh(space, own))
            start = ends[board]

        for number in range(len(deals)):
            deal, left = deals[number], spare - 1
            for board in range(boards):
                bucket, starts = space.bucket_of[deal[board]], space.starts[board]
                start, size = starts[bucket], starts[bucket + 1] - starts[bucket]
                for place in range(size):
                    space.live[board, place] = space.members[board, start + place]
                sizes[board] = size * (deal[board] != words[0])
                left += deal[board] == words[0]
            cost, lost = (1 - hit) * price(space, boards, spare, 0), (1 - hit) * (spare == 0)

            turn = 1
            while True:
                unsolved, undecided, word, chance = 0, 0, -1, 1.0
                for board in range(boards):
                    unsolved += sizes[board] > 0
                    undecided += sizes[board] > 1
                    word = deal[board] if sizes[board] == 1 else word
                if turn < len(words) and unsolved:
                    word, chance = words[turn], -1.0
                elif not undecided:
                    break
                elif word < 0:
                    word, chance = _choose(space, sizes, unsolved, left)
                is_hit = _narrow(space.patterns, space, sizes, deal, word)
                missed = 1 - (is_hit if chance < 0 else chance)
                cost += missed * price(space, unsolved, left, 0)
                lost += missed * (left == 0)
                left, turn = left - 1 + is_hit, turn + 1
            results[option, 0] += shares[number] * cost
            results[option, 1] += shares[number] * lost


@kernel
def _narrow(patterns: Codes, space: Space, sizes: Longs, deal: Ids, word: int) -> int:
    """Play a word on every board. Return 1 if it solves one."""
    is_hit = 0
    for board in range(len(sizes)):
        if sizes[board] and deal[board] == word:
            sizes[board], is_hit = 0, 1
        elif sizes[board] > 1:
            live, kept = space.live[board], 0
            code = patterns[deal[board] * space.stride + word]
            for row in live[: sizes[board]]:
                live[kept] = row
                kept += patterns[row * space.stride + word] == code
            sizes[board] = kept
    return is_hit


@routine
def _choose(space: Space, sizes: Longs, unsolved: int, spare: int) -> tuple[int, float]:
    """Return the candidate that seems to waste least, and its chance of solving a board."""
    lanes, chances, wastes = space.lanes, space.chances, space.wastes
    smallest = used = 0
    for board in range(len(sizes)):
        if sizes[board] and not 0 < sizes[smallest] <= sizes[board]:
            smallest = board
    for step in range(smallest, smallest + len(sizes)):
        board = step - len(sizes) * (step >= len(sizes))
        live = space.live[board, : sizes[board]]
        each = 1 / max(1, weigh(space, live))
        for row in live:
            chances[row] += space.weights[row] * each
            if used < _WEIGHED and len(live) <= _LARGER * sizes[smallest]:
                lanes[used] = row
                used += 1

    # A repeat wastes a guess unless other boards' words settle it. A miss matters most when it
    # loses the game, and least when only the one after it would.
    of_repeats = _OF_REPEATS / unsolved**1.5 if unsolved > 1 else 1.0
    of_chance = 100.0 if spare == 0 else 0.1 if spare == 1 else 1.0
    for lane in range(used):
        wastes[lane] = -of_chance * chances[lanes[lane]]
    for board in range(len(sizes)):
        if sizes[board]:
            live, repeats = space.live[board, : min(sizes[board], _SAMPLE)], space.counts[0]
            _count(space.patterns, space.tile, space.stride, live, lanes[:used], repeats)
            each = of_repeats / len(live)
            for lane in range(used):
                wastes[lane] += each * repeats[lane]
    best = 0
    for lane in range(used):
        best = lane if wastes[lane] < wastes[best] else best

    chance = min(1.0, chances[lanes[best]])
    for board in range(len(sizes)):
        for row in space.live[board, : sizes[board]]:
            chances[row] = 0
    return int(lanes[best]), chance


@kernel
def _count(patterns: Codes, tile: Codes, stride: int, live: Ids, words: Ids, repeats: Ids) -> None:
    """Write each word's repeats on a board."""
    for row in live:
        for lane in range(len(words)):
            code = patterns[row * stride + words[lane]]
            tile[row * BLOCK + lane] = code
    store(repeats, 0, widened(count_repeats(tile, BLOCK, live, 0, splat(tile, 1))))
