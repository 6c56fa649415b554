"""Copying a node's part of the pattern table, less the guesses that cannot matter there.

A feature is *live* if it can still affect play: in normal mode, if it divides the candidates; in
hard mode, if any candidate has it, for it may become a hint; in strict mode, always.

Two guesses with the same live features make the same buckets and leave the same hints, here and
at every node below, so one of them is enough.

A guess is *blunt* if another legal guess *covers* it: has all its live features. That guess is
legal wherever the blunt one is, and its buckets only divide the blunt one's further, so the top
score can be found without looking at blunt guesses. In normal mode with a steady pool they can
be dropped outright: a tree for a bucket also serves each part of it. That fails where the guesses
allowed depend on the bucket, so there the blunt guesses are kept, in the last columns.
"""

from treebuilder.search.kernels.arrays import (
    Codes,
    Ids,
)
from treebuilder.search.kernels.ceilings import count_features
from treebuilder.search.kernels.goals import is_tight, waits_left
from treebuilder.search.kernels.scan import sort_by_score
from treebuilder.search.kernels.state import (
    BLOCK,
    HARD,
    NO_WORD,
    STRICT,
    Context,
    Goal,
    Node,
    Scratch,
    Table,
)
from treebuilder.search.native.calls import kernel, routine
from treebuilder.search.native.machine import (
    both,
    lanes_above,
    load,
    lowest_bit,
    prefetch,
    store,
)

MAX_FEATURE_SCORE = 50


@kernel
def worth_narrowing(context: Context, goal: Goal, guesses: int) -> bool:
    """Will trying this many guesses take enough scans to repay the copying?"""
    return min(guesses, context.width) >= context.narrow_at_guesses and not is_tight(goal)


