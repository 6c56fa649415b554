"""Filling the pattern table.

A *part* of an answer is one of its letters, with all the places that hold it. A guess's tiles with
that letter depend on nothing else, so a pattern, as a number in base 3, is the sum of a *share*
for each part. Thousands of answers have only a few hundred parts between them. Filling
the table thus costs little more than touching its memory, and it is not cached.
"""

from treebuilder.search.kernels.arrays import Codes, Codes2D, Longs, Longs2D
from treebuilder.search.kernels.state import BLOCK
from treebuilder.search.native.calls import entry, kernel
from treebuilder.search.native.machine import add, both, equal, greater, load, splat, store, xor


@entry
def colour(
    letters: Codes2D, parts: Longs, parts_of: Longs2D, patterns: Codes2D, shares: Codes2D
) -> None:
    """Write each guess's pattern for some answers.

    letters: [place, word], padded to whole blocks.
    parts: each is letter << length | a bit for each place. 0 is a part with no share.
    parts_of: [answer]: its parts, by their index.
    patterns: [answer, word].
    shares: scratch, [part, any number of whole blocks].
    """
    length, stride = letters.shape
    for first in range(0, stride, shares.shape[1]):
        width = min(shares.shape[1], stride - first)
        for part in range(len(parts)):
            _write_shares(letters, first, parts[part], shares[part][:width])
        for row in range(len(patterns)):
            for column in range(0, width, BLOCK):
                code = splat(letters, 0)
                for place in range(length):
                    code = add(code, load(shares[parts_of[row, place]], column))
                store(patterns[row], first + column, code)


@kernel
def _write_shares(letters: Codes2D, first: int, part: int, shares: Codes) -> None:
    length = len(letters)
    zero, one, letter = splat(letters, 0), splat(letters, 1), splat(letters, part >> length)
    for column in range(0, len(shares), BLOCK):
        spare = asked = code = zero  # A tile is yellow while copies outside the greens remain.
        for place in range(length):
            if part >> place & 1:
                spare = add(spare, xor(equal(load(letters[place], first + column), letter), one))
        for place in range(length):
            same = equal(load(letters[place], first + column), letter)
            if part >> place & 1:
                tile = add(same, same)
            else:
                tile, asked = both(same, greater(spare, asked)), add(asked, same)
            code = add(add(code, code), add(code, tile))
        store(shares, column, code)
