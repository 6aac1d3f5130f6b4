"""The two nets: how many nodes each has, how its range falls, and how its nodes move."""

from abc import ABC, abstractmethod
from dataclasses import asdict
from typing import NamedTuple

import numpy as np

from cities import Problem
from cities.arrays import Floats, Points
from cities.distance import Rule
from solvers.kernels.neighbours import nearest
from solvers.methods.elastic.description import Settings
from solvers.methods.elastic.net import Pulls, balance, descend

FEWEST_NODES = 16  # enough to look round
NODES_A_CITY = 5.0  # at most; more give the same tours
ITERATIONS = 400  # twice as many give no shorter tours
TENSION = 0.8  # a slacker net crumples, and a tauter one settles its shape too late
FIRST_RANGE = 0.5  # of the cities' RMS radius: just narrow enough for the net to open out
LAST_RANGE = 0.08  # of a short gap between cities, so that close pairs get a node each
FINEST_RANGE = 1e-9  # of the map's side; rounding swamps anything finer
NODES_PER_RANGE = 0.7  # along the net; more cost time and change nothing
GROWTH = 1.1  # the net is given more nodes once it wants this many times what it has

PAPER_RATE = 0.2  # alpha
PAPER_HOLD = 25  # iterations at each range


class Constants(NamedTuple):
    """The settings that may be left for the variant to choose."""

    nodes: float
    iterations: int
    first_range: float
    last_range: float
    tension: float


class Variant(ABC):
    def __init__(self, settings: Settings, cities: Points) -> None:
        given = asdict(settings)
        chosen = {name: given[name] for name in Constants._fields if given[name] is not None}
        self.constants = self.defaults(cities)._replace(**chosen)
        self.most_nodes = max(round(self.constants.nodes * len(cities)), FEWEST_NODES)

    def ranges(self) -> Floats:
        """The range, K, for each iteration."""
        _, iterations, first, last, _ = self.constants
        return np.geomspace(first, last, iterations)

    @abstractmethod
    def defaults(self, cities: Points) -> Constants: ...

    @abstractmethod
    def node_count(self, present: int, length: float, reach: float) -> int: ...

    @abstractmethod
    def stiffness(self, spacing: float, reach: float) -> float:
        """A spring's force for its length, where a city's whole pull is 1."""

    @abstractmethod
    def move(self, nodes: Points, pulls: Pulls, stiffness: float) -> None: ...


class Paper(Variant):
    """Durbin and Willshaw's constants, for the unit square. The tension is their beta."""

    def defaults(self, cities: Points) -> Constants:
        # The range falls by 1% at a time, which takes 299 ranges.
        return Constants(2.5, 299 * PAPER_HOLD, first_range=0.2, last_range=0.01, tension=2.0)

    def ranges(self) -> Floats:
        _, iterations, first, last, _ = self.constants
        held = np.geomspace(first, last, -(-iterations // PAPER_HOLD))
        return held.repeat(PAPER_HOLD)[:iterations]

    def node_count(self, present: int, length: float, reach: float) -> int:
        return self.most_nodes

    def stiffness(self, spacing: float, reach: float) -> float:
        return self.constants.tension * reach / PAPER_RATE

    def move(self, nodes: Points, pulls: Pulls, stiffness: float) -> None:
        descend(nodes, pulls, PAPER_RATE, stiffness)


class Scaled(Variant):
    """The same energy, with ranges measured from the cities, and nodes added as they are needed."""

    def defaults(self, cities: Points) -> Constants:
        first = max(FIRST_RANGE * float(np.sqrt(cities.var(axis=0).sum())), FINEST_RANGE)
        last = max(LAST_RANGE * _short_gap(cities), FINEST_RANGE)
        return Constants(NODES_A_CITY, ITERATIONS, first, min(first, last), TENSION)

    def node_count(self, present: int, length: float, reach: float) -> int:
        wanted = int(NODES_PER_RANGE * length / reach)
        return min(wanted, self.most_nodes) if wanted > GROWTH * present else present

    def stiffness(self, spacing: float, reach: float) -> float:
        return self.constants.tension * reach / max(spacing, 0.5 * reach)

    def move(self, nodes: Points, pulls: Pulls, stiffness: float) -> None:
        balance(nodes, pulls, stiffness)


def _short_gap(cities: Points) -> float:
    """The lower quartile of the distances from each place to the nearest other one."""
    places = np.unique(cities.view(np.complex128))
    if len(places) == 1:
        return 0.0
    distinct = Problem("", Rule.EUCLIDEAN, xy=np.column_stack([places.real, places.imag]))
    return float(np.sort(np.abs(places - places[nearest(distinct, 1)[:, 0]]))[len(places) // 4])


VARIANTS: dict[str, type[Variant]] = {"scaled": Scaled, "paper": Paper}
