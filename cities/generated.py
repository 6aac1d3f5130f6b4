"""Cities in patterns, on a square of side 1,000."""

from __future__ import annotations  # naming np.random would import it, which takes 10 ms

import numpy as np

from cities.arrays import Points

SIDE = 1000.0


def scattered(count: int, chance: np.random.Generator) -> Points:
    return SIDE * chance.random((count, 2))


def clustered(count: int, chance: np.random.Generator) -> Points:
    """Normal clouds, more of them and smaller as the count grows."""
    clusters = max(1, round(count**0.5 / 1.5))
    # A cluster to a cell of a loose grid, so that they seldom merge.
    across = int(np.ceil((2 * clusters) ** 0.5))
    cells = np.column_stack(np.divmod(chance.permutation(across**2)[:clusters], across))
    centres = cells + chance.uniform(0.2, 0.8, (clusters, 2))
    members = chance.permutation(count) % clusters
    points: Points = SIDE / across * (centres[members] + chance.normal(0, 0.2, (count, 2)))
    return points


def circle(count: int, chance: np.random.Generator) -> Points:
    angles = 2 * np.pi * chance.permutation(count) / count
    points: Points = SIDE / 2 * (1 + np.column_stack([np.cos(angles), np.sin(angles)]))
    return points


def grid(count: int, chance: np.random.Generator) -> Points:
    """As square as it can be; the top row may be short."""
    across = int(np.ceil(count**0.5))
    rows, columns = np.divmod(chance.permutation(count), across)
    points: Points = SIDE / across * np.column_stack([columns, rows])
    return points
