"""Nearest neighbour, a city at a time, and then 2-opt, an exchange at a time."""

import numpy as np

from cities.arrays import Edges, Ints, Tour
from solvers.job import Job
from solvers.kernels.compiler import inlined, kernel
from solvers.kernels.metric import Metric, distance, metric_of
from solvers.kernels.moves import (
    ArrayTour,
    array_tour,
    best_exchange,
    predecessor,
    reverse,
    successor,
)
from solvers.kernels.neighbours import finding
from solvers.methods.two_opt.description import Settings
from solvers.snapshot import Scene
from solvers.solver import Solver, Steps
from solvers.stopwatch import Stopwatch

NEIGHBOURS = 24  # only a shortcut: when a list is not enough, every city is tried
LOOKS = 256  # cities tried in one call, so that it is short even when nothing improves
BUILT = 0.35  # the progress at which the first tour is complete
RECORDS = 200  # in a phase, roughly
EXCHANGES_A_CITY = {"nearest": 0.2, "random": 1.6}  # as usually needed; only for the progress


@kernel
def walk(metric: Metric, near: Ints, tour: ArrayTour, first: int, stop: int) -> None:
    """Fill these positions, each with the nearest of the cities that come later in the tour."""
    order, position = tour
    for place in range(first, stop):
        here, chosen = order[place - 1], -1
        for city in near[here]:
            if position[city] >= place:
                chosen = city
                break
        if chosen < 0:
            chosen = _nearest_of(metric, here, order[place:])
        displaced = order[place]
        order[place], order[position[chosen]] = chosen, displaced
        position[displaced], position[chosen] = position[chosen], place


@inlined
def _nearest_of(metric: Metric, here: int, cities: Ints) -> int:
    nearest, least = cities[0], np.inf
    for city in cities:
        length = distance(metric, here, city)
        if length < least:
            nearest, least = city, length
    return int(nearest)


@kernel
def uncross(
    metric: Metric, near: Ints, tour: ArrayTour, first: int, looks: int, cut: Edges
) -> tuple[int, float]:
    """Try cities in turn until one gains by an exchange. Gives the number tried, and the gain.

    An exchange can only gain if it gives some city a nearer neighbour, so no others are tried.
    """
    for look in range(looks):
        city = (first + look) % len(near)
        longer = max(
            distance(metric, city, predecessor(tour, city)),
            distance(metric, city, successor(tour, city)),
        )
        listed = longer <= distance(metric, city, near[city, -1])
        others = near[city] if listed else tour.order
        gain, head, tail = best_exchange(metric, tour, city, others, listed)
        if gain > 0.0:
            cut[0, 0], cut[0, 1] = predecessor(tour, head), head
            cut[1, 0], cut[1, 1] = tail, successor(tour, tail)
            reverse(tour, head, tail)
            return look + 1, gain
    return looks, 0.0


def _levelled(share: float) -> float:
    """About the share itself at first, but never quite 1 however far that is overshot."""
    return float(share / (share**4 + 0.4) ** 0.25)


class TwoOpt(Solver[Settings]):
    def __init__(self, job: Job, stopwatch: Stopwatch) -> None:
        super().__init__(job, stopwatch)
        self.phase = self.settings.start
        self.path = array_tour(self.rng.permutation(len(self.problem)).astype(np.int32))
        self.visited = 1
        self.cut = np.zeros((2, 2), np.int32)  # by the last exchange; its columns were added
        self.gain = 0.0
        self.optimal = False
        self.interval = len(self.problem) // RECORDS + 1  # steps between records

    def run(self) -> Steps:
        everyone = np.arange(len(self.problem), dtype=np.int32)
        near = yield from finding(self.problem, everyone, NEIGHBOURS)
        yield from self._build(metric_of(self.problem), near)
        self.end_phase()
        yield from self._improve(metric_of(self.problem), near)

    def _build(self, metric: Metric, near: Ints) -> Steps:
        size = len(self.problem)
        while self.visited < size:
            for batch in self.batches(min(self.interval, size - self.visited)):
                if self.settings.start == "nearest":
                    walk(metric, near, self.path, self.visited, self.visited + len(batch))
                self.visited += len(batch)
                self.progress = BUILT * self.visited / size
                yield len(batch)
            legs = self.problem.legs(self.path.order[: self.visited])[:-1]
            self.record(length=legs.sum(), edge=legs[-1], longest=legs.max())

    def _improve(self, metric: Metric, near: Ints) -> Steps:
        """Go round and round the cities until all of them in a row have nothing to gain."""
        self.phase = "2-opt"
        size = len(self.problem)
        expected = EXCHANGES_A_CITY[self.settings.start] * size
        city = fruitless = exchanges = 0
        while fruitless < size:
            looks = min(LOOKS, size - fruitless)
            looked, gain = uncross(metric, near, self.path, city, looks, self.cut)
            city, fruitless = (city + looked) % size, 0 if gain else fruitless + looked
            if gain:
                self.gain, exchanges = gain, exchanges + 1
                self.progress = BUILT + (1 - BUILT) * _levelled(exchanges / expected)
                if exchanges % int(expected / RECORDS + 1) == 0:
                    self._chart()
            yield int(gain > 0)
        self.optimal = True
        self._chart()

    def _chart(self) -> None:
        legs = self.problem.legs(self.path.order)
        if self.gain:
            self.record(edge=self.problem.distances(*self.cut).max())
        self.record(length=legs.sum(), longest=legs.max(), gain=self.gain)

    def tour(self) -> Tour:
        """Cities not yet visited follow in a random order."""
        return self.path.order.copy()

    def scene(self, close_up: bool) -> Scene:
        order, plane = self.path.order, self.problem.plane
        if self.phase != "2-opt":
            path = order[: self.visited]
            choice = "the nearest city" if self.settings.start == "nearest" else "any city"
            return Scene(
                f"Go to {choice} that has not been visited yet.",
                edges=np.column_stack([path[:-1], path[1:]]),
                marked_cities=path[-1:],
            )
        if self.optimal:
            return Scene("2-optimal: no exchange of two edges shortens this tour.", tour=order)
        return Scene(
            "Cut two edges and rejoin the other way, whenever that is shorter.",
            tour=order,
            faded_segments=plane[self.cut] if self.gain else None,
            marked_segments=plane[self.cut.T] if self.gain else None,
        )


SOLVER = TwoOpt
