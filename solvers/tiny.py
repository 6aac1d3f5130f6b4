"""One to three cities, where every method has the same nothing to do."""

from itertools import permutations

import numpy as np

from cities.arrays import Tour
from cities.route import route_fault
from solvers.snapshot import Scene
from solvers.solver import Solver, Steps


class TinySolver(Solver[object]):
    def run(self) -> Steps:
        self.phase = "direct"
        yield 1

    def tour(self) -> Tour:
        orders = (np.array(order, np.int32) for order in permutations(range(len(self.problem))))
        allowed = (order for order in orders if route_fault(self.problem, order) is None)
        return min(allowed, key=self.problem.length)

    def scene(self, close_up: bool) -> Scene:
        return Scene("With so few cities there is nothing to search for.", tour=self.tour())
