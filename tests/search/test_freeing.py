"""An engine's memory is given back with its result, without waiting for the collector."""

import gc
import weakref

import pytest

import treebuilder
from treebuilder.search.engine import memory, table

MOVES = ["slate:..y.."]
CALLS = {
    "exact": lambda: treebuilder.build(after=MOVES),
    "worst": lambda: treebuilder.build(after=MOVES, objective="worst", mode="hard"),
    "greedy": lambda: treebuilder.build("crony", after=MOVES, objective="entropy"),
    "cut": lambda: treebuilder.build("qajaq", mode="hard", time_limit=0.4),
    "advice": lambda: treebuilder.advise(MOVES),
    "cut advice": lambda: treebuilder.advise(["qajaq:....."], time_limit=0.5),
    "greedy advice": lambda: treebuilder.advise(MOVES, objective="entropy"),
    "ranking": lambda: treebuilder.rank(words=["fight", "might", "light", "night"]),
}


@pytest.fixture
def arrays(monkeypatch):
    """Weak references to the memory of tables, memos and scratch, with the collector off."""
    made, allocate = [], table.paged_zeros

    def noted(*arguments, **options):
        array = allocate(*arguments, **options)
        made.append(weakref.ref(array.obj))
        return array

    for module in table, memory:
        monkeypatch.setattr(module, "paged_zeros", noted)
    gc.disable()
    yield made
    gc.enable()


@pytest.mark.parametrize("name", CALLS)
def test_a_result_keeps_none_of_its_engine(name, arrays):
    result = CALLS[name]()
    assert result and arrays
    assert [len(array()) for array in arrays if array() is not None] == []
