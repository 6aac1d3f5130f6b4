"""Made-up problems to learn from, with the Boltzmann machine's tours as the answers."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cities import Problem
from cities.arrays import Floats, Tour
from cities.distance import Rule
from solvers.kernels.stages import at_once
from solvers.methods.backprop.features import surveying
from solvers.methods.boltzmann.blocks import BlockMachine
from solvers.network import Network

CITIES = 100  # enough that most edges are away from the rim
CLUSTERS = 5
CLUSTER_WIDTH = 0.08  # of the map: some clusters touch, and some stand apart
# A short anneal is enough: more practice teaches more than better answers do.
TEMPERATURES = 20
TRIALS = 15 * CITIES  # at each


class Lesson(NamedTuple):
    features: Floats  # a row an edge
    answers: Floats  # 1 for an edge of the tour, and otherwise 0

    @staticmethod
    def joined(lessons: Sequence["Lesson"]) -> "Lesson":
        return Lesson(*map(np.concatenate, zip(*lessons, strict=True)))

    def sample(self, count: int, rng: np.random.Generator) -> "Lesson":
        rows = rng.integers(len(self.answers), size=count)
        return Lesson(self.features[rows], self.answers[rows])

    def precision(self, network: Network) -> float:
        """If the network picks as many edges as the tours have, the share that it gets right."""
        wanted = int(self.answers.sum())
        picks = np.argpartition(network.sums(self.features)[:, 0], -wanted)[-wanted:]
        return float(self.answers[picks].mean())


def make_lesson(clustered: bool, rng: np.random.Generator) -> Lesson:
    xy = rng.random((CITIES, 2))
    if clustered:
        xy = rng.normal(rng.choice(xy[:CLUSTERS], CITIES), CLUSTER_WIDTH)
    problem = Problem("practice", Rule.EUCLIDEAN, xy=xy)
    edges, _, features = at_once(surveying(problem))
    positions = _annealed(problem, rng).argsort()
    apart = np.abs(positions[edges[:, 0]] - positions[edges[:, 1]])
    return Lesson(features, np.isin(apart, (1, CITIES - 1)).astype(np.float64))


def _annealed(problem: Problem, rng: np.random.Generator) -> Tour:
    machine = BlockMachine(problem, rng)
    for temperature in np.geomspace(*machine.usual_temperatures(), TEMPERATURES):
        machine.run_trials(temperature, TRIALS)
    return machine.tour()
