"""Bounding a guess's large buckets by scans that many guesses share.

No guess has more merit in a bucket than in a position that holds the bucket and allows the guess.
The parent is one such position. So is a *group*: the parent's candidates that have some features
of the guess and lack others, as the bucket's do. There the mode demands the features that they
have, and it demands no less in the bucket.

A few hundred groups of one or two features serve thousands of guesses. Each bucket takes the
features that leave the fewest candidates. Only a node with a table of its own has guesses enough to
repay scanning groups.
"""

from treebuilder.search.kernels.arrays import Longs
from treebuilder.search.kernels.bounds import assess, merit_floor, raise_bound
from treebuilder.search.kernels.memo import mix, recall, remember
from treebuilder.search.kernels.narrow import owns_table
from treebuilder.search.kernels.scoring import weigh_largest
from treebuilder.search.kernels.split import answer_has, members, playable
from treebuilder.search.kernels.state import (
    BLOCK,
    BYTE,
    INFINITE,
    NO_LIMIT,
    NO_WORD,
    NORMAL,
    TOTAL,
    Buckets,
    Context,
    Goal,
    Known,
    Node,
    Scratch,
)
from treebuilder.search.native.calls import kernel, scalar_routine
from treebuilder.search.native.machine import count_bits, lowest_bit, read_shared, splat, store

_TRIES = 6  # A large bucket nearly always holds one of so many candidates.
_SIDES = 1 << 32  # A *side* is `2 * feature + 1` for having a feature, or `2 * feature`.


@kernel
def _outdoes_buckets(context: Context, node: Node) -> bool:
    """Is a guess that is playable in a bucket playable here, and so of at least as much merit?

    It is, unless it is the free guess, or the bucket can hold reserved answers alone.
    """
    return node.made + 2 != context.free_guess and len(playable(context, node)) == len(node.rows)


@kernel
def raise_large_buckets(
    context: Context,
    scratch: Scratch,
    node: Node,
    guess: int,
    buckets: Buckets,
    top_merit: int,
    enough: int,
) -> int:
    """Raise the buckets' bounds on the total, and return the gain.

    top_merit: no guess has more in the parent.
    enough: groups are asked only until so much is gained.
    """
    if not _outdoes_buckets(context, node):
        return 0
    gain = 0
    for bucket in buckets:
        gain += raise_bound(bucket, TOTAL, 3 * bucket.weight - top_merit)
    for bucket in buckets[: len(buckets) if owns_table(node) else 0]:
        if gain >= enough or 3 * bucket.weight < top_merit:
            break
        row, is_heavy = members(scratch, node, bucket)[0], 2 * bucket.weight >= top_merit
        wanted = 3 * bucket.weight - bucket.bound[TOTAL] - (enough - gain)
        ceiling = _ceiling(context, scratch, node, guess, row, is_heavy, wanted)
        gain += raise_bound(bucket, TOTAL, 3 * bucket.weight - ceiling)
    return gain


