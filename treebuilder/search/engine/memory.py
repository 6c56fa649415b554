"""Allocating what the kernels work in."""

import hashlib
import math
from dataclasses import dataclass, replace

import numpy as np

from treebuilder.game.game import Game
from treebuilder.game.rules import MODES
from treebuilder.search.engine.table import PatternTable, aligned_zeros
from treebuilder.search.kernels.arrays import Longs
from treebuilder.search.kernels.memo import LINE
from treebuilder.search.kernels.scan import DIGITS
from treebuilder.search.kernels.scoring import MAX_TILE
from treebuilder.search.kernels.split import ASIDE
from treebuilder.search.kernels.state import (
    BLOCK,
    BUCKET,
    LEVELS,
    NO_LIMIT,
    Context,
    Scratch,
)

_NARROWED_TABLES = 4
_MAX_NARROWED_CELLS = 2**25


@dataclass(frozen=True, kw_only=True)
class Tuning:
    """Sizes and thresholds that change how long a search takes, but never what it proves."""

    # A quick search should not pay for clearing a large memo, so it starts small.
    memo_entries: int = 2**19
    memo_growth: int = 16  # To 128 MiB.
    scan_at_size: int = 16
    ceilings_at_size: int = 300
    small_size: int = 18
    share_at_size: int = 100
    narrow_at_size: int = 150
    narrow_at_guesses: int = 2000
    # With hints a narrowed table repays itself sooner, as every node below has guesses to sift.
    narrow_at_guesses_with_hints: int = 150
    # A proof that takes longer than this is set aside, while searches of these widths find good
    # trees: to fall back on, and for the proof to beat.
    patience_seconds: float = 3.0
    draft_widths: tuple[int, ...] = (4, 16, 64)
    # If it then takes this much longer, it pauses for at most so long to raise the lower bound.
    floors_after_seconds: float = 30.0
    floors_seconds: float = 15.0
    # Cells of the table that one call colours or scores: few enough to keep an eye on the clock.
    coloured_per_call: int = 2**26
    scored_per_call: int = 2**23
    finishing_seconds: float = 60e-6  # For each answer, to finish and replay a tree cut short.
    unnoticed_seconds: float = 0.5  # A time limit may be passed by this much.


def new_context(game: Game, table: PatternTable, tuning: Tuning) -> Context:
    """Set up an exact search, with a memo of at least four entries."""
    lines = 1 << max(0, tuning.memo_entries.bit_length() - 3)
    rules = game.rules
    return Context(
        full=table.full,
        pool=table.mask(game.pool),
        features=table.pieces.features,
        tiles=table.pieces.tiles,
        tile_kinds=table.pieces.tile_kinds,
        small_size=tuning.small_size,
        share_at_size=tuning.share_at_size,
        families=table.families,
        word_keys=_random_bits(1, len(table.words), 4),
        feature_keys=_random_bits(2, len(table.full.has), 2),
        side_keys=_random_bits(0, 2, 2 * len(table.full.has), 2),
        goal_keys=_random_bits(3, 4, NO_LIMIT + 1, 2),
        preference=table.preference,
        memo=aligned_zeros((lines * LINE,), np.int64),
        signal=np.zeros(1, np.int64),
        mode=MODES.index(rules.mode),
        free_guess=rules.free_guess or 0,
        first_reserved=table.first_reserved,
        # Two reserved answers are best played in turn, whatever tree they were part of.
        steady_pool=game.pool.issuperset(table.words[: table.first_reserved])
        and table.n_answers - table.first_reserved <= 2,
        scan_at_size=tuning.scan_at_size,
        ceilings_at_size=tuning.ceilings_at_size,
        narrow_at_size=tuning.narrow_at_size,
        narrow_at_guesses=tuning.narrow_at_guesses
        if rules.mode == "normal"
        else tuning.narrow_at_guesses_with_hints,
        width=len(table.words),
    )


def with_larger_memo(context: Context, tuning: Tuning) -> Context:
    """Enlarge the memo. Repeating the old one puts every entry where its key now points."""
    memo = aligned_zeros((tuning.memo_growth, len(context.memo)), np.int64)
    memo[:] = context.memo
    return replace(context, memo=memo.ravel())


def with_width(context: Context, width: int) -> Context:
    """Set up a search of only the likeliest guesses. Its own keys keep its costs from proofs."""
    return replace(context, width=width, goal_keys=_random_bits(3 + width, 4, NO_LIMIT + 1, 2))


def new_scratch(table: PatternTable) -> Scratch:
    """Set up one thread's working space."""
    answers, words, features = table.n_answers, len(table.words), len(table.full.has)
    levels, tables = LEVELS + 2, _NARROWED_TABLES
    cells = min(table.patterns.size, _MAX_NARROWED_CELLS)
    return Scratch(
        tally=aligned_zeros((8,), np.int64),
        played=np.zeros(levels, np.uint16),
        lane_max=int(np.iinfo(table.dtype).max),
        rows=np.zeros((levels, answers + ASIDE), np.uint16),
        legal=aligned_zeros((levels, table.n_blocks), np.int64),
        hopeful=np.zeros((levels, table.n_blocks), np.int64),
        buckets=aligned_zeros((levels, answers // 3), BUCKET, is_sparse=True),
        guesses=aligned_zeros((levels, words), np.int64, is_sparse=True),
        met_trap=np.zeros(levels, np.bool_),
        targets=np.zeros((levels, NO_LIMIT), np.int64),
        patterns=aligned_zeros((tables, cells), table.dtype),
        weights=np.zeros((tables, answers), np.int32),
        words=np.zeros((tables, words), np.uint16),
        columns=np.zeros((tables, words), np.uint16),
        stand_ins=np.zeros((tables, words), np.uint16),
        feature_counts=np.zeros((tables, features), np.int64),
        has=aligned_zeros((tables, features, table.n_blocks), np.int64),
        pools=aligned_zeros((tables, table.n_blocks), np.int64),
        lineup=table.new_lineup(),
        tile=aligned_zeros((MAX_TILE * BLOCK,), table.dtype),
        amounts=np.zeros(MAX_TILE + 3, np.uint16),
        sums=np.zeros(BLOCK, np.uint16),
        scores=np.zeros(BLOCK, np.int64),
        codes=np.zeros((2, answers + BLOCK), np.uint16),
        seen=np.zeros(3**table.length, np.int64),
        sizes=np.zeros(3**table.length, np.int64),
        family_sizes=np.zeros(table.families.size, np.int64),
        feature_scores=np.zeros(features, np.int64),
        classes=np.zeros(len(table.pieces.tile_kinds), np.uint16),
        tile_classes=aligned_zeros((table.length * BLOCK,), np.uint16),
        floors=np.zeros(table.n_blocks * BLOCK, np.uint16),
        ranked=np.zeros(words, np.int64),
        spare=np.zeros((3, max(words, DIGITS) + 8), np.int64),
        refuted=np.zeros(words, np.bool_),
        ones=np.ones(answers, np.int32),
        identity=np.arange(answers, dtype=np.uint16),
    )


def _random_bits(seed: int, *shape: int) -> Longs:
    return np.frombuffer(
        hashlib.shake_128(b"%d" % seed).digest(8 * math.prod(shape)), np.int64
    ).reshape(shape)
