"""Playing on after fixed words: at best, or unaided.

Each entry takes the buckets of all but the last word, and the patterns of several last words, as
[word, answer]. A row of `figures` holds the weight lost and the total that its word has to match,
and then a number that is at most the word's floor by weight alone. The first two are replaced by
its own, or by infinities if those are worse. Totals and the guesses `left` count from after it.
"""

import numpy as np

from treebuilder.search.kernels.arrays import Codes, Codes2D, Floats2D, Ids, Ints, Longs, Longs2D
from treebuilder.search.kernels.bounds import assess, loss_floor
from treebuilder.search.kernels.goals import goal_at, losses_at
from treebuilder.search.kernels.scan import sort_by_score
from treebuilder.search.kernels.solve import alone, solve
from treebuilder.search.kernels.split import read_column, root
from treebuilder.search.kernels.state import (
    CLOCK,
    INFINITE,
    LEVELS,
    NO_LIMIT,
    NO_WORD,
    TOO_DEEP,
    TOTAL,
    Context,
    Goal,
    Scratch,
)
from treebuilder.search.native.calls import entry, kernel, routine
from treebuilder.search.native.layout import Record
from treebuilder.search.native.machine import read_shared, write_shared

# The steps of `best_play`, each for all buckets. Scans gain most and losses hide in large buckets,
# so the even steps begin with those. The odd ones begin with the small, which are soonest solved.
_SCAN, _ANY_TREE, _LOSSES, _FEWEST_LOST = range(4)


class Opened(Record):
    """The buckets of all but the last word, with their members' patterns on one another.

    Unlike the whole table, those few stay in the processor's cache.
    """

    members: Ids  # Bucket after bucket, and ascending within each.
    ends: Longs
    patterns: Codes  # Flat: [offsets[guess] + places[answer]].
    offsets: Longs
    places: Ids
    weights: Ints  # [answer]


class Room(Record):
    """One thread's working space, besides its Scratch."""

    # The buckets of a whole opening.
    members: Ids
    starts: Longs
    floors: Longs  # On each one's total.
    large: Longs  # Those of three or more, as `size << 16 | number`.
    # The unaided player's figures for some sets of candidates. Each overwrites its hash's slot.
    keys: Longs
    remembered: Floats2D
    levels: Longs2D  # Where the buckets start, at each level of the unaided player's games.


@entry
def fill(table: Codes2D, opened: Opened, patterns: Codes) -> None:
    """Write the `patterns`, `offsets` and `places` of the buckets, from [answer, guess]."""
    start = offset = 0
    for end in opened.ends:
        rows = opened.members[start:end]
        for place in range(len(rows)):
            opened.offsets[rows[place]] = offset + place * len(rows)
            opened.places[rows[place]] = place
            for guess in range(len(rows)):
                patterns[offset + guess * len(rows) + place] = table[rows[place], rows[guess]]
        start, offset = end, offset + len(rows) * len(rows)


@routine
def _refine(scratch: Scratch, rows: Ids, into: Ids, starts: Longs) -> int:
    """Group the rows by their patterns in `scratch.codes[0]`, and return the number of buckets.

    Bucket i is then into[starts[i] : starts[i + 1]]. The caller sets starts[0].
    """
    codes, distinct, sizes = scratch.codes[0], scratch.codes[1], scratch.sizes
    count, start = 0, starts[0]
    for code in codes[: len(rows)]:
        distinct[count] = code
        count += sizes[code] == 0
        sizes[code] += 1
    for i in range(count):
        code = distinct[i]
        start, sizes[code] = start + sizes[code], start
        starts[i + 1] = start
    for i in range(len(rows)):
        code = codes[i]
        into[sizes[code]] = rows[i]
        sizes[code] += 1
    for code in distinct[:count]:
        sizes[code] = 0
    return count


