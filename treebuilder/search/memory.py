"""Allocating what the kernels work in."""

import numpy as np

from treebuilder.game.game import Game
from treebuilder.game.rules import MODES
from treebuilder.search.kernels.memo import LINE
from treebuilder.search.kernels.narrow import MAX_WEIGHT
from treebuilder.search.kernels.scan import MAX_TILE
from treebuilder.search.kernels.state import (
    BLOCK,
    BUCKET,
    LEVELS,
    NO_LIMIT,
    Context,
    Longs,
    Scratch,
)
from treebuilder.search.table import PatternTable, aligned_zeros

# A quick search should not pay for clearing a large memo, so it starts small.
FIRST_MEMO_ENTRIES = 2**19
MEMO_GROWTH = 16  # To 128 MiB.
SCAN_AT_SIZE = 24
NARROW_AT_SIZE = 150
# With hints a narrowed table repays itself sooner, as every node below has legal guesses to sift.
NARROW_AT_GUESSES = {"normal": 2000, "hard": 250, "strict": 250}
_NARROWED_TABLES = 4
_MAX_NARROWED_CELLS = 2**25


def new_context(game: Game, table: PatternTable, entries: int) -> Context:
    """Set up an exact search, with a memo of at most this many entries (but at least four)."""
    lines = 1 << max(0, entries.bit_length() - 3)
    rules = game.rules
    return Context(
        full=table.full,
        pool=table.mask(game.pool),
        features=table.features,
        families=table.families,
        word_keys=_random_bits(1, len(table.words), 4),
        feature_keys=_random_bits(2, len(table.full.has), 2),
        goal_keys=_random_bits(3, 4, NO_LIMIT + 1, 2),
        memo=aligned_zeros((lines * LINE,), np.int64),
        signal=np.zeros(1, np.int64),
        mode=MODES.index(rules.mode),
        steady_pool=game.pool.issuperset(game.answers),
        scan_at_size=SCAN_AT_SIZE,
        narrow_at_size=NARROW_AT_SIZE,
        narrow_at_guesses=NARROW_AT_GUESSES[rules.mode],
        width=len(table.words),
    )


def with_larger_memo(context: Context) -> Context:
    """Enlarge the memo. Repeating the old one puts every entry where its key now points."""
    memo = aligned_zeros((MEMO_GROWTH, len(context.memo)), np.int64)
    memo[:] = context.memo
    return context._replace(memo=memo.ravel())


def with_width(context: Context, width: int) -> Context:
    """Set up a search of only the likeliest guesses. Its own keys keep it out of any proof."""
    return context._replace(width=width, goal_keys=_random_bits(3 + width, 4, NO_LIMIT + 1, 2))


def new_scratch(table: PatternTable) -> Scratch:
    """Set up one thread's working space."""
    answers, words, features = table.n_answers, len(table.words), len(table.full.has)
    levels, tables = LEVELS + 2, _NARROWED_TABLES
    cells = min(table.patterns.size, _MAX_NARROWED_CELLS)
    return Scratch(
        tally=aligned_zeros((8,), np.int64),
        rows=np.zeros((levels, answers + 2), np.uint16),
        legal=aligned_zeros((levels, table.n_blocks), np.int64),
        buckets=np.zeros((levels, answers // 3), BUCKET),
        guesses=np.zeros((levels, words), np.int64),
        targets=np.zeros((levels, NO_LIMIT), np.int64),
        patterns=aligned_zeros((tables, cells), table.dtype),
        words=np.zeros((tables, words), np.uint16),
        columns=np.zeros((tables, words), np.uint16),
        stand_ins=np.zeros((tables, words), np.uint16),
        has=aligned_zeros((tables, features, table.n_blocks), np.int64),
        pools=aligned_zeros((tables, table.n_blocks), np.int64),
        tile=aligned_zeros((MAX_TILE * BLOCK,), table.dtype),
        counts=np.zeros(BLOCK, np.uint16),
        codes=np.zeros((2, answers), np.uint16),
        seen=np.zeros(3**table.length, np.int64),
        sizes=np.zeros(3**table.length, np.int64),
        family_sizes=np.zeros(table.families.size, np.int64),
        weights=np.zeros(features, np.int64),
        ranked=np.zeros(words, np.int64),
        sources=np.zeros(words, np.uint16),
        spare=np.zeros((3, max(words, 2 * table.length * MAX_WEIGHT) + 8), np.int64),
        refuted=np.zeros(words, np.bool_),
        identity=np.arange(answers, dtype=np.uint16),
    )


def _random_bits(seed: int, *shape: int) -> Longs:
    return np.random.default_rng(seed).integers(-(2**63), 2**63, shape, np.int64)
