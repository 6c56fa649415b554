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
from treebuilder.search.kernels.state import BLOCK
from treebuilder.search.native.calls import entry, kernel
from treebuilder.search.native.machine import count_bits

_SORTED_LETTERS = 32  # Rarer ones do not count in the order of the words.


class Numbers(NamedTuple):
    """Each kind is numbered as it is met: [0] counts them, and [1 + key] is 1 + a key's number."""

    features: Labels
    tiles: Labels
    parts: Labels
    families: Labels


class Pieces(NamedTuple):
    """The fields of `Context`, `Table` and `Lineup` that follow from the spellings alone."""

    features: Labels2D
    has: Longs2D
    tiles: Labels2D
    tile_kinds: Ints2D
    parts_of: Labels2D
    parts: Longs
    families: Labels2D


@entry
def order_alike(letters: Codes2D, alphabet: int, in_pool: Flags, room: Longs2D, order: Ids) -> None:
    """List the words of the pool and then the others, each by which common letters they have.

    A hint, or a letter that no candidate has, then spares a scan whole blocks.

    room: four rows of zeros.
    """
    items, bits = room[2], room[3]
    for word in range(len(letters)):
        for letter in letters[word]:
            items[letter] = items[letter] + (1 << 16) | letter
    sort_by_score(room, items[:alphabet])
    for rank in range(min(alphabet, _SORTED_LETTERS)):
        bits[items[rank] & 0xFFFF] = 1 << _SORTED_LETTERS - 1 - rank
    for word in range(len(letters)):
        key = int(in_pool[word]) << _SORTED_LETTERS
        for letter in letters[word]:
            key |= bits[letter]
        items[word] = key << 16 | word
    sort_by_score(room, items[: len(letters)])
    for place in range(len(letters)):
        order[place] = items[place] & 0xFFFF


@entry
def number_pieces(letters: Codes2D, numbers: Numbers, pieces: Pieces) -> None:
    """Fill in the pieces of each word, and the families of as many as there is room for."""
    length = letters.shape[1]
    for word in range(len(letters)):
        for place in range(length):
            letter, places, others = int(letters[word, place]), 0, 0
            for other in range(length):
                places |= int(letters[word, other] == letter) << other
                others = others * 1_000_003 + int(letters[word, other]) * (other != place)
            earlier, is_only = count_bits(places & (1 << place) - 1), places == 1 << place

            here = _number(numbers.features, 2 * length * letter + place)
            anywhere = _number(numbers.features, 2 * length * letter + length + earlier)
            pieces.features[word, place], pieces.features[word, length + place] = here, anywhere
            for feature in here, anywhere:
                pieces.has[feature, word // BLOCK] |= 1 << word % BLOCK

            tile = _number(numbers.tiles, here * (length + 1) + earlier + (not is_only))
            pieces.tiles[word, place], kind = tile, pieces.tile_kinds[tile]
            kind[0], kind[1], kind[2], kind[3] = here, anywhere, earlier == 0, is_only

            part = 0 if earlier else letter << length | places
            pieces.parts_of[word, place] = _number(numbers.parts, part)
            pieces.parts[pieces.parts_of[word, place]] = part

            if word < len(pieces.families):
                # If two hashes collide, the larger family that results serves as well.
                key = others % ((len(numbers.families) - 1) // length) * length + place
                pieces.families[word, place] = _number(numbers.families, key)


@kernel
def _number(numbers: Labels, key: int) -> int:
    if not numbers[1 + key]:
        numbers[0] += 1
        numbers[1 + key] = numbers[0]
    return int(numbers[1 + key]) - 1
