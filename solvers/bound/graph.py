"""Every shape of route as a round trip through a hub, on symmetric edges of which some are fixed.

The hub of a round trip is one of its cities; that of a path is an extra one, no distance from any.
With one-way distances a city is two nodes, joined by a fixed edge: a route leaves from the first
and arrives at the second. The matrix is never doubled in size.
"""

from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from cities import Problem
from cities.arrays import Edges, Floats, Ints
from solvers.kernels.kdtree import building
from solvers.kernels.neighbours import cheapest, finding
from solvers.kernels.spanning import Search, growing, search_matrix, search_space
from solvers.kernels.stages import Stages

NEIGHBOURS = 5  # few will do, as each exact tree adds the edges that were missing


@dataclass(frozen=True, eq=False)
class Graph:
    problem: Problem
    cities: Ints  # by node
    search: Search
    hub: Ints  # its node, or none if it is an extra city
    spokes: Floats  # by node, the length of a free edge to the hub; infinite if there is none
    fixed_spokes: Ints  # the nodes that must be next to the hub
    fixed: Edges  # the other fixed edges
    fixed_length: float

    def lengths(self, edges: Edges) -> Floats:
        return _lengths(self.problem, self.cities, edges)

    def free_tree_edges(self, penalties: Floats) -> Stages[Edges]:
        """Those that are not fixed, of the cheapest tree over every node but the hub."""
        penalties = penalties.copy()
        penalties[self.hub] = np.inf
        tree = yield from growing(self.search, penalties, self.fixed)
        return tree[len(self.fixed) :]

    def neighbours(self, penalties: Floats) -> Stages[Ints]:
        """A row for each node, of its nearest few. Only in a matrix do the penalties count."""
        matrix, size = self.problem.matrix, len(self.problem)
        count, everyone = min(NEIGHBOURS, size - 1), self.cities[:size]
        if matrix is None:
            near = yield from finding(self.problem, everyone, count)
            return np.argsort(everyone).astype(np.int32)[near]
        onward = yield from cheapest(matrix + penalties[-size:], everyone, everyone, count)
        if self.problem.symmetric:
            return onward
        back = yield from cheapest(matrix.T + penalties[:size], everyone, everyone, count)
        return np.concatenate([onward + size, back])

    @property
    def free_spokes(self) -> int:
        return 2 - len(self.fixed_spokes)

    @cached_property
    def fixed_surplus(self) -> Floats:
        """By node, its fixed edges less the two that it has in a route."""
        ends = np.concatenate([self.fixed.ravel(), self.fixed_spokes, self.hub, self.hub])
        return np.bincount(ends, minlength=len(self.cities)).astype(np.float64) - 2


def _lengths(problem: Problem, cities: Ints, edges: Edges) -> Floats:
    """Of a one-way edge, the lower node is the one that it leaves."""
    a, b = edges.T
    return problem.distances(cities[np.minimum(a, b)], cities[np.maximum(a, b)])


def graph_of(problem: Problem) -> Stages[Graph]:
    size, route = len(problem), problem.route
    cities = leaving = arriving = np.arange(size, dtype=np.int32)
    if problem.matrix is None:
        tree = yield from building(problem.points)
        search = partial(search_space, tree, int(problem.rule))
        cities, leaving, arriving = tree.cities, tree.slots, tree.slots
    else:
        search = partial(search_matrix, problem.matrix)
    origins, destinations = problem.fixed_edges.T
    if problem.symmetric:
        fixed = np.column_stack([leaving[origins], arriving[destinations]])
    else:
        origins, destinations = np.append(origins, cities), np.append(destinations, cities)
        fixed = np.column_stack([origins, destinations + size])
        cities, arriving = np.tile(cities, 2), arriving + size
    fixed = np.unique(np.sort(fixed, axis=1), axis=0).astype(np.int32)
    fixed_length = float(_lengths(problem, cities, fixed).sum())

    if route.closed:
        hub, at_hub = np.zeros(1, np.int32), fixed[:, 0] == 0
        fixed_spokes, fixed = fixed[at_hub, 1], fixed[~at_hub]
        spokes = problem.distances(cities[0], cities)
        spokes[: 1 if problem.symmetric else size] = np.inf
    else:
        hub, spokes = np.zeros(0, np.int32), np.zeros(len(cities))
        ends = (arriving, route.start), (leaving, route.end)
        fixed_spokes = np.array([nodes[end] for nodes, end in ends if end is not None], np.int32)
    spokes[fixed_spokes] = np.inf
    return Graph(problem, cities, search, hub, spokes, fixed_spokes, fixed, fixed_length)
