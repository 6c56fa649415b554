"""Triples under a joint score, which are too many to prove: start well, and change one word."""

from functools import partial
from itertools import combinations

import numpy as np

from treebuilder.analysis.openings.board import Board
from treebuilder.analysis.openings.demands import Demands
from treebuilder.analysis.openings.score import Score
from treebuilder.analysis.openings.search import Search
from treebuilder.analysis.openings.spelling import Chosen, Numbers
from treebuilder.analysis.openings.team import Team
from treebuilder.analysis.openings.weighted import tiles

EXACT_UP_TO = 200  # Words in a pool whose triples can all be tried.
STARTS = 1000
LEADERS = 100
METHOD = (
    f"the {STARTS:,} best by tiles, then every change of one word in the leading {LEADERS}, "
    "until no change helped"
)


def improve(
    score: Score, demands: Demands, lead: Chosen, board: Board, team: Team, pool: Numbers
) -> None:
    """Fill the board, which has room for at least LEADERS, with triples found by METHOD."""
    search = Search(score, demands, lead, board, team)
    search.greedily(pool, 3)
    starts = Board(STARTS)
    try:
        Search(tiles(demands.spelling, 2, 1), demands, lead, starts, team).run(pool, 3)
    finally:
        for _, triple in starts.entries:
            search.last_word(triple[:2], np.array(triple[2:]))

    def complete(pair: Chosen) -> None:
        search.last_word(pair, pool[~np.isin(pool, pair)])

    tried: set[Chosen] = set()
    while True:
        kept = (pair for _, triple in board.entries[:LEADERS] for pair in combinations(triple, 2))
        if not (pairs := [pair for pair in dict.fromkeys(kept) if pair not in tried]):
            return
        team.run(partial(complete, pair) for pair in pairs)
        tried.update(pairs)
