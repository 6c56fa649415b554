"""The annotations for arrays. All are contiguous, and flat unless the name says otherwise.

A kernel sees NumPy's arrays. Python may hand it any buffer with such items.
"""

from typing import TYPE_CHECKING, Annotated, Any

from treebuilder.search.native.layout import Array

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Flags = Annotated["NDArray[np.bool_]", Array("?")]
Bytes2D = Annotated["NDArray[np.uint8]", Array("B", 2)]
Ids = Annotated["NDArray[np.uint16]", Array("H")]
Ids2D = Annotated["NDArray[np.uint16]", Array("H", 2)]
Ints = Annotated["NDArray[np.int32]", Array("i")]
Ints2D = Annotated["NDArray[np.int32]", Array("i", 2)]
Labels = Annotated["NDArray[np.uint32]", Array("I")]
Labels2D = Annotated["NDArray[np.uint32]", Array("I", 2)]
Longs = Annotated["NDArray[np.int64]", Array("q")]
Longs2D = Annotated["NDArray[np.int64]", Array("q", 2)]
Longs3D = Annotated["NDArray[np.int64]", Array("q", 3)]
Bits = Annotated["NDArray[np.uint64]", Array("Q")]
Bits2D = Annotated["NDArray[np.uint64]", Array("Q", 2)]
Floats = Annotated["NDArray[np.float64]", Array("d")]
Floats2D = Annotated["NDArray[np.float64]", Array("d", 2)]

# uint8, or uint16 where patterns or letters would not fit a byte. A function with such parameters
# is compiled for both widths, and only there can the items be read. Elsewhere, as a field, such
# an array can be sliced and passed on. All the ones in a call must have the same width.
Codes = Annotated["NDArray[Any]", Array(None)]
Codes2D = Annotated["NDArray[Any]", Array(None, 2)]
