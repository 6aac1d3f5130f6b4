"""A drawing of cities that have only a table of distances: multidimensional scaling."""

import numpy as np

from cities.arrays import Floats, Points

WORK = 4e7  # landmarks squared times cities: every city is a landmark up to 340 of them
# An entry this many times most others, with no way round it, means "forbidden" and not "far".
FORBIDDEN_RATIO = 100.0
FLAT_AXIS = 1e-9  # an axis with this share of the first one's variance is rounding noise


def inferred_plane(matrix: Floats) -> Points:
    """Landmark scaling (de Silva and Tenenbaum): lay out a few cities, then the rest from them."""
    cities = len(matrix)
    count = min(cities, int((WORK / cities) ** 0.5))
    landmarks = np.arange(count) * cities // count
    reach = drawable_distances(matrix, landmarks)
    scale = reach.max()
    if scale == 0:
        return np.zeros((cities, 2))
    squared = (reach / scale) ** 2
    squared -= squared[:, landmarks].mean(axis=1, keepdims=True)
    products = -0.5 * (squared - squared.mean(axis=0))
    variances, axes = np.linalg.eigh(products[:, landmarks])
    plane = np.zeros((cities, 2))
    for axis, (variance, direction) in enumerate(
        zip(variances[:-3:-1], axes.T[:-3:-1], strict=True)
    ):
        if variance > FLAT_AXIS * variances[-1]:
            plane[:, axis] = np.einsum("l,lc->c", direction, products) / np.sqrt(variance)
    # An eigenvector's sign is arbitrary, so settle it: the first city goes to the upper right.
    plane *= np.where(plane[0] < 0, -scale, scale)
    return plane


def drawable_distances(matrix: Floats, landmarks: np.ndarray) -> Floats:
    """From each landmark to every city, the same both ways, by way of others where shorter."""
    reach: Floats = np.minimum(matrix[landmarks], matrix[:, landmarks].T, dtype=float)
    for row, landmark in enumerate(landmarks):
        np.minimum(reach, reach[:, landmark, None] + reach[row], out=reach)
    if reach.any():
        ordinary = reach <= FORBIDDEN_RATIO * np.median(reach[reach > 0])
        np.minimum(reach, reach[ordinary].max(), out=reach)
    return reach
