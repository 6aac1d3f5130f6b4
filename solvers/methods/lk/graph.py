"""Any problem as a symmetric round trip over nodes, some of whose edges are locked.

An open path gains a dummy city, at no distance from the rest and locked to any chosen ends. With
one-way distances each city becomes two nodes, an entrance and an exit, locked together; every other
edge then runs from an exit to an entrance. The search never cuts a locked edge and is never offered
a forbidden one, so no huge penalty is needed and lengths keep their precision.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from cities import InputError, Problem
from cities.arrays import Edges, Floats, Ints, Tour
from solvers.kernels.compiler import inlined, kernel
from solvers.kernels.greedy import Matching
from solvers.kernels.metric import Metric, distance, metric_of
from solvers.kernels.stages import Stages
from solvers.methods.lk.hilbert import hilbert_order
from solvers.methods.lk.reduction import reducing


class Measure(NamedTuple):
    metric: Metric  # with the cities renumbered
    dummy: int  # the node after the last city, whether or not it is used
    exits: int  # a city's exit is this far after its entrance; likewise
    prices: Floats  # by node, added to each of its edges


@inlined
def cost(measure: Measure, a: int, b: int) -> float:
    origin, destination = (a, b) if a > b else (b, a)
    price: float = measure.prices[a] + measure.prices[b]
    if origin >= measure.dummy:
        if origin >= measure.exits:
            origin -= measure.exits
        if origin == measure.dummy or destination == measure.dummy:
            return price
    return distance(measure.metric, origin, destination) + price


@kernel
def _fill_costs(measure: Measure, nodes: Ints, others: Ints, costs: Floats) -> None:
    for row in range(len(nodes)):
        for column in range(others.shape[1]):
            costs[row, column] = cost(measure, nodes[row], others[row, column])


class Graph:
    """Cities with coordinates are numbered along a curve, so near nodes are near in memory."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.dummy = len(problem)
        self.exits = self.dummy + (not problem.route.closed)
        self.size = self.exits if problem.symmetric else 2 * self.exits
        metric = metric_of(problem)
        self._cities = np.arange(self.exits, dtype=np.int32)
        if problem.matrix is None:
            flat = metric.points if problem.lat_lon is None else problem.lat_lon
            self._cities[: self.dummy] = order = hilbert_order(flat)
            metric = metric._replace(points=metric.points.take(order, axis=0))
        self._entrances = np.empty_like(self._cities)
        self._entrances[self._cities] = np.arange(self.exits)
        self.measure = Measure(metric, self.dummy, self.exits, np.zeros(self.size))
        # What the search goes by. It may be changed in any way that changes all tours alike.
        self.guide = self.measure._replace(prices=np.zeros(self.size))
        self.locked = self._locked_edges()

    def reducing(self, free: Ints) -> Stages[None]:
        """For one-way distances: give the guide its own matrix, with the dummy in it.

        The stages reduce that matrix. If they are abandoned it stays as it was.
        """
        matrix = np.pad(self.measure.metric.matrix, (0, self.exits - self.dummy))
        metric = self.guide.metric._replace(matrix=matrix)
        self.guide = self.guide._replace(metric=metric, dummy=self.exits)
        return reducing(matrix, *map(self.cities, self.sides(free)))

    def sides(self, nodes: Ints) -> tuple[Ints, Ints]:
        """The exits among these nodes, and the entrances."""
        return nodes[nodes >= self.exits], nodes[nodes < self.exits]

    def cities(self, nodes: Ints) -> Ints:
        """The city at each node. The dummy is the one after the last."""
        return self._cities.take(nodes, mode="wrap")

    def entrances(self, cities: ArrayLike) -> Ints:
        """Each city's only node, if the distances are symmetric."""
        return self._entrances.take(np.asarray(cities))

    def costs(self, nodes: Ints, others: Ints) -> Floats:
        """From each node to its row of others, by the guide."""
        costs = np.empty(others.shape)
        _fill_costs(self.guide, nodes, np.ascontiguousarray(others), costs)
        return costs

    def unpriced(self, costs: Floats, nodes: Ints, others: Ints) -> Floats:
        """Such costs without the prices, to tell long edges from short ones."""
        return costs - (self.guide.prices[nodes, None] + self.guide.prices[others])

    def matching(self) -> Matching:
        """The locked edges and nothing else."""
        matching = Matching(self.size)
        matching.offer(self.locked)
        closes_the_tour = matching.path_count == 1 and len(self.locked) == self.size
        if np.bincount(self.locked.ravel(), minlength=1).max() > 2 or (
            len(matching.edges) < len(self.locked) and not closes_the_tour
        ):
            raise InputError("no route can keep to all of the fixed edges and ends")
        return matching

    def cycle(self, tour: Tour) -> Ints:
        """The nodes in the order of a route through the cities."""
        nodes = self.entrances(tour if self.problem.route.closed else np.append(tour, self.dummy))
        if self.problem.symmetric:
            return nodes
        return np.column_stack([nodes, nodes + self.exits]).ravel()

    def route(self, cycle: Ints) -> Tour:
        """The cities along a cycle, which must meet each entrance before its exit."""
        tour = self.cities(cycle if self.problem.symmetric else cycle[cycle < self.exits])
        route = self.problem.route
        if route.closed:
            return tour
        tour = np.roll(tour, -int(tour.argmax()))[1:]
        backwards = route.start not in (None, tour[0]) or route.end not in (None, tour[-1])
        return tour[::-1].copy() if backwards else tour

    def _locked_edges(self) -> Edges:
        problem, route = self.problem, self.problem.route
        legs = problem.fixed_edges if not problem.symmetric else np.sort(problem.fixed_edges)
        ends = [] if route.closed else [(self.dummy, route.start), (route.end, self.dummy)]
        legs = np.vstack(
            [np.unique(legs, axis=0), *(np.array(leg) for leg in ends if None not in leg)]
        )
        edges = self.entrances(legs)
        if problem.symmetric:
            return edges
        edges[:, 0] += self.exits
        entrances = np.arange(self.exits, dtype=np.int32)
        return np.vstack([np.column_stack([entrances, entrances + self.exits]), edges])
