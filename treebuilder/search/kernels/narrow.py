"""Giving a node a pattern table of its own, less the guesses that cannot matter there.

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

from treebuilder.search.kernels.ceilings import count_features
from treebuilder.search.kernels.colour import fill_table
from treebuilder.search.kernels.goals import is_tight, waits_left
from treebuilder.search.kernels.scan import candidates_in, sort_by_score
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
from treebuilder.search.native.calls import kernel, scalar_routine
from treebuilder.search.native.machine import (
    both,
    count_bits,
    lanes_above,
    load,
    lowest_bit,
    store,
)

MAX_FEATURE_SCORE = 50
_LEADING = 5


@kernel
def owns_table(node: Node) -> bool:
    """Does the node hold all the rows of a narrowed table? Only then are its features counted."""
    return node.table.depth > 0 and len(node.rows) == len(node.table.weights)


@kernel
def worth_narrowing(context: Context, node: Node, goal: Goal, guesses: int) -> bool:
    """Will trying this many guesses take enough scans, and long enough ones, to repay a table?"""
    is_enough = min(guesses, context.width) >= context.narrow_at_guesses
    return is_enough and len(node.rows) >= context.narrow_at_size // 8 and not is_tight(goal)


@scalar_routine
def narrow(context: Context, scratch: Scratch, node: Node) -> Node:
    """Return the same position on a smaller table, or unchanged if there is no room for one.

    It is unchanged before the free guess too, which needs the words that the hints now forbid.

    Each legal guess is given a stand-in: itself, or the guess it was dropped for. Other words that
    are no candidates are given NO_WORD.
    """
    old, depth, size = node.table, node.table.depth, len(node.rows)
    if depth == len(scratch.patterns) or size * old.stride > scratch.patterns.shape[1]:
        return node
    if waits_left(context, node.made):
        return node
    _score_features(context, scratch, node)
    ranked = scratch.ranked[: _rank_guesses(context, scratch, node)]
    legal, has = scratch.pools[depth], scratch.has[depth]
    # Whole vectors of masks, as `_cover` reads them.
    blocks = min(len(legal), (size + len(ranked)) // (8 * BLOCK) * 8 + 8)
    for feature in range(len(has)):
        for block in range(blocks if scratch.feature_scores[feature] else 0):
            has[feature, block] = 0
    for block in range(blocks):
        legal[block] = 0
    for word in range(scratch.stand_ins.shape[1]):
        scratch.stand_ins[depth, word] = NO_WORD

    for column in range(size):
        _place(context, scratch, node, node.rows[column], column)
    count, blunt = size, 0
    for item in ranked:
        word = old.words[item & 0xFFFF]
        cover = _cover(context, scratch, depth, word, 0, count)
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
    for row in range(size):
        scratch.weights[depth, row] = old.weights[node.rows[row]]
    words, columns = scratch.words[depth][:count], scratch.columns[depth]
    patterns, weights = scratch.patterns[depth], scratch.weights[depth][:size]
    fill_table(scratch.lineup, words[:size], words, patterns, stride)
    table = Table(patterns, stride, weights, words, columns, has, sharp, depth + 1, old.salt)
    rows, pool = context.full.words[:size], legal[:blocks]  # The first is 0, 1, 2, ...
    return Node(table, rows, node.weight, pool, node.hints, node.key, node.made, node.level)


@kernel
def _score_features(context: Context, scratch: Scratch, node: Node) -> None:
    """Score dead features 0, and live ones more the more evenly they divide the candidates."""
    scores, size = scratch.feature_scores, len(node.rows)
    count_features(context, scratch, node)
    for feature in range(len(scores)):
        count = scratch.feature_counts[node.table.depth, feature] = scores[feature]
        divides, may_be_hint = 0 < count < size, context.mode == HARD and count > 0
        if divides or may_be_hint or context.mode == STRICT:
            scores[feature] = 1 + 4 * (MAX_FEATURE_SCORE - 1) * count * (size - count) // size**2
        else:
            scores[feature] = 0
    # The best few outweigh all the rest. Guesses that have them then lie together, and a hint
    # empties whole blocks.
    for rank in range(_LEADING):
        best = top = 0
        for feature, score in enumerate(scores):
            if top < score <= MAX_FEATURE_SCORE:
                best, top = feature, score
        if top > 1:
            scores[best] += 512 << _LEADING - 1 - rank


@kernel
def _rank_guesses(context: Context, scratch: Scratch, node: Node) -> int:
    """List the legal guesses but the candidates in `scratch.ranked`, and return how many.

    Each is `score << 16 | column`, the highest first. A guess thus comes after all that cover it,
    and scans meet the likely best guesses early.
    """
    ranked, rows, count = scratch.ranked, node.rows, 0
    for block in range(len(node.legal)):
        own, rows = candidates_in(rows, block)
        mask = node.legal[block] & ~own
        while mask:
            lane = lowest_bit(mask)
            mask ^= 1 << lane
            score = 0
            for feature in context.features[node.table.words[block * BLOCK + lane]]:
                score += scratch.feature_scores[feature]
            ranked[count] = score << 16 | block * BLOCK + lane
            count += 1
    sort_by_score(scratch.spare, ranked[:count])
    return count


@kernel
def _place(context: Context, scratch: Scratch, node: Node, source: int, column: int) -> None:
    """Make the old table's column `source` the new table's `column`."""
    depth, word = node.table.depth, node.table.words[source]
    block, bit = column // BLOCK, 1 << column % BLOCK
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
    if first == end:
        return NO_WORD
    features, live = context.features[word], 0
    for i, feature in enumerate(features):
        live |= (scratch.feature_scores[feature] > 0) << i
    if count_bits(live) == len(features):
        return NO_WORD  # Only the word itself has all its features.
    for start in range(first // (8 * BLOCK) * 8, -(-end // BLOCK), 8):
        covers, rest = load(legal, start), live
        while rest:
            covers = both(covers, load(has[features[lowest_bit(rest)]], start))
            rest &= rest - 1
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
