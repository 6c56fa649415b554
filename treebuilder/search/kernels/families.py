"""Families: candidates that differ in one place only, like ?IGHT. They are what loses games."""

from treebuilder.search.kernels.state import Buckets, Context, Node, Scratch
from treebuilder.search.native.calls import routine


@routine
def find_families(context: Context, scratch: Scratch, node: Node, left: int) -> tuple[int, Buckets]:
    """Return disjoint families too large to play one by one, as a count and buckets.

    `left` is at least three, and the whole node does not count as a family.
    """
    words, sizes, buckets = node.table.words, scratch.family_sizes, scratch.buckets[node.level]
    free, members = scratch.spare[0], scratch.rows[node.level + 1]
    n_free, count, start = len(node.rows), 0, 0
    for i in range(n_free):
        free[i] = node.rows[i]
    while True:
        size, place, largest = 0, 0, 0
        for row in free[:n_free]:
            for i, family in enumerate(context.families[words[row]]):
                sizes[family] += 1
                if sizes[family] > size:
                    size, place, largest = sizes[family], i, family
        for row in free[:n_free]:
            for family in context.families[words[row]]:
                sizes[family] = 0
        if size <= left or size == len(node.rows):
            return count, buckets

        buckets[count].start, buckets[count].size = start, size
        count += 1
        others = 0
        for row in free[:n_free]:
            if context.families[words[row], place] == largest:
                members[start] = row
                start += 1
            else:
                free[others] = row
                others += 1
        n_free = others