@kernel
def has_ruinous_bucket(
    context: Context, scratch: Scratch, node: Node, goal: Goal, item: int, top_merit: int, beta: int
) -> bool:
    """Would `raise_large_buckets` take a listed guess to a total of `beta` by one bucket?

    It tries only the bucket on the commoner side of every feature, which is mostly the largest and
    far quicker to find than all of them. So False shows nothing.
    """
    guess, size = item & 0xFFFF, len(node.rows)
    is_plain_total = goal.kind == TOTAL and node.weight == size
    if not (is_plain_total and owns_table(node) and _outdoes_buckets(context, node)):
        return False
    counts, weight, row = scratch.feature_counts[node.table.depth - 1], 0, 0
    for block in range(-(-size // BLOCK)):
        mask = -1 if block < size // BLOCK else (1 << size % BLOCK) - 1
        for feature in context.features[guess]:
            count = counts[feature]
            side = node.table.has[feature, block] ^ -int(2 * count <= size)
            mask &= side | -int(count == 0 or count == size)  # `has` leaves out dead features.
        weight += count_bits(mask)
        row = block * BLOCK + lowest_bit(mask) if mask else row
    wanted = weight + 1 - (beta - merit_floor(goal, node, item >> 16))
    if not wanted < top_merit <= 4 * wanted:  # Then no group is needed, or none is likely to do.
        return top_merit <= wanted
    return _ceiling(context, scratch, node, guess, row, 2 * weight >= top_merit, wanted) <= wanted


@scalar_routine
def _ceiling(
    context: Context,
    scratch: Scratch,
    node: Node,
    guess: int,
    row: int,
    may_pair: bool,
    wanted: int,
) -> int:
    """Return a ceiling on the merit of any guess in the bucket that holds this row.

    It is from the group of one feature or, if that is more than `wanted`, perhaps from that of two.
    """
    counts, size = scratch.feature_counts[node.table.depth - 1], len(node.rows)
    first = second = size * _SIDES
    for feature in context.features[guess]:
        has = answer_has(context, node.table.words[row], feature)
        item = (counts[feature] if has else size - counts[feature]) * _SIDES + 2 * feature + has
        first, second = min(first, item), min(second, max(first, item))
    if first == size * _SIDES:
        return INFINITE
    merit = _top_merit(context, scratch, node, first % _SIDES, first % _SIDES)
    if may_pair and merit > wanted and second < size * _SIDES:
        merit = _top_merit(context, scratch, node, first % _SIDES, second % _SIDES)
    return merit


@kernel
def _top_merit(context: Context, scratch: Scratch, node: Node, one: int, other: int) -> int:
    """Return the top merit in the group of two sides, which may be the same.

    The memo holds it in place of a bound, and under no goal: it is the same for every search.
    """
    table = node.table
    key = mix(mix(node.key, context.side_keys[0, one]), context.side_keys[1, other])
    known = recall(context.memo, key)
    if known.guess != NO_WORD:
        return known.bound
    rows, count, weight = scratch.rows[node.level + 2], 0, 0
    for row in node.rows:
        word = table.words[row]
        is_in = answer_has(context, word, one // 2) == one % 2
        is_in &= answer_has(context, word, other // 2) == other % 2
        rows[count] = row
        count, weight = count + is_in, weight + is_in * table.weights[row]
    legal = scratch.legal[node.level + 2][: len(node.legal)]
    for block in range(len(legal)):
        legal[block] = node.legal[block]
        for side in one, other:
            if side % 2 and context.mode != NORMAL:
                legal[block] &= table.has[side // 2, block]
    whole = Node(table, rows[:count], weight, legal, key, key, node.made + 1, node.level + 1)
    known = assess(context, scratch, whole, Goal(TOTAL, 0, 0, NO_LIMIT), INFINITE)
    if not read_shared(context.signal, 0):
        remember(context.memo, key, count, Known(3 * weight - known.bound, False, known.guess))
    return 3 * weight - known.bound


@kernel
def without_large_buckets(
    context: Context,
    scratch: Scratch,
    node: Node,
    goal: Goal,
    guesses: Longs,
    top_merit: int,
    beta: int,
) -> Longs:
    """Drop guesses that `raise_large_buckets` would take to a total of `beta` by one bucket.

    They are many, and it is quicker to find their largest buckets a block at a time
    than to play them.
    """
    may_pay = len(guesses) > len(node.legal) and top_merit < min(node.weight, BYTE)
    if not (
        goal.kind == TOTAL and node.table.depth and may_pay and _outdoes_buckets(context, node)
    ):
        return guesses
    table, largest, kept = node.table, scratch.floors, 0
    for block, mask in enumerate(node.legal):
        store(largest, block * BLOCK, splat(largest, 0))
        if mask:
            patterns = table.patterns[block * BLOCK :]
            weigh_largest(table, patterns, node.rows, _TRIES, BYTE, 0, largest[block * BLOCK :])
    for item in guesses:
        gain = max(0, largest[table.columns[item & 0xFFFF]] + 1 - top_merit)
        guesses[kept] = item
        kept += merit_floor(goal, node, item >> 16) + gain < beta
    return guesses[:kept]
