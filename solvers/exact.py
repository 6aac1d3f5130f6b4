"""The shortest route through a few cities, by dynamic programming over sets of cities.

Bellman, and Held and Karp, 1962. It is plain numpy, so that asking never waits for the compiler.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from cities import Problem

MOST_CITIES = 16  # about ten milliseconds; each further city doubles that


def shortest_length(problem: Problem) -> float:
    if len(problem) == 1:
        return 0.0
    costs, route = _costs(problem), problem.route
    if route.closed:
        best = _cheapest_path(costs[0, 1:], costs[1:, 1:], costs[1:, 0])
    else:
        first, last = (_only(city, len(problem)) for city in (route.start, route.end))
        best = _cheapest_path(first.astype(costs.dtype), costs, last)
    return float(best.imag if len(problem.fixed_edges) else best)


def _costs(problem: Problem) -> NDArray[Any]:
    """The lengths. With fixed edges they are complex, because those compare real part first:
    a route that takes more fixed edges then wins whatever its length, and no precision is lost."""
    lengths = problem.distance_matrix()
    if not len(problem.fixed_edges):
        return lengths
    fixed = np.zeros(lengths.shape, np.bool_)
    fixed[*problem.fixed_edges.T] = True
    return 1j * lengths - (fixed | fixed.T if problem.symmetric else fixed)


def _only(city: int | None, count: int) -> NDArray[Any]:
    """What it costs to have each city at an end of the path."""
    return np.zeros(count) if city is None else np.where(np.arange(count) == city, 0.0, np.inf)


def _cheapest_path(first: NDArray[Any], costs: NDArray[Any], last: NDArray[Any]) -> Any:
    """`paths[city, set]` is the cheapest way through a set that ends at the city."""
    count = len(costs)
    sets = np.arange(1 << count, dtype=np.int32)
    sizes, bits = np.bitwise_count(sets), 1 << np.arange(count, dtype=np.int32)[:, None]
    onward, inside = first[:, None], np.zeros((count, 1), np.bool_)
    for size in range(1, count + 1):
        # Adding one city to each set that lacks it keeps those sets in the same order.
        extended, inside = onward[~inside], (sets[sizes == size] & bits) > 0
        paths = np.full(inside.shape, np.inf, costs.dtype)
        paths[inside] = extended
        onward = np.stack([(paths + arrivals[:, None]).min(axis=0) for arrivals in costs.T])
    return (paths[:, 0] + last).min()
