"""Playing a guess: its buckets, and the nodes that they lead to."""

from treebuilder.search.kernels.arrays import Codes, Ids, Longs
from treebuilder.search.kernels.memo import chain, mix
from treebuilder.search.kernels.state import (
    BLOCK,
    CLOCK,
    HARD,
    LOSSES,
    NORMAL,
    STRICT,
    TOTAL,
    Bucket,
    Buckets,
    Context,
    Key,
    Node,
    Scratch,
    Table,
)
from treebuilder.search.native.calls import kernel, routine
from treebuilder.search.native.machine import (
    both,
    count_bits,
    lanes_above,
    load,
    lowest_bit,
    splat,
    store,
    xor,
)

ASIDE = 4  # Places before the first bucket, where the members of those under three fall.
_SALT = 0x2545F4914F6CDD1D


@kernel
def split(context: Context, scratch: Scratch, node: Node, guess: int) -> tuple[int, int, Buckets]:
    """Return a guess's score, the weight that it wins, and its buckets of three or more.

    Those come largest first, each with the bound on its total that its weight gives.
    """
    table, rows = node.table, node.rows
    codes, ranks = scratch.codes[0][: len(rows)], scratch.codes[1]
    column = table.columns[guess]
    if column < len(table.words) and table.words[column] == guess:
        read_column(table.patterns[column:], table.stride, rows, codes)
    else:
        for i in range(len(rows)):
            codes[i] = table.words[rows[i]]
        read_column(context.full.patterns[guess:], context.full.stride, codes, codes)

    # Counting from the clock spares clearing. No address here waits for a count, which is slow.
    counts, zero = scratch.seen, scratch.tally[CLOCK] + 1
    scratch.tally[CLOCK] = zero + ASIDE + len(rows)
    for i, code in enumerate(codes):
        before = max(counts[code], zero)
        counts[code], ranks[i] = before + 1, before - zero
    wins = table.weights[column] if counts[len(counts) - 1] > zero else 0  # All green is highest.
    score, large = _survey(scratch, node, zero)

    buckets, start = scratch.buckets[node.level][: len(large)], ASIDE
    for item in large:
        place = 0
        for i in range(0, len(large), 8):
            place += count_bits(lanes_above(load(large, i), item))
        buckets[place].start, buckets[place].size = start, item >> 16
        counts[item & 0xFFFF] = zero + start
        start += item >> 16
    listed = scratch.rows[node.level + 1]
    for i, code in enumerate(codes):
        listed[counts[code] - zero + ranks[i]] = rows[i]
    for bucket in buckets:
        bucket.weight, bucket.first_weight = bucket.size, 1
        if node.weight > len(rows):
            bucket.weight = _weight_of(table, members(scratch, node, bucket))
            bucket.first_weight = table.weights[listed[bucket.start]]
        bucket.bound[LOSSES] = 0
        bucket.bound[TOTAL] = 2 * bucket.weight - bucket.first_weight
    return score, wins, buckets


@kernel
def _survey(scratch: Scratch, node: Node, zero: int) -> tuple[int, Longs]:
    """Return the score, and `size << 16 | pattern` for each bucket of three or more.

    The candidates' ranks in their buckets show them. Zeros follow the list, to end a vector.
    """
    codes, ranks, large = scratch.codes[0], scratch.codes[1], scratch.spare[2]
    score = count = 0
    store(ranks, len(node.rows), splat(ranks, 1))
    for first in range(0, len(node.rows), BLOCK):
        some = load(ranks, first)
        firsts, thirds = ~lanes_above(some, 0), lanes_above(some, 1) ^ lanes_above(some, 2)
        score += count_bits(firsts)
        while firsts and node.weight > len(node.rows):
            score += node.table.weights[node.rows[first + lowest_bit(firsts)]] - 1
            firsts &= firsts - 1
        while thirds:
            code = codes[first + lowest_bit(thirds)]
            thirds &= thirds - 1
            large[count] = scratch.seen[code] - zero << 16 | code
            count += 1
    store(large, count, splat(large, 0))
    return score, large[:count]


@kernel
def read_column(patterns: Codes, stride: int, rows: Ids, codes: Ids) -> None:
    """Copy the first pattern in each of the rows."""
    for i in range(len(rows)):
        codes[i] = patterns[rows[i] * stride]


@kernel
def members(scratch: Scratch, node: Node, bucket: Bucket) -> Ids:
    """Return the candidates in a bucket from the node's latest split."""
    return scratch.rows[node.level + 1, bucket.start : bucket.start + bucket.size]


@kernel
def playable(context: Context, node: Node) -> Ids:
    """Return the candidates that may be played. They come first."""
    words, rows, count = node.table.words, node.rows, len(node.rows)
    if words[rows[0]] < context.first_reserved:
        while words[rows[count - 1]] >= context.first_reserved:
            count -= 1
    return rows[:count]


