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

        copies = _copies(places := _places(letters))
        self.features = _features(letters, copies)
        self.tiles, self.tile_kinds = _tiles(self.features, places, copies)
        self.families = _families(letters[: self.n_answers])
        self.n_blocks = -(-stride // (8 * BLOCK)) * 8
        has = np.zeros((int(self.features.max()) + 1, self.n_blocks), np.int64)
        numbers = np.arange(len(self.words))[:, None]
        np.bitwise_or.at(has, (self.features, numbers // BLOCK), 1 << numbers % BLOCK)

        self._spellings, self._parts = letters.astype(self.dtype), _parts(letters, places, copies)
        identity = np.arange(len(self.words), dtype=np.uint16)
        self.patterns = self._colour_all(identity, stride, budget or Budget(), cells_per_call)
        weights = np.array(self.weights, np.int32)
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
        parts, parts_of = self._parts
        columns = min(self.n_answers + BLOCK, _MAX_SHARES // len(parts))
        columns = max(AT_ONCE, columns // BLOCK * BLOCK)
        return Lineup(
            spellings=self._spellings,
            parts=parts,
            parts_of=parts_of,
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

    def mask(self, words: Iterable[str]) -> Longs:
        """Return a bit for each of the words, without empty blocks at the end."""
        flags = np.zeros(self.n_blocks * BLOCK, bool)
        flags[self.numbers(words)] = True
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

    def largest_buckets(self, guesses: list[int], answers: list[int]) -> list[int]:
        """Return the weight of each guess's heaviest bucket."""
        codes, weights = self.patterns[np.ix_(answers, guesses)], self.full.weights[answers]
        return list(np.max([weights @ (codes == row) for row in codes], axis=0).tolist())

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
        codes = np.frombuffer(text.encode(), np.uint8).astype(np.uint32)
        return sorted(set(text)), _renumbered(codes).reshape(len(words), -1)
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


def _renumbered(values: NDArray[Any]) -> NDArray[np.uint32]:
    """Replace each of some small numbers by its place among those that occur."""
    occurs = np.zeros(values.max() + 1, bool)
    occurs[values] = True
    return np.take(np.cumsum(occurs, dtype=np.uint32) - 1, values)


def _places(letters: NDArray[np.uint32]) -> NDArray[np.uint32]:
    """For each word and place, return a bit for every place that holds the same letter."""
    by_place = letters.T.copy()
    places = np.zeros_like(by_place)
    for place, there in enumerate(by_place):
        places |= (by_place == there) * np.uint32(1 << place)
    return places.T.copy()


def _copies(places: NDArray[np.uint32]) -> NDArray[np.uint32]:
    """For each word and place, count the earlier places that hold the same letter."""
    length = places.shape[1]
    counts = np.array([bits.bit_count() for bits in range(1 << length)], np.uint32)
    return np.take(counts, places & (1 << np.arange(length, dtype=np.uint32)) - 1)


def _features(letters: NDArray[np.uint32], copies: NDArray[np.uint32]) -> NDArray[np.uint32]:
    """Number each word's (letter, place) and (letter, which copy) pairs."""
    length = letters.shape[1]
    first, places = letters * 2 * length, np.arange(length, dtype=np.uint32)
    return _renumbered(np.hstack([first + places, first + length + copies]))


def _tiles(
    features: NDArray[np.uint32], places: NDArray[np.uint32], copies: NDArray[np.uint32]
) -> tuple[NDArray[np.uint32], NDArray[np.int32]]:
    """Return `tiles` and `tile_kinds`, as `kernels.state` has them."""
    length, is_only = places.shape[1], places & places - 1 == 0
    tiles = _renumbered(features[:, :length] * (length + 1) + copies + ~is_only)
    some = np.zeros(tiles.max() + 1, np.intp)
    some[tiles.ravel()] = np.arange(tiles.size)
    word, place = np.divmod(some, length)
    facts = features[:, :length], features[:, length:], copies == 0, is_only
    return tiles, np.stack([fact[word, place] for fact in facts], axis=1).astype(np.int32)


def _parts(
    letters: NDArray[np.uint32], places: NDArray[np.uint32], copies: NDArray[np.uint32]
) -> tuple[Longs, NDArray[np.uint32]]:
    """Return `parts` and `parts_of`, as `kernels.state` has them."""
    each = (letters << letters.shape[1] | places) * (copies == 0)
    return np.flatnonzero(np.bincount(each.ravel())), _renumbered(each)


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
