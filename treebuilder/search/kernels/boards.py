"""What the searches of several boards share: their working space, prices, and splitting a board.

A board is its candidates, in the order of `state`. As the answers differ, two boards are either
the same or disjoint, and a guess solves at most one. So a game takes a guess for each board, and
those that are *wasted* by solving none. Costs count only the wasted ones. `spare` is how many more
can be wasted in a game that is won; below zero it is lost already.
"""

from treebuilder.search.kernels.arrays import Codes, Floats, Ids, Ids2D, Longs, Longs2D
from treebuilder.search.kernels.state import BLOCK
from treebuilder.search.native.calls import entry, kernel, routine
from treebuilder.search.native.layout import Record
from treebuilder.search.native.machine import (
    Vector,
    add,
    add_where_zero,
    equal,
    least,
    load,
    splat,
    store,
    widened,
    xor,
)

MOST_COUNTED = 180  # Candidates of a board, so that a count fits a byte, and a floor two.


class Space(Record):
    """The game, and one thread's working space."""

    patterns: Codes  # Flat: [row * stride + word].
    stride: int
    pool: Longs  # A bit for each word that is playable without being a candidate.
    first_reserved: int
    is_steady: bool  # Can a candidate still be played once it is ruled out?
    is_sum: bool  # Does a wasted guess cost one for each unsolved board, and not just one?
    signal: Longs
    weights: Longs  # [row]
    codes: Ids  # [place in a board]
    slots: Ids  # [pattern]: all 0 between calls.
    # Two rows for each level of the exact search, or one for each board that is played out.
    members: Ids2D
    starts: Ids2D
    counts: Ids2D  # [row, word]: three rows for each of two boards.
    # For the exact search.
    work: Longs  # What it may still do, in about nanoseconds; and its number, for the memo.
    floors: Ids2D  # [level, word]
    alone: Codes  # [word]: 1 if it puts some candidate in a bucket of its own.
    word_keys: Longs2D
    memo: Longs2D  # [slot]: a check, and a cost * 2 + 1 if it is exact, or a floor * 2.
    # For playing out.
    tile: Codes  # [row * BLOCK + lane]: the patterns of the words that the quick player weighs.
    lanes: Ids  # Those words.
    chances: Floats  # [word]: all 0 between choices.
    wastes: Floats  # [lane]
    sizes: Longs  # [board]
    live: Ids2D  # [board]: the candidates left in the game being played.
    bucket_of: Ids  # [row]


@kernel
def price(space: Space, boards: int, spare: int, loss: int) -> int:
    """Return the cost of wasting a guess with so many boards unsolved."""
    return (boards if space.is_sum else 1) + (loss if spare == 0 else 0)


@kernel
def weigh(space: Space, board: Ids) -> int:
    total = 0
    for row in board:
        total += space.weights[row]
    return total


@kernel
def colour(patterns: Codes, stride: int, board: Ids, word: int, codes: Ids) -> None:
    """Write the word's pattern against each candidate."""
    for place in range(len(board)):
        codes[place] = patterns[board[place] * stride + word]


@routine
def split(space: Space, board: Ids, word: int, members: Ids, starts: Ids) -> int:
    """Write the word's buckets, each in order, and where they start. Return their number.

    A solved board has no candidates, and one empty bucket.
    """
    codes, slots = space.codes[: len(board)], space.slots
    colour(space.patterns, space.stride, board, word, codes)
    count = starts[0] = starts[1] = 0
    for code in codes:
        if not slots[code]:
            count += 1
            slots[code], starts[count] = count, 0
        starts[slots[code]] += 1
    start = 0
    for bucket in range(1, count + 1):
        start, starts[bucket] = start + starts[bucket], start
    for place in range(len(board)):
        slot = slots[codes[place]]
        members[starts[slot]] = board[place]
        starts[slot] += 1
    for code in codes:
        slots[code] = 0
    return max(count, 1)


@kernel
def count_repeats(patterns: Codes, stride: int, board: Ids, first: int, each: Vector) -> Vector:
    """For a block of words, add `each` for every candidate with an earlier one's pattern."""
    total = splat(patterns, 0)
    for place in range(1, len(board)):
        own, differs = load(patterns, board[place] * stride + first), splat(patterns, 1)
        for earlier in board[:place]:
            differs = least(differs, xor(own, load(patterns, earlier * stride + first)))
        total = add_where_zero(total, differs, each)
    return total


@routine
def count_sizes(patterns: Codes, stride: int, board: Ids, counts: Ids2D) -> None:
    """Write every word's repeats on a board, and its buckets of at least 2, and of at least 3."""
    zero, one, two = splat(patterns, 0), splat(patterns, 1), splat(patterns, 2)
    for first in range(0, stride, BLOCK):
        repeats, seconds, thirds = zero, zero, zero
        for place in range(1, len(board)):
            own, alike = load(patterns, board[place] * stride + first), zero
            for earlier in board[:place]:
                alike = add(alike, equal(own, load(patterns, earlier * stride + first)))
            repeats = add(repeats, least(alike, one))
            seconds, thirds = add(seconds, equal(alike, one)), add(thirds, equal(alike, two))
        store(counts[0], first, widened(repeats))
        store(counts[1], first, widened(seconds))
        store(counts[2], first, widened(thirds))


@entry
def measure(space: Space, board: Ids) -> None:
    """Leave what `count_sizes` writes in the first of the counts."""
    count_sizes(space.patterns, space.stride, board, space.counts)
