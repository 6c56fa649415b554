"""The word lists as the kernels see them: numbered words, their features, and all patterns."""

import struct
from collections.abc import Collection, Container, Iterable, Sequence
from functools import cache, cached_property, partial
from itertools import compress
from typing import Any

from treebuilder.errors import InputError
from treebuilder.game.lists import WordLists
from treebuilder.game.patterns import TILES
from treebuilder.game.vocabulary import by_preference, offensive
from treebuilder.game.words import is_plain, joined, letters_of
from treebuilder.running import Budget, Runner, StopFlag
from treebuilder.search.engine.buffers import listed, paged_zeros, shaped, zeros
from treebuilder.search.kernels.arrays import Codes2D
from treebuilder.search.kernels.colour import AT_ONCE, colour
from treebuilder.search.kernels.numbering import (
    Numbers,
    Pieces,
    number_families,
    number_pieces,
    order_alike,
)
from treebuilder.search.kernels.scan import DIGITS
from treebuilder.search.kernels.state import BLOCK, Lineup, Table

MAX_TABLE_BYTES = 4 * 2**30
_MAX_SHARES = 2**25  # Cells, for each thread.
_HASHES = 15  # For each answer, to tell families apart.


class PatternTable:
    """Every guess's pattern against every answer, or against the `candidates` given.

    Those are numbered first, as `kernels.state` has it, then the `pool`, then the other words.

    budget: threads for a table of over `cells_per_call`, which raises Stopped if time runs out.
    code: the type of a pattern, and of a letter.
    weights: those of the words that are numbered first.
    preference: for each word, a number that settles ties, the lowest winning. It is the word's
        place in the order of preference; a guess that is no candidate adds the number of words
        to that, and an offensive word has twice that number added already.
    """

    def __init__(
        self,
        lists: WordLists,
        candidates: Sequence[str] | None = None,
        reserved: Collection[str] = (),
        budget: Budget | None = None,
        cells_per_call: int = MAX_TABLE_BYTES,
        pool: Container[str] = (),
    ) -> None:
        preferred, given = by_preference(lists), frozenset(candidates or lists.answers)
        self.length, self.n_answers = lists.length, len(given)
        self.first_reserved = len(given.difference(reserved))
        alphabet, letters = numbered_letters(preferred)
        self.code = "B" if max(3**self.length, len(alphabet)) <= 256 else "H"
        self._check_size(len(preferred), len(alphabet))

        is_answer = _are_in(given, preferred)
        order = list(compress(range(len(preferred)), is_answer))
        if lists.weights or reserved:
            order.sort(key=lambda i: (preferred[i] in reserved, -lists.weight(preferred[i])))
        alike = _alike_together(self._in_rows(letters), len(alphabet), _are_in(pool, preferred))
        order += [place for place in alike if not is_answer[place]]
        self.words = tuple(map(preferred.__getitem__, order))
        self.number = dict(zip(self.words, range(len(self.words)), strict=True))
        self.weights = list(map(lists.weight, self.words[: self.n_answers]))
        self.weight = sum(self.weights)
        self.preference = listed("i", order)
        for word in offensive() & self.number.keys():
            self.preference[self.number[word]] += 2 * len(self.words)

        # An odd number of blocks spreads the rows over the processor's cache.
        stride = (-(-len(self.words) // BLOCK) | 1) * BLOCK
        self.n_blocks = -(-stride // (8 * BLOCK)) * 8
        self._spellings = self._in_rows(numbered_letters(self.words)[1])
        self.pieces = self._number_pieces(len(alphabet))
        self.families = self._number_families()
        identity, weights = listed("H", range(len(self.words))), listed("i", self.weights)
        flat = self._colour_all(identity, stride, budget or Budget(), cells_per_call)
        has = self.pieces.has
        self.full = Table(flat, stride, weights, identity, identity, has, self.n_blocks, 0, 0)

    def _check_size(self, words: int, alphabet: int) -> None:
        if alphabet > 2**16:
            raise InputError(f"{alphabet:,} different letters are over the limit of 65,536")
        size = self.n_answers * words * struct.calcsize(self.code)
        if size > MAX_TABLE_BYTES:
            raise InputError(
                f"{self.n_answers:,} answers and {words:,} guesses need a pattern table "
                f"of {size / 2**30:.1f} GiB, over the limit of {MAX_TABLE_BYTES >> 30} GiB"
            )

    def _in_rows(self, letters: Sequence[int]) -> Any:
        words = len(letters) // self.length
        return shaped(listed(self.code, letters), self.code, words, self.length)

    def _number_pieces(self, alphabet: int) -> Pieces:
        """Do so in room for as many as there could be, and return what is used."""
        words, length, room = len(self.words), self.length, partial(paged_zeros, is_sparse=True)
        features = 2 * length * min(alphabet, words)
        numbers = Numbers(
            features=room("I", 1 + 2 * length * alphabet),
            tiles=room("I", 1 + (length + 1) * features),
            parts=room("I", 1 + (alphabet << length)),
        )
        pieces = Pieces(
            features=room("I", words, 2 * length),
            has=room("q", features, self.n_blocks),
            tiles=room("I", words, length),
            tile_kinds=room("i", words * length, 4),
            parts_of=room("I", words, length),
            parts=room("q", words * length),
        )
        number_pieces(self._spellings, numbers, pieces)
        return pieces._replace(
            has=pieces.has[: numbers.features[0]],
            tile_kinds=pieces.tile_kinds[: numbers.tiles[0]],
            parts=pieces.parts[: numbers.parts[0]],
        )

    def _number_families(self) -> Any:
        families, hashes = zeros("I", self.n_answers, self.length), _HASHES * self.n_answers
        numbers = paged_zeros("I", 1 + hashes * self.length, is_sparse=True)
        number_families(self._spellings, hashes, numbers, families)
        return families

    def new_lineup(self) -> Lineup:
        """Set up one thread's room to work out patterns, if possible for all answers at once."""
        parts = self.pieces.parts
        columns = min(self.n_answers + BLOCK, _MAX_SHARES // len(parts))
        columns = max(AT_ONCE, columns // BLOCK * BLOCK)
        return Lineup(
            spellings=self._spellings,
            parts=parts,
            parts_of=self.pieces.parts_of,
            letters=paged_zeros(self.code, self.length, columns),
            shares=paged_zeros(self.code, len(parts) * columns, is_sparse=True),
            is_written=zeros("?", len(parts)),
            codes=paged_zeros(self.code, columns),
        )

    def _colour_all(self, words: Any, stride: int, budget: Budget, cells: int) -> Any:
        patterns = paged_zeros(self.code, self.n_answers * stride)
        step = max(1, cells // stride)

        def fill(first: int) -> None:
            answers = words[first : min(first + step, self.n_answers)]
            colour(self.new_lineup(), answers, words, patterns[first * stride :], stride)

        if self.n_answers <= step:
            fill(0)
            return patterns
        with Runner(budget, StopFlag()) as runner:
            runner.each(fill, range(0, self.n_answers, step))
        runner.raise_if_pressed()
        return patterns

    def numbers(self, words: Iterable[str]) -> list[int]:
        """Return the words' numbers."""
        return list(map(self.number.__getitem__, words))

    def mask(self, words: Container[str]) -> Any:
        """Return a bit for each of the words, without empty blocks at the end."""
        # The flags, last first, are the digits of one long binary number.
        digits = _are_in(words, self.words).translate(bytes.maketrans(b"\0\1", b"01"))
        bits = int(digits[::-1], 2)
        blocks = shaped(bytearray(bits.to_bytes(8 * self.n_blocks, "little")), "q")
        return blocks[: -(-bits.bit_length() // BLOCK)]  # A kernel may read on to a vector's end.

    def split(self, guess: int, answers: list[int]) -> dict[str, list[int]]:
        """Return the buckets in pattern order, without the one that the guess wins."""
        buckets: dict[int, list[int]] = {}
        codes = self.full.patterns[guess :: self.full.stride]
        for answer in answers:
            if answer != guess:
                buckets.setdefault(codes[answer], []).append(answer)
        return {_spell(code, self.length): buckets[code] for code in sorted(buckets)}

    @cached_property
    def patterns(self) -> Codes2D:
        """NumPy's view of them, as [answer, word], with some padding after the last word."""
        import numpy as np

        return np.asarray(self.full.patterns).reshape(self.n_answers, -1)

    @cached_property
    def by_alphabet(self) -> Any:
        """Each word's place in the alphabet."""
        places = {word: place for place, word in enumerate(sorted(self.words))}
        return listed("i", map(places.__getitem__, self.words))


@cache
def _spell(code: int, length: int) -> str:
    return "".join(TILES[code // 3**power % 3] for power in reversed(range(length)))


def numbered_letters(words: Sequence[str]) -> tuple[list[str], Sequence[int]]:
    """Return the letters in order, and those of one word after another as places among them."""
    if is_plain(text := joined(words, "")):
        alphabet = [letter for letter in map(chr, range(128)) if letter in text]
        codes = text.translate({ord(letter): place for place, letter in enumerate(alphabet)})
        return alphabet, listed("B", codes.encode())
    spelt = list(map(letters_of, words))
    alphabet = sorted(set().union(*spelt))
    number = {letter: place for place, letter in enumerate(alphabet)}
    return alphabet, [number[letter] for word in spelt for letter in word]


def _are_in(some: Container[str], words: Sequence[str]) -> bytearray:
    return bytearray(map(some.__contains__, words))


def _alike_together(letters: Any, alphabet: int, in_pool: bytearray) -> Any:
    room = paged_zeros("q", 5, max(len(letters), alphabet, DIGITS) + 1, is_sparse=True)
    order = zeros("H", len(letters))
    order_alike(letters, alphabet, shaped(in_pool, "?"), room, order)
    return order
