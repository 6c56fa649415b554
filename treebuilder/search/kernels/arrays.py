"""The annotations for arrays. All are contiguous, and flat unless the name says otherwise."""

from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from treebuilder.search.native.layout import Array

Flags = Annotated[NDArray[np.bool_], Array(np.bool_)]
Bytes2D = Annotated[NDArray[np.uint8], Array(np.uint8, 2)]
Ids = Annotated[NDArray[np.uint16], Array(np.uint16)]
Ids2D = Annotated[NDArray[np.uint16], Array(np.uint16, 2)]
Ints = Annotated[NDArray[np.int32], Array(np.int32)]
Ints2D = Annotated[NDArray[np.int32], Array(np.int32, 2)]
Labels = Annotated[NDArray[np.uint32], Array(np.uint32)]
Labels2D = Annotated[NDArray[np.uint32], Array(np.uint32, 2)]
Longs = Annotated[NDArray[np.int64], Array(np.int64)]
Longs2D = Annotated[NDArray[np.int64], Array(np.int64, 2)]
Longs3D = Annotated[NDArray[np.int64], Array(np.int64, 3)]
Bits = Annotated[NDArray[np.uint64], Array(np.uint64)]
Bits2D = Annotated[NDArray[np.uint64], Array(np.uint64, 2)]
Floats = Annotated[NDArray[np.float64], Array(np.float64)]
Floats2D = Annotated[NDArray[np.float64], Array(np.float64, 2)]

# uint8, or uint16 where patterns or letters would not fit a byte. A function with such parameters
# is compiled for both widths, and only there can the items be read. Elsewhere, as a field, such
# an array can be sliced and passed on. All the ones in a call must have the same width.
Codes = Annotated[NDArray[Any], Array(None)]
Codes2D = Annotated[NDArray[Any], Array(None, 2)]
