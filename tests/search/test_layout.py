"""Kernels check no types, so what Python hands them is checked first."""

from array import array

import numpy as np
import pytest

from treebuilder.search.kernels.arrays import Longs
from treebuilder.search.native.layout import Record, packer

pack = packer([Longs])


def test_numpy_and_the_standard_library_are_laid_out_alike():
    plain = array("q", [1, 2, 3])
    expected = [plain.buffer_info()[0], 8, 3]
    for buffer in plain, memoryview(plain), np.frombuffer(plain, np.int64):
        assert array("q", pack([buffer])).tolist() == expected


@pytest.mark.parametrize(
    "buffer",
    [np.zeros(4), np.zeros(4, np.int32), np.zeros((2, 2), np.int64), np.zeros(4, np.int64)[::2]],
    ids=["kind", "size", "axes", "gaps"],
)
def test_another_array_is_refused(buffer):
    with pytest.raises(TypeError):
        pack([buffer])


def test_a_record_changes_only_by_replacing_its_own_fields():
    class Pair(Record):
        left: int
        right: int

    pair = Pair(left=1, right=2)
    assert vars(pair.replace(left=3)) == {"left": 3, "right": 2}
    with pytest.raises(TypeError, match="lift"):
        pair.replace(lift=3)
    with pytest.raises(AttributeError):
        pair.left = 3