@entry
def best_play(
    context: Context,
    scratch: Scratch,
    room: Room,
    opened: Opened,
    last: Codes2D,
    left: int,
    figures: Floats2D,
) -> None:
    """Find the least weight lost, and then the least total."""
    for word in range(len(last)):
        row = figures[word]
        may_lose, to_beat = int(min(row[0], INFINITE)), int(min(row[1] + 1, INFINITE))
        # The total can refute an opening only once it is known to lose as much as it may.
        spare = INFINITE if may_lose else to_beat - int(row[2])
        lost, total, large = _first_floors(scratch, room, opened, last[word], left, spare)
        sort_by_score(scratch.spare, large)
        for step in range(_SCAN if lost == may_lose else _LOSSES, _FEWEST_LOST + 1):
            for turn in range(len(large)):
                beta = to_beat if lost == may_lose else INFINITE
                if lost > may_lose or total >= beta:
                    break
                item = large[turn if step % 2 == 0 else len(large) - 1 - turn]
                size, number = item >> 16, item & 0xFFFF
                rows, floor = room.members[room.starts[number] :][:size], room.floors[number]
                if step != _LOSSES:
                    found = _search(context, scratch, rows, step, left, floor + beta - total)
                    room.floors[number] = max(floor, found)
                    total += room.floors[number] - floor
                elif 1 < left < size:  # Or the first floor is exact.
                    lost += _search(context, scratch, rows, step, left, may_lose + 1 - lost)
                if read_shared(context.signal, 0):
                    return
        is_worse = lost > may_lose or (lost == may_lose and total >= to_beat)
        row[0], row[1] = np.inf if is_worse else lost, np.inf if is_worse else total


@kernel
def _first_floors(
    scratch: Scratch, room: Room, opened: Opened, patterns: Codes, left: int, spare: int
) -> tuple[int, int, Longs]:
    """Make the opening's buckets. Return floors on the losses and the total, and the large ones.

    spare: once the floors have gained so much on those by weight alone, the total is INFINITE.
    """
    lost = total = count = large = begin = 0
    for end in opened.ends:
        if spare <= 0:
            return 0, INFINITE, room.large[:0]
        rows, begin, first_new = opened.members[begin:end], end, count
        read_column(patterns, 1, rows, scratch.codes[0])
        count += _refine(scratch, rows, room.members, room.starts[count:])
        for number in range(first_new, count):
            bucket = room.members[room.starts[number] : room.starts[number + 1]]
            first, weight = int(opened.weights[bucket[0]]), 0
            for row in bucket:
                weight += opened.weights[row]
            # The next guess wins one candidate at most. In a bucket of two, that is all to know.
            lost += loss_floor(left, weight, weight, first)
            total += 2 * weight - first
            if len(bucket) > 2:
                gain = max(
                    0, first - _saved_by_candidates(scratch, opened, opened.patterns, bucket)
                )
                room.floors[number] = 2 * weight - first + gain
                room.large[large] = len(bucket) << 16 | number
                total, spare, large = total + gain, spare - gain, large + 1
    return lost, total, room.large[:large]


@kernel
def _saved_by_candidates(scratch: Scratch, opened: Opened, patterns: Codes, rows: Ids) -> int:
    """Return the most by which any guess could beat two guesses a game.

    Only a candidate can, by its own weight, less that of each one that it leaves behind another.
    """
    weights, seen, most, now = opened.weights, scratch.seen, 0, scratch.tally[CLOCK]
    for guess in rows:
        now, offset, saved = now + 1, opened.offsets[guess], int(weights[guess])
        for row in rows:
            if saved <= most:
                break
            code = patterns[offset + opened.places[row]]
            saved -= (seen[code] == now) * weights[row]
            seen[code] = now
        most = max(most, saved)
    scratch.tally[CLOCK] = now
    return most


