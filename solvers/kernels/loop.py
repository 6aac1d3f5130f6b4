"""A closed curve of nodes among the cities, as the ring and the elastic net both have."""

import math
from typing import NamedTuple

import numpy as np

from cities import Problem
from cities.arrays import Floats, Ints, Points, Tour
from solvers.kernels.compiler import helper, inlined, kernel

RUN = 8  # nodes in the smallest box; fewer means more boxes than they save in distances
SCALE_SAMPLE = 500  # legs compared to turn the square's lengths into the problem's


class UnitSquare:
    """The problem's plane, shrunk to fit the unit square with its shape kept."""

    def __init__(self, problem: Problem) -> None:
        plane = problem.plane
        self._corner = plane.min(axis=0)
        self._side = float(np.ptp(plane, axis=0).max()) or 1.0
        self.cities: Points = np.ascontiguousarray((plane - self._corner) / self._side, np.float64)
        sample = np.arange(min(len(plane) - 1, SCALE_SAMPLE))
        drawn = np.hypot(*(self.cities[sample + 1] - self.cities[sample]).T)
        scales = problem.distances(sample, sample + 1)[drawn > 0] / drawn[drawn > 0]
        self._scale = float(np.sort(scales)[len(scales) // 2]) if len(scales) else self._side

    def to_plane(self, points: Points) -> Points:
        return np.asarray(self._corner + self._side * points)

    def length(self, nodes: Points) -> float:
        """Roughly how long the curve is in the problem's own unit."""
        return self._scale * perimeter(nodes)


def circle(centre: Floats, radius: float, count: int) -> Points:
    angles = np.linspace(0, 2 * np.pi, count, endpoint=False)
    return np.asarray(centre + radius * np.column_stack([np.cos(angles), np.sin(angles)]))


def perimeter(nodes: Points) -> float:
    return float(_link_lengths(nodes).sum())


def _link_lengths(nodes: Points) -> Floats:
    as_complex = nodes.view(np.complex128)[:, 0]
    return np.asarray(np.abs(np.concatenate([as_complex[1:], as_complex[:1]]) - as_complex))


def resample(nodes: Points, count: int) -> tuple[Points, Ints]:
    """The same curve through `count` evenly spaced nodes, and the new node nearest each old one."""
    arc = np.concatenate([[0.0], np.cumsum(_link_lengths(nodes))])
    arc *= count / (arc[-1] or 1.0)
    closed = np.concatenate([nodes, nodes[:1]])
    spaced = np.column_stack([np.interp(np.arange(count), arc, axis) for axis in closed.T])
    return spaced, arc[:-1].astype(np.int32) % count


class Boxes(NamedTuple):
    """A binary tree of bounding boxes over runs of nodes. Box b holds boxes 2b and 2b + 1."""

    low: Points
    high: Points


def boxes_around(nodes: Points) -> Boxes:
    leaves = 1 << ((len(nodes) - 1) // RUN).bit_length()
    boxes = Boxes(np.full((2 * leaves, 2), np.inf), np.full((2 * leaves, 2), -np.inf))
    _cover_all(boxes, nodes)
    return boxes


@kernel
def _cover_all(boxes: Boxes, nodes: Points) -> None:
    cover(boxes, nodes, np.int64(0), len(nodes))


@helper
def cover(boxes: Boxes, nodes: Points, first: int | np.int64, stop: int) -> None:
    """Grow the boxes to hold these nodes, which have moved."""
    low, high = boxes
    for run in range(first // RUN, (stop + RUN - 1) // RUN):
        left = bottom = np.inf
        right = top = -np.inf
        for node in range(run * RUN, min(run * RUN + RUN, len(nodes))):
            left, right = min(left, nodes[node, 0]), max(right, nodes[node, 0])
            bottom, top = min(bottom, nodes[node, 1]), max(top, nodes[node, 1])
        box = len(low) // 2 + run
        while box and (
            left < low[box, 0] or bottom < low[box, 1] or right > high[box, 0] or top > high[box, 1]
        ):
            low[box, 0], low[box, 1] = min(left, low[box, 0]), min(bottom, low[box, 1])
            high[box, 0], high[box, 1] = max(right, high[box, 0]), max(top, high[box, 1])
            box //= 2


@inlined
def squared_to_box(boxes: Boxes, box: int, x: float, y: float) -> float:
    across = max(boxes.low[box, 0] - x, x - boxes.high[box, 0], 0.0)
    up = max(boxes.low[box, 1] - y, y - boxes.high[box, 1], 0.0)
    squared: float = across * across + up * up
    return squared


@helper
def nearest_node(boxes: Boxes, nodes: Points, x: float, y: float, guess: int) -> int:
    """Search the guess's run, then ever larger boxes beside it. A good guess rules out most."""
    leaves = len(boxes.low) // 2
    winner, least = guess, math.inf
    searched = box = root = leaves + guess // RUN
    while True:
        if squared_to_box(boxes, box, x, y) < least:
            if box < leaves:
                box *= 2
                continue
            first = (box - leaves) * RUN
            for node in range(first, min(first + RUN, len(nodes))):
                squared = (nodes[node, 0] - x) ** 2 + (nodes[node, 1] - y) ** 2
                if squared < least:
                    winner, least = node, squared
        while box != root and box % 2:
            box //= 2
        if box != root:
            box += 1
        elif searched > 1:
            box = root = searched ^ 1
            searched //= 2
        else:
            return winner


@kernel
def _place_along(
    boxes: Boxes, nodes: Points, cities: Points, guesses: Ints, places: Floats
) -> None:
    for city in range(len(cities)):
        x, y = cities[city, 0], cities[city, 1]
        node = nearest_node(boxes, nodes, x, y, int(guesses[city]))
        after = (node + 1) % len(nodes)
        along = (x - nodes[node, 0]) * (nodes[after, 0] - nodes[node - 1, 0])
        along += (y - nodes[node, 1]) * (nodes[after, 1] - nodes[node - 1, 1])
        span = (nodes[after, 0] - nodes[node - 1, 0]) ** 2
        span += (nodes[after, 1] - nodes[node - 1, 1]) ** 2
        places[city] = node + (0.5 * along / (span + abs(along)) if along else 0.0)


def read_tour(nodes: Points, cities: Points, guesses: Ints) -> Tour:
    """The cities in the order of their nearest nodes; at one node, in the curve's direction.

    `guesses` holds any node for each city: the nearer, the quicker.
    """
    places = np.empty(len(cities))
    _place_along(boxes_around(nodes), nodes, cities, guesses, places)
    return np.argsort(places, kind="stable").astype(np.int32)
