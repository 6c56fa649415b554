"""Numbering what words are made of: the features and tiles of `state`, the parts of `colour`."""

from typing import NamedTuple

from treebuilder.search.kernels.arrays import Ints2D, Labels, Labels2D, Longs, Longs2D
from treebuilder.search.kernels.state import BLOCK
from treebuilder.search.native.calls import entry, kernel
from treebuilder.search.native.machine import count_bits


class Numbers(NamedTuple):
    """Each kind is numbered as it is met: [0] counts them, and [1 + key] is 1 + a key's number."""

    features: Labels
    tiles: Labels
    parts: Labels


class Pieces(NamedTuple):
    """The fields of `Context`, `Table` and `Lineup` that follow from the spellings alone."""

    features: Labels2D
    has: Longs2D
    tiles: Labels2D
    tile_kinds: Ints2D
    parts_of: Labels2D
    parts: Longs


@entry
def number_pieces(letters: Labels2D, numbers: Numbers, pieces: Pieces) -> None:
    """Fill in the pieces of each word, given its letters."""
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
            kind[0], kind[1], kind[2], kind[3] = here, anywhere, earlier == 0, is_only

            part = 0 if earlier else letter << length | places
            pieces.parts_of[word, place] = _number(numbers.parts, part)
            pieces.parts[pieces.parts_of[word, place]] = part


@kernel
def _number(numbers: Labels, key: int) -> int:
    if not numbers[1 + key]:
        numbers[0] += 1
        numbers[1 + key] = numbers[0]
    return int(numbers[1 + key]) - 1
