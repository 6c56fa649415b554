"""Working out patterns, 64 at a time: for the full table, for narrowed ones, and in large scans.

A *part* of a word is one of its letters, with all the places that hold it. The colours of a guess's
tiles with one letter depend on that part of the guess and of the answer, and on nothing else. So a
pattern, as a number in base 3, is the sum of a *share* for each part of either word. Thousands of
words have only a few hundred parts between them. Working patterns out thus costs less than
gathering them from the full table, and that table is not cached.
"""

from treebuilder.search.kernels.arrays import Codes, Codes2D, Ids
from treebuilder.search.kernels.state import BLOCK, Lineup
from treebuilder.search.native.calls import entry, kernel, routine
from treebuilder.search.native.machine import (
    add,
    both,
    equal,
    greater,
    load,
    splat,
    store,
    xor,
)

AT_ONCE = 8 * BLOCK  # So few columns that their shares stay in the processor's cache.


@entry
def colour(lineup: Lineup, answers: Ids, guesses: Ids, patterns: Codes, stride: int) -> None:
    """Do what `fill_table` does."""
    fill_table(lineup, answers, guesses, patterns, stride)


@routine
def fill_table(lineup: Lineup, answers: Ids, guesses: Ids, patterns: Codes, stride: int) -> None:
    """Write a row of patterns for each answer, with a column for each guess."""
    for first in range(0, len(guesses), AT_ONCE):
        some = guesses[first : first + AT_ONCE]
        line_up(lineup, some)
        for row in range(len(answers)):
            codes = patterns[row * stride + first :]
            write_patterns(lineup, answers[row], False, len(some), codes, lineup.shares)


@kernel
def line_up(lineup: Lineup, words: Ids) -> None:
    """Choose the words that `write_patterns` sets against another."""
    _spell(lineup.spellings, words, lineup.letters)
    for part in range(len(lineup.is_written)):
        lineup.is_written[part] = False


@kernel
def _spell(spellings: Codes2D, words: Ids, letters: Codes2D) -> None:
    for place in range(len(letters)):
        for column in range(len(words)):
            letters[place, column] = spellings[words[column], place]


@kernel
def write_patterns(
    lineup: Lineup, word: int, is_guess: bool, count: int, codes: Codes, shares: Codes
) -> None:
    """Write a word's pattern with each of the `count` that are lined up, to the end of a block.

    All the words that are set against one line must be guesses, or all answers.
    """
    width, parts = count + BLOCK - 1 & -BLOCK, lineup.parts_of[word]
    for part in parts:
        if not lineup.is_written[part]:
            lineup.is_written[part] = True
            own = shares[part * width : part * width + width]
            _write_shares(lineup.letters, lineup.parts[part], is_guess, own)
    if len(parts) == 5:  # The usual length is written out, as LLVM unrolls nothing.
        a, b, c = parts[0] * width, parts[1] * width, parts[2] * width
        d, e = parts[3] * width, parts[4] * width
        for column in range(0, width, BLOCK):
            code = add(load(shares, a + column), load(shares, b + column))
            code = add(code, add(load(shares, c + column), load(shares, d + column)))
            store(codes, column, add(code, load(shares, e + column)))
        return
    for column in range(0, width, BLOCK):
        code = splat(codes, 0)
        for part in parts:
            code = add(code, load(shares, part * width + column))
        store(codes, column, code)


@routine
def _write_shares(letters: Codes2D, part: int, is_of_guess: bool, shares: Codes) -> None:
    """Write a part's share with each word that is lined up.

    A *stray* is a copy of the letter in one word where the other has none. The guess's strays are
    yellow for as long as the answer has some to spare.
    """
    length = len(letters)
    letter, of_guess = splat(letters, part >> length), splat(letters, is_of_guess)
    for column in range(0, len(shares), BLOCK):
        spare = asked = code = splat(letters, 0)
        for place in range(length):
            held = splat(letters, part >> place & 1)
            same = equal(load(letters[place], column), letter)
            spare = add(spare, both(xor(same, held), xor(held, of_guess)))
        for place in range(length):
            held = splat(letters, part >> place & 1)
            same = equal(load(letters[place], column), letter)
            green, stray = both(same, held), both(xor(same, held), xor(same, of_guess))
            tile = add(add(green, green), both(stray, greater(spare, asked)))
            code, asked = add(add(code, code), add(code, tile)), add(asked, stray)
        store(shares, column, code)
