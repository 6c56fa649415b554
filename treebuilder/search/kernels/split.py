"""Playing a guess: its buckets, and the nodes that they lead to."""

from treebuilder.search.kernels.arrays import Codes, Ids
from treebuilder.search.kernels.machine import both, load, splat, store, unsigned, xor
from treebuilder.search.kernels.memo import mix
from treebuilder.search.kernels.state import (
    BLOCK,
    HARD,
    NORMAL,
    STRICT,
    TOTAL,
    Bucket,
    Buckets,
    Context,
    Key,
    Node,
    Scratch,
)
from treebuilder.search.native.calls import kernel, routine


@kernel
def split(context: Context, scratch: Scratch, node: Node, guess: int) -> tuple[int, int, Buckets]:
    """Return how many buckets a guess makes, 1 if it can win, and its buckets of three or more.

    Those come largest first, each with the bound on its total that its size gives.
    """
    table, rows, sizes = node.table, node.rows, scratch.sizes
    codes, distinct = scratch.codes[0], scratch.codes[1]
    column = table.columns[guess]
    if column < len(table.words) and table.words[column] == guess:
        _read_column(table.patterns[column:], table.stride, rows, codes)
    else:
        for i in range(len(rows)):
            codes[i] = table.words[rows[i]]
        _read_column(context.full.patterns[guess:], context.full.stride, codes[: len(rows)], codes)
    count = 0
    for code in codes[: len(rows)]:
        distinct[unsigned(count)] = code
        count += sizes[code] == 0
        sizes[code] += 1
    wins = sizes[len(sizes) - 1]  # All green is the highest code.

    order, large = scratch.spare[2], 0
    for code in distinct[:count]:
        item, place = sizes[code] << 16 | code, large
        if sizes[code] >= 3:
            while place and order[place - 1] < item:
                order[place] = order[place - 1]
                place -= 1
            order[place] = item
            large += 1
        sizes[code] = len(rows)  # From here on, where the next member goes: small ones, aside.

    buckets, start = scratch.buckets[node.level][:large], 0
    for i in range(large):
        bucket, size = buckets[i], order[i] >> 16
        bucket.start, bucket.size = start, size
        bucket.bound[TOTAL] = 2 * size - 1
        sizes[order[i] & 0xFFFF] = start
        start += size
    members = scratch.rows[node.level + 1]
    for i in range(len(rows)):
        members[unsigned(sizes[codes[i]])] = rows[i]
        sizes[codes[i]] += 1
    for code in distinct[:count]:
        sizes[code] = 0
    return count, wins, buckets


@kernel
def _read_column(patterns: Codes, stride: int, rows: Ids, codes: Ids) -> None:
    """Copy the first pattern in each of the rows."""
    for i in range(len(rows)):
        codes[i] = patterns[unsigned(rows[i] * stride)]


@kernel
def members(scratch: Scratch, node: Node, bucket: Bucket) -> Ids:
    """Return the candidates in a bucket from the node's latest split."""
    return scratch.rows[node.level + 1, bucket.start : bucket.start + bucket.size]


@kernel
def _answer_has(context: Context, answer: int, feature: int) -> bool:
    return bool(context.full.has[feature, answer // BLOCK] >> answer % BLOCK & 1)


@kernel
def _with_candidates(context: Context, node: Node, key: Key, rows: Ids) -> Key:
    for row in rows:
        key = mix(key, context.word_keys[node.table.words[row]])
    return key


@kernel
def part(context: Context, node: Node, rows: Ids) -> Node:
    """Return the same position with only these candidates."""
    key = _with_candidates(context, node, node.hints, rows)
    return Node(node.table, rows, node.legal, node.hints, key, node.level + 1)


@kernel
def keys_after(context: Context, node: Node, guess: int, rows: Ids) -> tuple[Key, Key]:
    """Return the hints' key and the whole key of the node where `guess` has left `rows`."""
    hints = Key(0, 0)
    if context.mode == HARD:
        # The guess was legal, so it repeats every earlier hint: its own hints are all there are.
        for feature in context.features[guess]:
            if _answer_has(context, node.table.words[rows[0]], feature):
                hints = mix(hints, context.feature_keys[feature])
    elif context.mode == STRICT:
        # The guesses played and any candidate fix all the feedback.
        hints = mix(node.hints, context.word_keys[guess][2:])
    return hints, _with_candidates(context, node, hints, rows)


@kernel
def child(context: Context, scratch: Scratch, node: Node, guess: int, rows: Ids) -> Node:
    """Return the node where `guess` has left `rows`. It lasts until the next one at its level."""
    legal = node.legal
    if context.mode != NORMAL:
        legal = scratch.legal[node.level + 1][: len(legal)]
        for block in range(0, len(legal), 8):
            store(legal, block, load(node.legal, block))
        for feature in context.features[guess]:
            is_hint = _answer_has(context, node.table.words[rows[0]], feature)
            has, flip = node.table.has[feature], splat(legal, is_hint - 1)
            for block in range(0, len(legal) if is_hint or context.mode == STRICT else 0, 8):
                store(legal, block, both(load(legal, block), xor(load(has, block), flip)))
    hints, key = keys_after(context, node, guess, rows)
    return Node(node.table, rows, legal, hints, key, node.level + 1)


@routine
def root(context: Context, scratch: Scratch, played: Ids, rows: Ids) -> Node:
    """Return the node, on the full table, where the words played have left `rows`."""
    nothing = Key(0, 0)
    node = Node(context.full, rows, context.pool, nothing, nothing, -1)
    node = part(context, node, rows)
    for guess in played:
        node = child(context, scratch, node, guess, rows)
    return node