@routine
def _search(context: Context, scratch: Scratch, rows: Ids, step: int, left: int, beta: int) -> int:
    """Ask the exact search what a step needs to know of a bucket."""
    node, goal = root(context, scratch, rows[:0], rows), Goal(TOTAL, 0, 0, NO_LIMIT)
    if step == _SCAN:
        return assess(context, scratch, node, goal, beta).bound
    if step == _LOSSES:
        goal = losses_at(left)
    elif step == _FEWEST_LOST:
        goal = Goal(TOTAL, left, left + 1, NO_LIMIT)
    goal, beta = goal_at(context, node, goal), min(beta, INFINITE)
    return solve(context, scratch, node, goal, beta, alone(context))


@entry
def unaided_play(
    context: Context,
    scratch: Scratch,
    room: Room,
    opened: Opened,
    last: Codes2D,
    left: int,
    figures: Floats2D,
) -> None:
    """Find what the unaided player can expect. Only the losses are held against the row's."""
    for word in range(len(last)):
        row, lost, total, start = figures[word], 0.0, 0.0, 0
        for end in opened.ends:
            rows, start = opened.members[start:end], end
            read_column(last[word], 1, rows, scratch.codes[0])
            more = _unaided_after(context, scratch, room, opened, rows, NO_WORD, left, 0)
            lost, total = lost + more[0], total + more[1]
            if lost > row[0]:
                lost = total = np.inf
                break
        row[0], row[1] = lost, total


@routine
def _unaided_after(
    context: Context,
    scratch: Scratch,
    room: Room,
    opened: Opened,
    rows: Ids,
    won: int,
    left: int,
    level: int,
) -> tuple[float, float]:
    """Return the expected losses and total in the buckets that `scratch.codes[0]` makes.

    won: the candidate that was played, if one was.
    """
    if level >= LEVELS:
        write_shared(context.signal, 0, TOO_DEEP)
    if read_shared(context.signal, 0):
        return 0.0, 0.0
    members, starts, codes = scratch.rows[level], room.levels[level], scratch.codes[0]
    lost, total, starts[0], left = 0.0, 0.0, 0, max(0, left)
    for i in range(_refine(scratch, rows, members, starts)):
        bucket = members[starts[i] : starts[i + 1]]
        size, weight, key = len(bucket), 0, left
        for row in bucket:
            weight += opened.weights[row] * (row != won)
            key += context.word_keys[row, 0] * opened.weights[row]
        if size <= 2 or _are_alike(opened, opened.patterns, bucket):
            # They are tried in a random order, and the answer is as likely at any place in it.
            lost += weight * max(0, size - left) / size
            total += weight * (size + 1) / 2
            continue
        slot = key + (key >> 32) & len(room.keys) - 1
        if room.keys[slot] != key:
            its_lost = its_total = 0.0
            for guess in bucket:
                _read_own(opened, opened.patterns, guess, bucket, codes)
                more = _unaided_after(
                    context, scratch, room, opened, bucket, guess, left - 1, level + 1
                )
                its_lost, its_total = its_lost + more[0], its_total + more[1]
            if read_shared(context.signal, 0):
                break
            room.keys[slot] = key
            room.remembered[slot, 0] = its_lost / size if left else weight
            room.remembered[slot, 1] = weight + its_total / size
        lost, total = lost + room.remembered[slot, 0], total + room.remembered[slot, 1]
    return lost, total


@kernel
def _read_own(opened: Opened, patterns: Codes, guess: int, rows: Ids, codes: Ids) -> None:
    for i in range(len(rows)):
        codes[i] = patterns[opened.offsets[guess] + opened.places[rows[i]]]


@kernel
def _are_alike(opened: Opened, patterns: Codes, rows: Ids) -> bool:
    """Does no candidate tell any two of the others apart, as with _IGHT?"""
    for guess in rows:
        offset = opened.offsets[guess]
        first = patterns[offset + opened.places[rows[int(guess == rows[0])]]]
        for row in rows:
            if row != guess and patterns[offset + opened.places[row]] != first:
                return False
    return True
