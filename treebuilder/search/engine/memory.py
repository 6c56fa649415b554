"""Allocating what the kernels work in."""

import hashlib
import math
from ctypes import sizeof
from dataclasses import dataclass
from typing import Any

from treebuilder.game.game import Game
from treebuilder.game.rules import MODES
from treebuilder.search.engine.buffers import listed, paged_zeros, shaped, zeros
from treebuilder.search.engine.table import PatternTable
from treebuilder.search.kernels.memo import LINE
from treebuilder.search.kernels.scan import DIGITS
from treebuilder.search.kernels.scoring import MAX_TILE
from treebuilder.search.kernels.split import ASIDE
from treebuilder.search.kernels.state import (
    BLOCK,
    LEVELS,
    NO_LIMIT,
    BucketFields,
    Context,
    Scratch,
)

_NARROWED_TABLES = 4
_MAX_NARROWED_CELLS = 2**25


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Tuning:
    """Sizes and thresholds that change how long a search takes, but never what it proves."""

    # A quick search should not pay for clearing a large memo, so it starts small.
    memo_entries: int = 2**19
    memo_growth: int = 16  # To 128 MiB.
    memo_grows_at_size: int = 600  # A search with so large a branch is seldom quick.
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
        memo=paged_zeros("q", lines * LINE),
        signal=zeros("q", 1),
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
    size = len(context.memo)
    memo = paged_zeros("q", tuning.memo_growth * size)
    for start in range(0, len(memo), size):
        memo[start : start + size] = context.memo
    return context.replace(memo=memo)


def with_width(context: Context, width: int) -> Context:
    """Set up a search of only the likeliest guesses. Its own keys keep its costs from proofs."""
    return context.replace(width=width, goal_keys=_random_bits(3 + width, 4, NO_LIMIT + 1, 2))


def new_scratch(table: PatternTable) -> Scratch:
    """Set up one thread's working space."""
    answers, words, features = table.n_answers, len(table.words), len(table.full.has)
    levels, tables = LEVELS + 2, _NARROWED_TABLES
    cells = min(len(table.full.patterns), _MAX_NARROWED_CELLS)
    buckets = BucketFields * (answers // 3 + 1) * levels
    return Scratch(
        tally=paged_zeros("q", 8),
        played=zeros("H", levels),
        lane_max=256**table.full.patterns.itemsize - 1,
        rows=paged_zeros("H", levels, answers + ASIDE, is_sparse=True),
        legal=paged_zeros("q", levels, table.n_blocks),
        hopeful=paged_zeros("q", levels, table.n_blocks, is_sparse=True),
        buckets=buckets.from_buffer(paged_zeros("B", sizeof(buckets), is_sparse=True)),
        guesses=paged_zeros("q", levels, words, is_sparse=True),
        met_trap=zeros("?", levels),
        targets=zeros("q", levels, NO_LIMIT),
        patterns=paged_zeros(table.code, tables, cells),
        weights=zeros("i", tables, answers),
        words=zeros("H", tables, words),
        columns=zeros("H", tables, words),
        stand_ins=zeros("H", tables, words),
        feature_counts=zeros("q", tables, features),
        has=paged_zeros("q", tables, features, table.n_blocks),
        pools=paged_zeros("q", tables, table.n_blocks),
        lineup=table.new_lineup(),
        tile=paged_zeros(table.code, MAX_TILE * BLOCK),
        amounts=zeros("H", MAX_TILE + 3),
        sums=zeros("H", BLOCK),
        scores=zeros("q", BLOCK),
        codes=zeros("H", 2, answers + BLOCK),
        seen=zeros("q", 3**table.length),
        sizes=zeros("q", 3**table.length),
        family_sizes=zeros("q", answers * table.length),
        feature_scores=zeros("q", features),
        classes=zeros("H", len(table.pieces.tile_kinds)),
        tile_classes=paged_zeros("H", table.length * BLOCK),
        floors=zeros("H", table.n_blocks * BLOCK),
        ranked=zeros("q", words),
        spare=zeros("q", 3, max(words, DIGITS) + 8),
        refuted=zeros("?", words),
        ones=listed("i", [1]) * answers,
    )


def _random_bits(seed: int, *shape: int) -> Any:
    bits = hashlib.shake_128(b"%d" % seed).digest(8 * math.prod(shape))
    return shaped(bytearray(bits), "q", *shape)
