"""The word lists as the kernels see them: numbered words, their features, and all patterns."""

import math
import mmap
import sys
from collections.abc import Collection, Container, Iterable, Sequence
from contextlib import suppress
from functools import cache, cached_property
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from treebuilder.errors import InputError
from treebuilder.game.lists import WordLists
from treebuilder.game.patterns import TILES
from treebuilder.game.vocabulary import by_preference, offensive
from treebuilder.game.words import is_plain, joined, letters_of
from treebuilder.running import Budget, Runner, StopFlag
from treebuilder.search.kernels.arrays import Flags, Ids, Longs
from treebuilder.search.kernels.colour import AT_ONCE, colour
from treebuilder.search.kernels.numbering import Numbers, Pieces, number_pieces
from treebuilder.search.kernels.state import BLOCK, Lineup, Table

MAX_TABLE_BYTES = 4 * 2**30
_MAX_SHARES = 2**25  # Cells, for each thread.


class PatternTable:
    """Every guess's pattern against every answer, or against the `candidates` given.

    Those are numbered first, as `kernels.state` has it, then the `pool`, then the other words.

    budget: threads for a table of over `cells_per_call`, which raises Stopped if time runs out.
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
        is_answer, in_pool = _are_in(given, preferred), _are_in(pool, preferred)
        answers = np.flatnonzero(is_answer).tolist()
        if lists.weights or reserved:
            answers.sort(key=lambda i: (preferred[i] in reserved, -lists.weight(preferred[i])))
        alphabet, letters = numbered_letters(preferred)
        others = _alike_together(letters, in_pool)
        order = np.concatenate([answers, others[~is_answer[others]]])
        self.words, letters = tuple(map(preferred.__getitem__, order.tolist())), letters[order]
        self.weights = list(map(lists.weight, self.words[: len(answers)]))
        self.weight = sum(self.weights)
        self.first_reserved = len(given.difference(reserved))
        self.number = dict(zip(self.words, range(len(self.words)), strict=True))
        self.length = lists.length
        self.n_answers = len(answers)
        self.preference = order.astype(np.int32)
        self.preference[self.numbers(offensive() & self.number.keys())] += 2 * len(self.words)

        self.dtype = np.min_scalar_type(max(3**self.length, len(alphabet)) - 1)
        # An odd number of blocks spreads the rows over the processor's cache.
        stride = (-(-len(self.words) // BLOCK) | 1) * BLOCK
        self._check_size(len(alphabet))

        self.n_blocks = -(-stride // (8 * BLOCK)) * 8
        self.pieces = _pieces(letters, len(alphabet), self.n_blocks)
        self.families = _families(letters[: self.n_answers])
        self._spellings = letters.astype(self.dtype)
        identity = np.arange(len(self.words), dtype=np.uint16)
        self.patterns = self._colour_all(identity, stride, budget or Budget(), cells_per_call)
        weights, has = np.array(self.weights, np.int32), self.pieces.has
        self.full = Table(
            self.patterns.ravel(), stride, weights, identity, identity, has, self.n_blocks, 0, 0
        )

    def _check_size(self, alphabet: int) -> None:
        if self.dtype.itemsize > 2:
            raise InputError(f"{alphabet:,} different letters are over the limit of 65,536")
        size = self.n_answers * len(self.words) * self.dtype.itemsize
        if size > MAX_TABLE_BYTES:
            raise InputError(
                f"{self.n_answers:,} answers and {len(self.words):,} guesses need a pattern table "
                f"of {size / 2**30:.1f} GiB, over the limit of {MAX_TABLE_BYTES >> 30} GiB"
            )

    def new_lineup(self) -> Lineup:
        """Set up one thread's room to work out patterns, if possible for all answers at once."""
        parts = self.pieces.parts
        columns = min(self.n_answers + BLOCK, _MAX_SHARES // len(parts))
        columns = max(AT_ONCE, columns // BLOCK * BLOCK)
        return Lineup(
            spellings=self._spellings,
            parts=parts,
            parts_of=self.pieces.parts_of,
            letters=aligned_zeros((self.length, columns), self.dtype),
            shares=aligned_zeros((len(parts) * columns,), self.dtype, is_sparse=True),
            is_written=np.zeros(len(parts), np.bool_),
            codes=aligned_zeros((columns,), self.dtype),
        )

    def _colour_all(self, words: Ids, stride: int, budget: Budget, cells: int) -> NDArray[Any]:
        patterns = aligned_zeros((self.n_answers, stride), self.dtype)
        step = max(1, cells // stride)

        def fill(first: int) -> None:
            rows = patterns[first : first + step]
            colour(self.new_lineup(), words[first:][: len(rows)], words, rows.ravel(), stride)

        if self.n_answers <= step:
            fill(0)
            return patterns
        with Runner(budget, StopFlag()) as runner:
            runner.each(fill, range(0, self.n_answers, step))
        runner.raise_if_pressed()
        return patterns

    def numbers(self, words: Iterable[str]) -> Ids:
        """Return the words' numbers."""
        return np.fromiter(map(self.number.__getitem__, words), np.uint16)

    def mask(self, words: Container[str]) -> Longs:
        """Return a bit for each of the words, without empty blocks at the end."""
        flags = np.zeros(self.n_blocks * BLOCK, bool)
        flags[: len(self.words)] = _are_in(words, self.words)
        blocks = np.packbits(flags, bitorder="little").view(np.int64)
        # A view, so that a kernel may read on to the end of a vector.
        return blocks[: len(np.trim_zeros(blocks, "b"))]

    def split(self, guess: int, answers: list[int]) -> dict[str, list[int]]:
        """Return the buckets in pattern order, without the one that the guess wins."""
        buckets: dict[int, list[int]] = {}
        codes = self.patterns[:, guess].data
        for answer in answers:
            if answer != guess:
                buckets.setdefault(codes[answer], []).append(answer)
        return {_spell(code, self.length): buckets[code] for code in sorted(buckets)}

    @cached_property
    def by_alphabet(self) -> NDArray[np.intp]:
        """Each word's place in the alphabet."""
        return np.argsort(self.numbers(sorted(self.words)))


@cache
def _spell(code: int, length: int) -> str:
    return "".join(TILES[code // 3**power % 3] for power in reversed(range(length)))


def numbered_letters(words: Sequence[str]) -> tuple[list[str], NDArray[np.uint32]]:
    """Return the letters in order, and each word's as places among them."""
    if is_plain(text := joined(words, "")):
        alphabet = [letter for letter in map(chr, range(128)) if letter in text]
        codes = text.translate({ord(letter): place for place, letter in enumerate(alphabet)})
        letters = np.frombuffer(codes.encode(), np.uint8).reshape(len(words), -1)
        return alphabet, letters.astype(np.uint32)
    spelt = list(map(letters_of, words))
    alphabet = sorted(set().union(*spelt))
    number = {letter: place for place, letter in enumerate(alphabet)}
    return alphabet, np.array([[number[letter] for letter in word] for word in spelt], np.uint32)


def _are_in(some: Container[str], words: Sequence[str]) -> Flags:
    return np.frombuffer(bytes(map(some.__contains__, words)), np.bool_)


def _alike_together(letters: NDArray[np.uint32], in_pool: Flags) -> NDArray[np.intp]:
    """Order the words by the pool, and then by which common letters they have.

    A hint, or a letter that no candidate has, then spares a scan whole blocks.
    """
    commonness = np.bincount(letters.ravel())
    ranks = np.argsort(np.argsort(-commonness, kind="stable"))
    bits = np.bitwise_or.reduce(np.right_shift(1 << 61, ranks)[letters.T])
    return np.argsort(-(bits | in_pool.astype(np.int64) << 62), kind="stable")


def _pieces(letters: NDArray[np.uint32], alphabet: int, blocks: int) -> Pieces:
    """Number the words' pieces in room for as many as there could be, and return what is used."""

    def room(dtype: DTypeLike, *shape: int) -> NDArray[Any]:
        return aligned_zeros(shape, dtype, is_sparse=True)

    words, length = letters.shape
    features = 2 * length * min(alphabet, words)
    keys = 2 * length * alphabet, (length + 1) * features, alphabet << length
    numbers = Numbers(*(room(np.uint32, 1 + count) for count in keys))
    pieces = Pieces(
        features=room(np.uint32, words, 2 * length),
        has=room(np.int64, features, blocks),
        tiles=room(np.uint32, words, length),
        tile_kinds=room(np.int32, letters.size, 4),
        parts_of=room(np.uint32, words, length),
        parts=room(np.int64, letters.size),
    )
    number_pieces(letters, numbers, pieces)
    return pieces._replace(
        has=pieces.has[: numbers.features[0]],
        tile_kinds=pieces.tile_kinds[: numbers.tiles[0]],
        parts=pieces.parts[: numbers.parts[0]],
    )


def _families(letters: NDArray[np.uint32]) -> NDArray[np.uint32]:
    """Number each answer's spellings with one letter blanked out.

    They are compared by a hash. If two collide, the larger family that results serves as well.
    """
    answers, length = letters.shape
    terms = letters * np.cumprod(np.full(length, 1_000_003, np.uint64))
    numbers = [np.searchsorted(np.sort(keys), keys) for keys in terms.sum(axis=1) - terms.T]
    return np.array(np.stack(numbers, axis=1) + answers * np.arange(length), np.uint32)


def aligned_zeros(
    shape: tuple[int, ...], dtype: DTypeLike, *, is_sparse: bool = False
) -> NDArray[Any]:
    """Return an array on pages of its own: they take no memory until used, and none once freed.

    is_sparse: so little of it is used that huge pages would be a waste.
    """
    count = math.prod(shape)
    size = count * np.dtype(dtype).itemsize + 64  # A vector may be read past the end.
    try:
        pages = mmap.mmap(-1, size, access=mmap.ACCESS_COPY)
    except OSError:
        raise MemoryError from None
    if sys.platform == "linux" and not is_sparse:
        with suppress(OSError):
            pages.madvise(mmap.MADV_HUGEPAGE)
    return np.frombuffer(pages, dtype, count).reshape(shape)
