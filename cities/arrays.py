"""Names for the arrays that every package passes around."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.int32]
Flags: TypeAlias = NDArray[np.bool_]

Points: TypeAlias = Floats  # a row a point
Segments: TypeAlias = Floats  # shape (count, 2 ends, 2 axes)
Edges: TypeAlias = Ints  # a row a pair of cities
Tour: TypeAlias = Ints  # every city once, in visiting order
