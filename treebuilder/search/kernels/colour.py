"""Filling the pattern table."""

from treebuilder.search.kernels.arrays import Codes, Codes2D
from treebuilder.search.kernels.machine import add, both, equal, greater, load, splat, store, xor
from treebuilder.search.kernels.state import BLOCK
from treebuilder.search.native.calls import entry


@entry
def colour(letters: Codes2D, first_answer: int, patterns: Codes2D, missed: Codes) -> None:
    """Write each guess's pattern, as a number in base 3, for a run of answers.

    letters: [place, word], padded to whole blocks.
    patterns: [answer - first_answer, word].
    missed: scratch, a vector for each place.
    """
    length, stride = letters.shape
    zero, one = splat(letters, 0), splat(letters, 1)
    for row in range(len(patterns)):
        answer = first_answer + row
        for column in range(0, stride, BLOCK):
            for place in range(length):
                green = equal(load(letters[place], column), splat(letters, letters[place, answer]))
                store(missed, place * BLOCK, xor(green, one))
            code = zero
            for place in range(length):
                # A tile is yellow while the answer has more copies of its letter outside the
                # greens than earlier tiles have asked for.
                letter = load(letters[place], column)
                spare = asked = zero
                for other in range(length):
                    same = equal(letter, splat(letters, letters[other, answer]))
                    spare = add(spare, both(same, load(missed, other * BLOCK)))
                for other in range(place):
                    same = equal(letter, load(letters[other], column))
                    asked = add(asked, both(same, load(missed, other * BLOCK)))
                miss = load(missed, place * BLOCK)
                green = xor(miss, one)
                tile = add(add(green, green), both(miss, greater(spare, asked)))
                code = add(add(code, code), add(code, tile))
            store(patterns[row], column, code)
