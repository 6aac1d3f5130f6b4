"""The elastic net: all cities pull at once, over a range that shrinks."""

import math

import numpy as np

from cities.arrays import Tour
from solvers.job import Job
from solvers.kernels.loop import UnitSquare, boxes_around, circle, perimeter, read_tour, resample
from solvers.kernels.stages import Stages
from solvers.methods.elastic.description import Settings
from solvers.methods.elastic.net import Pulls, energy, no_pulls, share_pulls
from solvers.methods.elastic.variants import FEWEST_NODES, VARIANTS
from solvers.snapshot import Scene
from solvers.solver import Solver, Steps
from solvers.stopwatch import Stopwatch

FIRST_RADIUS = 0.3  # of the cities' RMS radius
JITTER = 0.1  # of that circle's radius: breaks the symmetry of grids and circles
CHART_POINTS = 200
HASTE = 1.5  # the net hardly moves at the end, so that part is given less time on screen
MOST_PULLS_SHOWN = 2000
CAPTIONS = (  # each from this share of the iterations on
    (0.0, "The range is wide: the pulls blur together and the net stays smooth."),
    (0.2, "As the range shrinks, the net folds out towards groups of cities."),
    (0.45, "Each city now pulls on a few nodes, and draws in its piece of net."),
    (0.7, "The springs slacken, and the net settles on the cities."),
    (1.0, "The order in which the net passes the cities is the tour."),
)


class ElasticNet(Solver[Settings]):
    def __init__(self, job: Job, stopwatch: Stopwatch) -> None:
        super().__init__(job, stopwatch)
        self.phase = "net"
        self._square = UnitSquare(self.problem)
        cities = self._square.cities
        radius = FIRST_RADIUS * math.sqrt(cities.var(axis=0).sum())
        self._nodes = circle(cities.mean(axis=0), radius, FEWEST_NODES)
        self._nodes += self.rng.normal(0, JITTER * radius, self._nodes.shape)
        self._winners = np.zeros(len(cities), np.int32)
        self._share_done = 0.0

    def run(self) -> Steps:
        variant = VARIANTS[self.settings.variant](self.settings, self._square.cities)
        ranges = variant.ranges().tolist()
        for iteration, reach in enumerate(ranges, 1):
            length = perimeter(self._nodes)
            self._grow(variant.node_count(len(self._nodes), length, reach))
            stiffness = variant.stiffness(length / len(self._nodes), reach)
            pulls = yield from self._pulling(reach)
            self._share_done = iteration / len(ranges)
            self.progress = 1 - (1 - self._share_done) ** HASTE
            if (len(ranges) - iteration) % (len(ranges) // CHART_POINTS or 1) == 0:
                self._chart(pulls, length, reach, stiffness)
            variant.move(self._nodes, pulls, stiffness)
            yield 1

    def _grow(self, count: int) -> None:
        if count > len(self._nodes):
            self._nodes, successors = resample(self._nodes, count)
            self._winners = successors[self._winners]

    def _pulling(self, reach: float) -> Stages[Pulls]:
        cities, nodes = self._square.cities, self._nodes
        pulls, boxes, city = no_pulls(len(nodes), self._winners), boxes_around(nodes), 0
        while (city := share_pulls(cities, nodes, boxes, reach, pulls, city)) < len(cities):
            yield 0
        return pulls

    def _chart(self, pulls: Pulls, length: float, reach: float, stiffness: float) -> None:
        side = self._square.length(np.array([[0.0, 0.0], [0.5, 0.0]]))  # there and back
        self.record(
            length=side * length,
            range=side * reach,
            energy=side * energy(self._nodes, pulls, reach, stiffness),
            worst=side * math.sqrt(pulls.gaps.max()),
        )

    def tour(self) -> Tour:
        return read_tour(self._nodes, self._square.cities, self._winners)

    def scene(self, close_up: bool) -> Scene:
        caption = next(text for start, text in reversed(CAPTIONS) if self._share_done >= start)
        if self._share_done == 1:
            return Scene(caption, tour=self.tour())
        curve = self._square.to_plane(self._nodes)
        if close_up and self.step and len(self.problem) <= MOST_PULLS_SHOWN:
            pulls = np.stack([self.problem.plane, curve[self._winners]], axis=1)
            caption = "Every city pulls at once, hardest on its nearest node."
            return Scene(caption, curve=curve, faded_segments=pulls)
        return Scene(caption, curve=curve)


SOLVER = ElasticNet