@routine
def narrow(context: Context, scratch: Scratch, node: Node) -> Node:
    """Return the same position on a smaller table, or unchanged if there is no room for one.

    It is unchanged before the free guess too, which needs the words that the hints now forbid.

    Each legal guess is given a stand-in: itself, or the guess it was dropped for.
    """
    old, depth, size = node.table, node.table.depth, len(node.rows)
    if depth == len(scratch.patterns) or size * old.stride > scratch.patterns.shape[1]:
        return node
    if waits_left(context, node.made):
        return node
    _score_features(context, scratch, node)
    ranked = scratch.ranked[: _rank_guesses(context, scratch, node)]
    sources, legal, has = scratch.sources, scratch.pools[depth], scratch.has[depth]
    # Whole vectors of masks, as `_cover` reads them.
    blocks = min(len(legal), (size + len(ranked)) // (8 * BLOCK) * 8 + 8)
    for feature in range(len(has)):
        for block in range(blocks if scratch.feature_scores[feature] else 0):
            has[feature, block] = 0
    for block in range(blocks):
        legal[block] = 0

    for column in range(size):
        _place(context, scratch, node, node.rows[column], column)
    count, blunt = size, 0
    for item in ranked:
        word = old.words[item & 0xFFFF]
        cover = (
            NO_WORD if context.mode == STRICT else _cover(context, scratch, depth, word, 0, count)
        )
        scratch.stand_ins[depth, word] = cover
        if cover == NO_WORD:
            _place(context, scratch, node, item & 0xFFFF, count)
            count += 1
        elif context.mode == HARD or not context.steady_pool:
            ranked[blunt] = item
            blunt += 1
    sharp = -(-count // BLOCK)

    # Live features score above 0, so only a twin can cover a guess without outscoring it.
    score, first = -1, count
    for item in ranked[:blunt]:
        if item >> 16 != score:
            score, first = item >> 16, count
        word = old.words[item & 0xFFFF]
        scratch.stand_ins[depth, word] = _cover(context, scratch, depth, word, first, count)
        if scratch.stand_ins[depth, word] == NO_WORD:
            _place(context, scratch, node, item & 0xFFFF, count)
            count += 1

    blocks = -(-count // BLOCK)
    stride = min(old.stride, (blocks | 1) * BLOCK)  # An odd stride spreads rows over the cache.
    patterns = scratch.patterns[depth]
    _copy_columns(node, old.patterns, sources[:count], patterns, stride)
    for row in range(size):
        scratch.weights[depth, row] = old.weights[node.rows[row]]
    words, columns = scratch.words[depth][:count], scratch.columns[depth]
    weights = scratch.weights[depth]
    table = Table(patterns, stride, weights, words, columns, has, sharp, depth + 1, old.salt)
    rows, pool = scratch.identity[:size], legal[:blocks]
    return Node(table, rows, node.weight, pool, node.hints, node.key, node.made, node.level)


@kernel
def _copy_columns(node: Node, source: Codes, columns: Ids, target: Codes, stride: int) -> None:
    """Copy the node's rows, four at a time. The last stands in for any after it."""
    rows, last, old = node.rows, len(node.rows) - 1, node.table.stride
    for a in range(0, len(rows), 4):
        b, c, d = min(a + 1, last), min(a + 2, last), min(a + 3, last)
        for later in rows[a + 4 : a + 8]:
            for block in range(len(node.legal)):
                if node.legal[block]:
                    prefetch(source, later * old + block * BLOCK)
        from_a, from_b = source[rows[a] * old :], source[rows[b] * old :]
        from_c, from_d = source[rows[c] * old :], source[rows[d] * old :]
        to_a, to_b = target[a * stride :], target[b * stride :]
        to_c, to_d = target[c * stride :], target[d * stride :]
        for new in range(len(columns)):
            at = columns[new]
            codes = from_a[at], from_b[at], from_c[at], from_d[at]
            to_a[new], to_b[new], to_c[new], to_d[new] = codes


@kernel
def _score_features(context: Context, scratch: Scratch, node: Node) -> None:
    """Score dead features 0, and live ones more the more evenly they divide the candidates."""
    scores, size = scratch.feature_scores, len(node.rows)
    count_features(context, scratch, node)
    for feature in range(len(scores)):
        count = scores[feature]
        divides, may_be_hint = 0 < count < size, context.mode == HARD and count > 0
        if divides or may_be_hint or context.mode == STRICT:
            scores[feature] = 1 + 4 * (MAX_FEATURE_SCORE - 1) * count * (size - count) // size**2
        else:
            scores[feature] = 0


@kernel
def _rank_guesses(context: Context, scratch: Scratch, node: Node) -> int:
    """List the legal guesses but the candidates in `scratch.ranked`, and return how many.

    Each is `score << 16 | column`, the highest first. A guess thus comes after all that cover it,
    and scans meet the likely best guesses early.
    """
    ranked, rows, count, next_row = scratch.ranked, node.rows, 0, 0
    for block in range(len(node.legal)):
        mask = node.legal[block]
        while next_row < len(rows) and rows[next_row] // BLOCK == block:
            mask &= ~(1 << rows[next_row] % BLOCK)
            next_row += 1
        while mask:
            lane = lowest_bit(mask)
            mask ^= 1 << lane
            score = 0
            for feature in context.features[node.table.words[block * BLOCK + lane]]:
                score += scratch.feature_scores[feature]
            ranked[count] = score << 16 | block * BLOCK + lane
            count += 1
    sort_by_score(scratch, ranked[:count])
    return count


@kernel
def _place(context: Context, scratch: Scratch, node: Node, source: int, column: int) -> None:
    """Make the old table's column `source` the new table's `column`."""
    depth, word = node.table.depth, node.table.words[source]
    block, bit = column // BLOCK, 1 << column % BLOCK
    scratch.sources[column] = source
    scratch.words[depth, column] = word
    scratch.columns[depth, word] = column
    scratch.stand_ins[depth, word] = word
    if source // BLOCK < len(node.legal) and node.legal[source // BLOCK] >> source % BLOCK & 1:
        scratch.pools[depth, block] |= bit
    for feature in context.features[word]:
        scratch.has[depth, feature, block] |= bit


@kernel
def _cover(context: Context, scratch: Scratch, depth: int, word: int, first: int, end: int) -> int:
    """Return the word in a legal new column from `first` to `end` that covers this, or NO_WORD."""
    has, legal, hits = scratch.has[depth], scratch.pools[depth], scratch.spare[1]
    live, count = scratch.spare[2], 0
    for feature in context.features[word]:
        live[count] = feature
        count += scratch.feature_scores[feature] > 0
    for start in range(first // (8 * BLOCK) * 8, -(-end // BLOCK), 8):
        covers = load(legal, start)
        for feature in live[:count]:
            covers = both(covers, load(has[feature], start))
        blocks = lanes_above(covers, 0)
        store(hits, 0, covers)
        while blocks:
            block = lowest_bit(blocks)
            blocks ^= 1 << block
            column = max(first, (start + block) * BLOCK)
            if column // BLOCK == start + block and hits[block] >> column % BLOCK:
                column += lowest_bit(hits[block] >> column % BLOCK)
                return int(scratch.words[depth, column])
    return NO_WORD
