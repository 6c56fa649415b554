"""The shapes of the data that kernels work on.

Words are numbered with the answers first: the heaviest leading, and any that are *reserved* last.
So a position's first candidate is the heaviest that may be played. Costs count each game as many
times as its weight, which is 1 for every answer of a plain game.

A guess's *score* is the weight of the first candidates of its buckets: all that it and the next
guess can win. In a plain game that is the number of its buckets. Its *merit* is its score, and its
own weight again if it is a candidate.

A word of L letters has 2L *features*: "this letter stands in this place" for each place, and
"this letter occurs at least k times" for each copy of a letter. A pattern says exactly which
features the guess shares with the answer. Hard mode then demands those features of every later
guess; strict mode also forbids the guess's other features.
"""

from ctypes import Structure, c_bool, c_int64
from typing import Annotated, Any, NamedTuple

from treebuilder.search.kernels.arrays import (
    Codes,
    Codes2D,
    Flags,
    Ids,
    Ids2D,
    Ints,
    Ints2D,
    Labels2D,
    Longs,
    Longs2D,
    Longs3D,
)
from treebuilder.search.native.layout import Array, Record

BLOCK = 64  # Columns in a vector, and bits in a mask.
BYTE = 255  # The most that a byte holds, where a lane or half of one is used to count.
INFINITE = 1 << 36  # Above any total: a weight of 10**9 at 64 guesses.
NO_LIMIT = 100  # Above any limit on guesses.
UNKNOWN = -1
NO_WORD = 0xFFFF
LEVELS = 128  # Two for each guess of the deepest tree allowed: a family takes one as well.

NORMAL, HARD, STRICT = range(3)
LOSSES, TOTAL = range(2)
RUNNING, STOPPED, TOO_DEEP = range(3)  # Values of Context.signal.
NODES, CLOCK = range(2)  # Places in Scratch.tally.
# Places in Context.tile_kinds: a tile's two features; is it the letter's first copy; its only one?
HERE, ANYWHERE, IS_FIRST, IS_ONLY = range(4)


class Table(NamedTuple):
    """Patterns, a row for each answer and a column for each guess.

    The first columns are the answers themselves, so row i and column i are the same word.
    """

    patterns: Codes  # Flat: [row * stride + column].
    stride: int
    weights: Ints  # [row]
    words: Ids  # The word in each column.
    columns: Ids  # The inverse of `words`; arbitrary for a word with no column.
    has: Longs2D  # [feature, block]: a bit for each column with the feature.
    sharp: int  # No later block holds a guess that scores more than these blocks can.
    depth: int  # How many times the full table was narrowed to get this one.
    salt: int  # For the keys of its nodes: 0, unless its weights are not the game's.


class Key(NamedTuple):
    """A 128-bit hash."""

    slot: int
    check: int


class Node(NamedTuple):
    """A position in the search."""

    table: Table
    rows: Ids  # The candidates, in ascending order.
    weight: int  # Theirs in all.
    legal: Longs  # A bit for each column that the pool and the mode allow.
    hints: Key  # Identifies what the mode demands here.
    key: Key  # Identifies the candidates and the hints.
    made: int  # Guesses so far.
    level: int  # Depth of recursion, which selects scratch space.


class Goal(NamedTuple):
    """What to minimise from a node on. Limits count guesses from there.

    Only trees of at most `cap` guesses count; a node is never asked unless it has one. Of those,
    only the trees with the fewest losses at limit `first`, of those the fewest at `first + 1`, and
    so on below `end`. Those fewest losses are the node's *targets*. A tree meets them only if each
    of its subtrees meets its own, which is why the goal can be handed down.
    """

    kind: int  # Minimise the LOSSES at limit `end`, or the TOTAL.
    first: int
    end: int
    cap: int


class Known(NamedTuple):
    """What is known of a goal at a node."""

    bound: int  # Nothing costs less.
    exact: bool  # `guess` costs exactly that.
    guess: int  # Otherwise, the guess to try first.


class Shared(NamedTuple):
    """Where threads that search one node share out its guesses. Empty at a node of one's own."""

    best: Longs  # One item: cost << 16 | guess.
    claims: Longs  # [word]: 0 until a thread takes it; then -1, or -1 - cost if that is exact.
    stand_ins: Ids  # [word]: NO_WORD until guesses are listed for the total on a narrowed table.
    frontier: Longs  # One item, this thread's own: a floor on the guesses it has yet to finish.


