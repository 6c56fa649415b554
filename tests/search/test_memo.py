"""Kernels are plain Python too, so these small ones are called as they stand."""

import numpy as np

from treebuilder.search.kernels.memo import LINE, recall, remember
from treebuilder.search.kernels.state import INFINITE, NO_WORD, Key, Known

MISS = Known(0, False, NO_WORD)


def test_the_largest_values_fit():
    memo = np.zeros(LINE, np.int64)
    remember(memo, Key(-1, -(2**63)), 65535, Known(INFINITE, True, 65534))
    assert recall(memo, Key(-1, -(2**63))) == (INFINITE, True, 65534)
    assert recall(memo, Key(-1, 5)) == MISS


def test_a_torn_entry_is_a_miss():
    first, second = np.zeros((2, LINE), np.int64)
    remember(first, Key(0, 0x1234_5678_9ABC), 9, Known(20, True, 1))
    remember(second, Key(0, 0x7654_3210_FEDC), 9, Known(21, True, 2))
    first[1] = second[1]
    assert recall(first, Key(0, 0x1234_5678_9ABC)) == MISS
    assert recall(first, Key(0, 0x7654_3210_FEDC)) == MISS


def test_the_smallest_position_makes_way_and_knowledge_only_grows():
    memo = np.zeros(LINE, np.int64)
    for size in 8, 5, 7, 6, 9:
        remember(memo, Key(0, size), size, Known(2 * size, False, size))
    assert recall(memo, Key(0, 5)) == MISS
    remember(memo, Key(0, 8), 8, Known(15, False, 0))
    assert [recall(memo, Key(0, size)).bound for size in (6, 7, 8, 9)] == [12, 14, 16, 18]
