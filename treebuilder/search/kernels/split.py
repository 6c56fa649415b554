"""Playing a guess: its buckets, and the nodes that they lead to."""

from treebuilder.search.kernels.arrays import Codes, Ids, Longs
from treebuilder.search.kernels.memo import chain, mix
from treebuilder.search.kernels.state import (
    BLOCK,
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
from treebuilder.search.native.machine import both, load, splat, store, xor

_SALT = 0x2545F4914F6CDD1D


@kernel
def split(context: Context, scratch: Scratch, node: Node, guess: int) -> tuple[int, int, Buckets]:
    """Return a guess's score, the weight that it wins, and its buckets of three or more.

    Those come largest first, each with the bound on its total that its weight gives.
    """
    table, rows, sizes = node.table, node.rows, scratch.sizes
    codes, distinct = scratch.codes[0], scratch.codes[1]
    column = table.columns[guess]
    if column < len(table.words) and table.words[column] == guess:
        read_column(table.patterns[column:], table.stride, rows, codes)
    else:
        for i in range(len(rows)):
            codes[i] = table.words[rows[i]]
        read_column(context.full.patterns[guess:], context.full.stride, codes[: len(rows)], codes)
    count = score = 0
    for i in range(len(rows)):
        code, weight = codes[i], int(table.weights[rows[i]])
        is_first = sizes[code] == 0
        distinct[count] = code
        count += is_first
        score += is_first * weight
        sizes[code] += weight << 16 | 1
    wins = sizes[len(sizes) - 1] >> 16  # All green is the highest code.

    order, large = scratch.spare[2], 0
    for code in distinct[:count]:
        size, place = sizes[code] & 0xFFFF, large
        if size >= 3:
            item = size << 46 | sizes[code] >> 16 << 16 | code
            while place and order[place - 1] < item:
                order[place] = order[place - 1]
                place -= 1
            order[place] = item
            large += 1
        sizes[code] = len(rows)  # From here on, where the next member goes: small ones, aside.

    buckets, start = scratch.buckets[node.level][:large], 0
    for i in range(large):
        bucket, size = buckets[i], order[i] >> 46
        bucket.start, bucket.size, bucket.weight = start, size, order[i] >> 16 & (1 << 30) - 1
        sizes[order[i] & 0xFFFF] = start
        start += size
    members = scratch.rows[node.level + 1]
    for i in range(len(rows)):
        members[sizes[codes[i]]] = rows[i]
        sizes[codes[i]] += 1
    for code in distinct[:count]:
        sizes[code] = 0
    for bucket in buckets:
        bucket.first_weight = table.weights[members[bucket.start]]
        bucket.bound[LOSSES] = 0
        bucket.bound[TOTAL] = 2 * bucket.weight - bucket.first_weight
    return score, wins, buckets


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
def _answer_has(context: Context, answer: int, feature: int) -> bool:
    return bool(context.full.has[feature, answer // BLOCK] >> answer % BLOCK & 1)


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
        for feature in context.features[guess]:
            if _answer_has(context, node.table.words[rows[0]], feature):
                hints = mix(hints, context.feature_keys[feature])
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
    for feature in context.features[guess]:
        is_hint = _answer_has(context, answer, feature)
        has, flip = table.has[feature], splat(legal, is_hint - 1)
        for block in range(0, len(legal) if is_hint or context.mode == STRICT else 0, 8):
            store(legal, block, both(load(legal, block), xor(load(has, block), flip)))


@routine
def root(context: Context, scratch: Scratch, played: Ids, rows: Ids) -> Node:
    """Return the node, on the full table, where the words played have left `rows`."""
    nothing = Key(0, 0)
    node = part(context, Node(context.full, rows, 0, context.pool, nothing, nothing, 0, -1), rows)
    for guess in played:
        node = child(context, scratch, node, guess, rows)
    return node
