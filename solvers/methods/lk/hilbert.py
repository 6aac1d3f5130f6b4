"""The order of points along Hilbert's curve: a rough tour, and a numbering that suits the cache."""

import numpy as np

from cities.arrays import Floats, Ints, Points
from solvers.kernels.compiler import kernel
from solvers.kernels.greedy import ascending

BITS = 16  # of each coordinate; cities in one cell of this grid keep their given order


def hilbert_order(points: Points) -> Ints:
    x, y = points[:, 0] - points[:, 0].min(), points[:, 1] - points[:, 1].min()
    span = max(x.max(), y.max()) or 1.0
    along = np.empty(len(points))
    _measure_along(x / span, y / span, along)
    return ascending(along)


@kernel
def _measure_along(xs: Floats, ys: Floats, along: Floats) -> None:
    for point in range(len(along)):
        x, y, cell = int(xs[point] * (2**BITS - 1)), int(ys[point] * (2**BITS - 1)), 0
        for bit in range(BITS - 1, -1, -1):
            right, top = x >> bit & 1, y >> bit & 1
            cell = 4 * cell + (3 * right ^ top)
            # The curve lies mirrored in the two lower quarters. Masks, as branches here are random.
            swap, invert = (x ^ y) & (top - 1), -right & (top - 1)
            x, y = x ^ swap ^ invert, y ^ swap ^ invert
        along[point] = cell