class BucketFields(Structure):
    """A bucket of three or more candidates. `bound` is indexed by Goal.kind."""

    _fields_ = (
        ("start", c_int64),
        ("size", c_int64),
        ("weight", c_int64),
        ("first_weight", c_int64),
        ("bound", c_int64 * 2),
        ("key", c_int64 * 2),
        ("settled", c_bool),
        ("scanned", c_bool),
    )


Bucket = Annotated[Any, BucketFields]
Buckets = Annotated[Any, Array(BucketFields)]


class Context(Record):
    """What all threads share."""

    full: Table
    pool: Longs  # A bit for each word that may be played without being a candidate.
    features: Labels2D  # [word]: its features.
    tiles: Labels2D  # [word, place]: the kind of its tile.
    tile_kinds: Ints2D  # [kind]
    families: Labels2D  # [answer, place]: the same for answers that agree elsewhere.
    word_keys: Longs2D  # [word]: random bits for a candidate, then for a guess played.
    feature_keys: Longs2D  # [feature]: random bits.
    side_keys: Longs3D  # [first or second, side]: random bits for a group. See `large_buckets`.
    goal_keys: Longs3D  # [part of a goal, its value]: random bits.
    preference: Ints  # [word]: of two guesses that tie, the lower. See PatternTable.
    memo: Longs
    signal: Longs  # One item: RUNNING, or why the search must stop.
    mode: int
    free_guess: int  # The number of the guess that the mode does not bind, or 0.
    first_reserved: int  # Answers from this one on may be played only when no others are left.
    steady_pool: bool  # Does a tree for some candidates also serve any part of them?
    scan_at_size: int  # With fewer candidates one is often perfect, so they go before the scan.
    ceilings_at_size: int  # With so many, a scan goes by ceilings whatever else seems cheaper.
    narrow_at_size: int  # Leave the full table with this many candidates,
    narrow_at_guesses: int  # and any table with an eighth as many and this many guesses to try.
    small_size: int  # Buckets up to this size, and at times larger, are searched for losses first.
    share_at_size: int  # Those from this size on share out what a guess's bound lacks.
    width: int  # Guesses tried at a node. Only a search that tries all proves anything.


class Lineup(Record):
    """The words in the terms of `colour`, and one thread's room to work there."""

    spellings: Codes2D  # [word, place]
    parts: Longs  # Each is letter << length | a bit for each place. 0 is a part with no share.
    parts_of: Labels2D  # [word]: its parts, by their index.
    letters: Codes2D  # [place, column]: the words that are lined up.
    shares: Codes  # Flat: [part, column].
    is_written: Flags  # [part]: are its shares there yet?
    codes: Codes  # [column]


class Scratch(Record):
    """One thread's working space."""

    tally: Longs
    played: Ids  # The guesses on the way to the current node.
    lane_max: int  # The most that an item of `tile` holds.
    # One row for each level.
    rows: Ids2D
    legal: Longs2D
    hopeful: Longs2D  # A bit for each column that is not yet ruled out.
    buckets: Annotated[Any, Array(BucketFields, 2)]
    guesses: Longs2D
    met_trap: Flags  # Has a guess there failed by its losses?
    targets: Longs2D  # [limit]: see Goal.
    # One row for each narrowed table.
    patterns: Codes2D
    weights: Ints2D
    words: Ids2D
    columns: Ids2D
    stand_ins: Ids2D  # [word]: a word that was kept, and is at least as good.
    feature_counts: Longs2D  # [feature]: how many rows have it.
    has: Longs3D
    pools: Longs2D
    # Used within one call.
    lineup: Lineup
    tile: Codes  # A vector for each candidate.
    amounts: Ids  # [3 + candidate]: what it takes off a score if it opens no bucket.
    sums: Ids  # [lane]
    scores: Longs  # [lane]
    codes: Ids2D  # [2, candidate], and a block to spare: one guess's patterns, and what they show.
    seen: Longs  # [pattern]: when it was last seen, by the clock. `split` counts up from there.
    sizes: Longs  # [pattern]: zero between calls.
    family_sizes: Longs  # [family]: zero between calls.
    feature_scores: Longs  # [feature]
    classes: Ids  # [kind of tile]: see `count_classes`.
    tile_classes: Ids  # [place * BLOCK + lane]
    floors: Ids  # [column]: what `rule_out` has shown it to lose, or its largest bucket.
    ranked: Longs  # [word]: the guesses that `narrow` has yet to place.
    spare: Longs2D  # [3, words]: for functions that call no other user of it.
    refuted: Flags  # [word]
    ones: Ints  # [row]
