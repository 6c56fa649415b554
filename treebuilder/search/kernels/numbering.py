"""Numbering the words, and their pieces: the features and tiles of `state`, the parts of `colour`.

Letters come as numbers, in a row for each word.
"""

from typing import NamedTuple

from treebuilder.search.kernels.arrays import (
    Codes2D,
    Flags,
    Ids,
    Ints2D,
    Labels,
    Labels2D,
    Longs,
    Longs2D,
)
from treebuilder.search.kernels.scan import sort_by_score
from treebuilder.search.kernels.state import ANYWHERE, BLOCK, HERE, IS_FIRST, IS_ONLY
from treebuilder.search.native.calls import entry, kernel
from treebuilder.search.native.machine import count_bits

_SORTED_LETTERS = 32  # Rarer ones do not count in the order of the words.


class Numbers(NamedTuple):
    """Each kind is numbered as it is met: [0] counts them, and [1 + key] is 1 + a key's number."""

    features: Labels  # Keys below 2 * length * the letters of the alphabet.
    tiles: Labels  # Below (length + 1) * the features.
    parts: Labels  # Below the letters << length.


class Pieces(NamedTuple):
    """The fields of `Context`, `Table` and `Lineup` that follow from each word's spelling alone."""

    features: Labels2D
    has: Longs2D
    tiles: Labels2D
    tile_kinds: Ints2D
    parts_of: Labels2D
    parts: Longs


@entry
def order_alike(letters: Codes2D, alphabet: int, in_pool: Flags, room: Longs2D, order: Ids) -> None:
    """List the words of the pool and then the others, each by which common letters they have.

    A hint, or a letter that no candidate has, then spares a scan whole blocks.

    room: five rows of zeros, the first two for sorting.
    """
    commonest, bits, words = room[2][:alphabet], room[3], room[4][: len(letters)]
    for word in range(len(letters)):
        for letter in letters[word]:
            commonest[letter] = (commonest[letter] + (1 << 16)) | letter
    sort_by_score(room, commonest)
    for rank, item in enumerate(commonest[:_SORTED_LETTERS]):
        bits[item & 0xFFFF] = 1 << _SORTED_LETTERS - 1 - rank
    for word in range(len(letters)):
        key = int(in_pool[word]) << _SORTED_LETTERS
        for letter in letters[word]:
            key |= bits[letter]
        words[word] = key << 16 | word
    sort_by_score(room, words)
    for place, item in enumerate(words):
        order[place] = item & 0xFFFF


@entry
def number_pieces(letters: Codes2D, numbers: Numbers, pieces: Pieces) -> None:
    """Fill in the pieces of each word."""
    length = letters.shape[1]
    for word in range(len(letters)):
        for place in range(length):
            letter, places = int(letters[word, place]), 0
            for other in range(length):
                places |= int(letters[word, other] == letter) << other
            earlier, is_only = count_bits(places & (1 << place) - 1), places == 1 << place

            here = _number(numbers.features, 2 * length * letter + place)
            anywhere = _number(numbers.features, 2 * length * letter + length + earlier)
            pieces.features[word, place], pieces.features[word, length + place] = here, anywhere
            for feature in here, anywhere:
                pieces.has[feature, word // BLOCK] |= 1 << word % BLOCK

            tile = _number(numbers.tiles, here * (length + 1) + earlier + (not is_only))
            pieces.tiles[word, place], kind = tile, pieces.tile_kinds[tile]
            kind[HERE], kind[ANYWHERE] = here, anywhere
            kind[IS_FIRST], kind[IS_ONLY] = earlier == 0, is_only

            part = 0 if earlier else letter << length | places
            pieces.parts_of[word, place] = _number(numbers.parts, part)
            pieces.parts[pieces.parts_of[word, place]] = part


@entry
def number_families(letters: Codes2D, hashes: int, numbers: Labels, families: Labels2D) -> None:
    """Number each answer's spellings with one letter blanked out.

    They are compared by one of so many hashes. A few in a hundred collide, and the larger family
    that results serves as well.

    numbers: as in `Numbers`, for keys below `hashes` times the length.
    """
    answers, length = families.shape
    for answer in range(answers):
        for place in range(length):
            hashed = 0
            for other in range(length):
                hashed = hashed * 1_000_003 + int(letters[answer, other]) * (other != place)
            families[answer, place] = _number(numbers, hashed % hashes * length + place)


@kernel
def _number(numbers: Labels, key: int) -> int:
    if not numbers[1 + key]:
        numbers[0] += 1
        numbers[1 + key] = numbers[0]
    return int(numbers[1 + key]) - 1