@kernel
def first_weight(node: Node) -> int:
    """Return the most that the next guess can win."""
    return int(node.table.weights[node.rows[0]])


@kernel
def answer_has(context: Context, answer: int, feature: int) -> int:
    """Return 1 or 0. No processor can guess which, so callers do not branch on it."""
    return int(context.full.has[feature, answer // BLOCK] >> answer % BLOCK & 1)


@kernel
def _with_candidates(context: Context, node: Node, key: Key, rows: Ids) -> Key:
    key = Key(key.slot ^ node.table.salt, key.check ^ node.table.salt)
    for row in rows:
        key = mix(key, context.word_keys[node.table.words[row]])
    return key


@kernel
def _weight_of(table: Table, rows: Ids) -> int:
    weight = 0
    for row in rows:
        weight += table.weights[row]
    return weight


@kernel
def part(context: Context, node: Node, rows: Ids) -> Node:
    """Return the same position with only these candidates."""
    key, weight = _with_candidates(context, node, node.hints, rows), _weight_of(node.table, rows)
    return Node(node.table, rows, weight, node.legal, node.hints, key, node.made, node.level + 1)


@kernel
def unweighted(context: Context, scratch: Scratch, node: Node) -> Node:
    """Return the same position with every weight 1. It and those below have keys of their own."""
    patterns, stride, _, words, columns, has, sharp, depth, _ = node.table
    table = Table(patterns, stride, scratch.ones, words, columns, has, sharp, depth, _SALT)
    same = Node(table, node.rows, 0, node.legal, node.hints, node.key, node.made, node.level - 1)
    return part(context, same, node.rows)


@kernel
def keys_after(context: Context, node: Node, guess: int, rows: Ids) -> tuple[Key, Key]:
    """Return the hints' key and the whole key of the node where `guess` has left `rows`."""
    hints, number = Key(0, 0), node.made + 1
    if context.mode == HARD:
        # A guess that the mode binds repeats every earlier hint: its own hints are all there are.
        answer = node.table.words[rows[0]]
        for feature in context.features[guess]:
            keep, bits = -answer_has(context, answer, feature), context.feature_keys[feature]
            hints = Key(hints.slot ^ bits[0] & keep, hints.check ^ bits[1] & keep)
        if number == context.free_guess:
            hints = chain(node.hints, hints)
        elif number < context.free_guess:
            hints = chain(Key(number, number), hints)
    elif context.mode == STRICT:
        # The guesses played and any candidate fix all the feedback.
        earlier = chain(node.hints, Key(1, 1)) if number <= context.free_guess else node.hints
        hints = mix(earlier, context.word_keys[guess][2:])
    return hints, _with_candidates(context, node, hints, rows)


@kernel
def child(context: Context, scratch: Scratch, node: Node, guess: int, rows: Ids) -> Node:
    """Return the node where `guess` has left `rows`. It lasts until the next one at its level."""
    legal, made = node.legal, node.made + 1
    scratch.played[node.made] = guess
    if made + 1 == context.free_guess:
        legal = context.pool
    elif context.mode != NORMAL:
        legal = scratch.legal[node.level + 1][: len(legal)]
        for block in range(0, len(legal), 8):
            store(legal, block, load(node.legal, block))
        for word in scratch.played[0 if made == context.free_guess else node.made : made]:
            _obey_hints(context, node.table, word, node.table.words[rows[0]], legal)
    hints, key = keys_after(context, node, guess, rows)
    weight = _weight_of(node.table, rows)
    return Node(node.table, rows, weight, legal, hints, key, made, node.level + 1)


@kernel
def _obey_hints(context: Context, table: Table, guess: int, answer: int, legal: Longs) -> None:
    """Clear the bits of the words that the guess's colours against this answer forbid."""
    features, shared = context.features[guess], 0
    for i, feature in enumerate(features):
        shared |= answer_has(context, answer, feature) << i
    binding = (1 << len(features)) - 1 if context.mode == STRICT else shared
    while binding:
        i = lowest_bit(binding)
        binding &= binding - 1
        has, flip = table.has[features[i]], splat(legal, (shared >> i & 1) - 1)
        for block in range(0, len(legal), 8):
            store(legal, block, both(load(legal, block), xor(load(has, block), flip)))


@routine
def root(context: Context, scratch: Scratch, played: Ids, rows: Ids) -> Node:
    """Return the node, on the full table, where the words played have left `rows`."""
    nothing = Key(0, 0)
    node = part(context, Node(context.full, rows, 0, context.pool, nothing, nothing, 0, -1), rows)
    for guess in played:
        node = child(context, scratch, node, guess, rows)
    return node
