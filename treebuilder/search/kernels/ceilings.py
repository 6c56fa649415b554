"""A ceiling on a guess's buckets from letter counts alone, which spares a scan most guesses.

A tile divides the candidates into three classes. If p buckets are divided by it, a class of m
candidates falls in at most min(p, m) of them, so there are then at most p + min(p, u) + min(p, v),
where u and v are the sizes of the two smaller classes. That holds for the tiles in any order, and
says most when those that divide best go first. Classes are counted up to a BYTE, so no more buckets
than that can be ruled out.
"""

from treebuilder.search.kernels.split import playable
from treebuilder.search.kernels.state import (
    ANYWHERE,
    BLOCK,
    BYTE,
    HERE,
    IS_FIRST,
    IS_ONLY,
    Context,
    Node,
    Scratch,
)
from treebuilder.search.native.calls import kernel
from treebuilder.search.native.machine import (
    add,
    both,
    high_bytes,
    lanes_above,
    least,
    load,
    lowest_bit,
    most,
    splat,
    store,
)


@kernel
def count_features(context: Context, scratch: Scratch, node: Node) -> None:
    """Set `scratch.feature_scores` to how many candidates have each feature."""
    counts = scratch.feature_scores
    for feature in range(len(counts)):
        counts[feature] = 0
    for row in node.rows:
        for feature in context.features[node.table.words[row]]:
            counts[feature] += 1


@kernel
def count_classes(context: Context, scratch: Scratch, node: Node) -> None:
    """Set `scratch.classes` to ceilings on each tile's two smaller classes, a byte each."""
    count_features(context, scratch, node)
    counts, size = scratch.feature_scores, len(node.rows)
    for tile in range(len(context.tile_kinds)):
        kind = context.tile_kinds[tile]
        green, present = counts[kind[HERE]], counts[kind[ANYWHERE]]
        # A green implies only a first copy. Another copy's green may leave this tile grey.
        yellow = present - green * kind[IS_FIRST]
        grey = size - (present if kind[IS_ONLY] else green)
        smallest = min(green, yellow, grey)
        middle = green + yellow + grey - smallest - max(green, yellow, grey)
        scratch.classes[tile] = min(middle, BYTE) << 8 | min(smallest, BYTE)


@kernel
def buckets_needed(context: Context, node: Node, need: int) -> int:
    """Return a floor on the buckets of a guess that scores `need`: the heaviest come first."""
    if node.weight == len(node.rows):
        return min(need, BYTE)
    count = 0
    if len(playable(context, node)) == len(node.rows):
        while need > 0 and count < min(len(node.rows), BYTE):
            need -= node.table.weights[node.rows[count]]
            count += 1
    return count


@kernel
def may_make(context: Context, scratch: Scratch, node: Node, block: int, buckets: int) -> int:
    """Return a mask of the block's legal guesses whose ceiling reaches so many buckets."""
    tiles, classes, lanes = context.tiles, scratch.classes, scratch.tile_classes
    mask = rest = int(node.legal[block])
    if buckets <= 1:
        return mask
    length, words = tiles.shape[1], node.table.words[block * BLOCK :]
    while rest:
        lane = lowest_bit(rest)
        rest &= rest - 1
        own = tiles[words[lane]]
        if length == 5:  # Written out, it takes half the time.
            lanes[lane] = classes[own[0]]
            lanes[lane + BLOCK] = classes[own[1]]
            lanes[lane + 2 * BLOCK] = classes[own[2]]
            lanes[lane + 3 * BLOCK] = classes[own[3]]
            lanes[lane + 4 * BLOCK] = classes[own[4]]
        else:
            for place in range(length):
                lanes[lane + place * BLOCK] = classes[own[place]]
    ceiling = splat(lanes, 1)
    for place in range(length):
        best = load(lanes, place * BLOCK)
        for later in range(place + 1, length):
            other = load(lanes, later * BLOCK)
            store(lanes, later * BLOCK, least(best, other))
            best = most(best, other)
        middle, smallest = high_bytes(best), both(best, splat(lanes, BYTE))
        ceiling = add(ceiling, add(least(ceiling, middle), least(ceiling, smallest)))
    return int(mask & lanes_above(ceiling, buckets - 1))
