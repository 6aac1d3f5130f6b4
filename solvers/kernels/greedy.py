"""Greedy matching: take edges in order of preference, unless one makes a fork or a loop."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from cities import Problem
from cities.arrays import Edges, Flags, Floats, Ints, Tour
from solvers.kernels.compiler import kernel
from solvers.kernels.neighbours import finding
from solvers.kernels.stages import Stages

NOBODY = -1
END_NEIGHBOURS = 6  # enough that each round joins most of the paths that are left
STALLED = 0.95  # a round that leaves this share of the paths is not worth repeating


class Paths(NamedTuple):
    links: Ints  # [city, 0 or 1], filled in that order
    far_end: Ints  # for a city at one end of a path, the other
    taken: Edges


class Matching:
    """Paths that grow and merge. At first each city is a path of its own."""

    def __init__(self, size: int) -> None:
        links = np.full((size, 2), NOBODY, np.int32)
        self._paths = Paths(links, np.arange(size, dtype=np.int32), np.empty_like(links))
        self._count = 0

    @property
    def edges(self) -> Edges:
        """Those taken so far, in the order of taking."""
        return self._paths.taken[: self._count]

    @property
    def path_count(self) -> int:
        return len(self._paths.links) - self._count

    def ends(self) -> Ints:
        """The cities that can take another edge."""
        return np.flatnonzero(self._paths.links[:, 1] == NOBODY).astype(np.int32)

    def offer(self, edges: Edges, most: int | None = None) -> Edges:
        """Take what fits, in order, but no more than `most`. Gives back the edges not looked at."""
        goal = len(self._paths.links) if most is None else self._count + most
        edges = np.require(edges, np.int32, ["C", "W"])
        seen, self._count = _take(self._paths, edges, self._count, goal)
        return edges[seen:]

    def joining(
        self, propose: Callable[[Ints], Stages[Edges]], allowance: Callable[[], int]
    ) -> Stages[None]:
        """Offer rounds of edges between the ends. Yields the number just taken, as steps."""
        before = np.inf
        while 1 < self.path_count < STALLED * before:
            before = self.path_count
            edges = yield from propose(self.ends())
            while len(edges):
                count = self._count
                edges = self.offer(edges, allowance())
                yield self._count - count

    def tour(self) -> Tour:
        """The paths as they stand, one after another. It is quick, and changes nothing."""
        size = len(self._paths.links)
        tour = np.empty(size, np.int32)
        _string_together(self._paths.links, np.zeros(size, np.bool_), tour)
        return tour


def edges_among(problem: Problem, cities: Ints) -> Stages[Edges]:
    """The edges from each of these cities to its nearest few among them, shortest first."""
    neighbours = yield from finding(problem, cities, END_NEIGHBOURS)
    return shortest_first(cities, neighbours, problem.distances(cities[:, None], neighbours))


def shortest_first(cities: Ints, neighbours: Ints, lengths: Floats) -> Edges:
    """Neighbour lists, a row for each of the cities, as one list of edges."""
    order = ascending(lengths.ravel())
    return np.column_stack([cities.take(order // neighbours.shape[1]), neighbours.take(order)])


def ascending(values: Floats) -> Ints:
    """A stable argsort, several times as quick, that ignores the values' last few digits."""
    index_mask = (1 << len(values).bit_length()) - 1
    # Floats sort as their bits do, but backwards below 0. The lowest bits carry the index.
    keys = (values + 0.0).view(np.int64)
    keys ^= (keys >> 63) & np.iinfo(np.int64).max
    keys &= ~index_mask
    keys |= np.arange(len(values))
    keys.sort()
    keys &= index_mask
    order: Ints = keys.astype(np.int32)
    return order


@kernel
def _take(paths: Paths, edges: Edges, count: int, goal: int) -> tuple[int, int]:
    links, far_end = paths.links, paths.far_end
    for index in range(len(edges)):
        if count == goal:
            return index, count
        a, b = edges[index, 0], edges[index, 1]
        if links[a, 1] == NOBODY and links[b, 1] == NOBODY and a != b and far_end[a] != b:
            links[a, 0 if links[a, 0] == NOBODY else 1] = b
            links[b, 0 if links[b, 0] == NOBODY else 1] = a
            first, last = far_end[a], far_end[b]
            far_end[first], far_end[last] = last, first
            paths.taken[count, 0], paths.taken[count, 1] = a, b
            count += 1
    return len(edges), count


@kernel
def _string_together(links: Ints, visited: Flags, tour: Tour) -> None:
    position = 0
    for end in range(len(links)):
        if links[end, 1] == NOBODY and not visited[end]:
            previous, city = NOBODY, end
            while city != NOBODY:
                tour[position], visited[city] = city, True
                position += 1
                previous, city = city, links[city, 1 if links[city, 0] == previous else 0]
