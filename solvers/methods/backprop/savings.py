"""Clarke and Wright's savings rule, with a bonus for some edges.

Picture a trip from a hub to each city and back. Joining two cities saves a leg to each, less the
edge between them. Edges are taken greatest saving first, unless one makes a fork or a loop.
"""

from collections.abc import Callable, Iterator

import numpy as np

from cities import Problem
from cities.arrays import Edges, Floats, Ints
from solvers.kernels.greedy import Matching, ascending, edges_among
from solvers.kernels.stages import Stages

LANDMARKS = 100  # cities that stand for all the others when the hub is chosen
BAND = 48  # cities let in at a time: fewer means more rounds, and more means more pairs
MOST_PAIRED = 1000  # more loose ends, as on a circle round the hub, pair only with the nearest


class Savings:
    def __init__(self, problem: Problem, favoured: Edges) -> None:
        self.problem = problem
        self.hub = _most_central(problem)
        self._radii = problem.distances(self.hub, np.arange(len(problem)))
        self._inwards = np.argsort(-self._radii, kind="stable").astype(np.int32)
        self._favoured = favoured
        self._favoured_savings = self.of(*favoured.T)

    def of(self, a: Ints, b: Ints) -> Floats:
        savings: Floats = self._radii[a] + self._radii[b] - self.problem.distances(a, b)
        return savings

    def joining(
        self, matching: Matching, bonuses: Floats, allowance: Callable[[], int]
    ) -> Iterator[int]:
        """Make one path, given a bonus of 0 or more for each favoured edge. Yields edges taken.

        An edge saves at most twice the radius of either end. So, working inwards a band at a time,
        only the loose ends met so far need be paired, and not all n squared cities.
        """
        priorities, ceiling = self._favoured_savings + bonuses, np.inf
        loose, waiting = self._inwards[:0], self._inwards
        while matching.path_count > 1:
            band, waiting = np.split(waiting, [max(BAND, len(loose))])
            loose = np.concatenate([loose, band])
            floor = 2 * self._radii[waiting[0]] if len(waiting) else -np.inf
            due = (floor <= priorities) & (priorities < ceiling)
            pairs, savings = yield from self._pairs_saving(floor, loose)
            order = ascending(-np.concatenate([priorities[due], savings]))
            edges = np.vstack([self._favoured[due], pairs]).take(order, axis=0)
            while len(edges):
                before = len(matching.edges)
                edges = matching.offer(edges, allowance())
                yield len(matching.edges) - before
            loose, ceiling = loose[np.isin(loose, matching.ends(), kind="table")], floor

    def _pairs_saving(self, least: float, cities: Ints) -> Stages[tuple[Edges, Floats]]:
        if len(cities) > MOST_PAIRED:
            pairs = yield from edges_among(self.problem, cities)
            savings = self.of(*pairs.T)
            return pairs[savings >= least], savings[savings >= least]
        savings = self.of(cities[:, None], cities)
        rows, columns = np.nonzero((savings >= least) & (cities[:, None] < cities))
        return np.column_stack([cities[rows], cities[columns]]), savings[rows, columns]


def _most_central(problem: Problem) -> int:
    everyone = np.arange(len(problem))
    landmarks = everyone[:: 1 + (len(problem) - 1) // LANDMARKS]
    return int(np.argmin(sum(problem.distances(landmark, everyone) for landmark in landmarks)))
