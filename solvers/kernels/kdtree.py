"""A balanced k-d tree over rows of x, y, z, for finding a city's nearest neighbours.

Node 1 is the root and node i has children 2i and 2i + 1. Each halves its cities by count, not by
coordinate, so duplicates, lines and clusters cannot make the tree deep.
"""

from typing import NamedTuple

import numpy as np

from cities.arrays import Floats, Ints, Points
from solvers.kernels.compiler import helper, inlined, kernel
from solvers.kernels.metric import squared_separation
from solvers.kernels.stages import Stages, at_once

LEAF_SIZE = 12  # at most; scanning this many costs about as much as one more level
ANYWHERE = 4  # in place of a quadrant, which is 0 to 3


class Tree(NamedTuple):
    """A slot is a place in the tree's own order, where each node's cities lie together."""

    points: Points  # by slot
    cities: Ints  # by slot
    slots: Ints  # by city
    boxes: Floats  # [node, low or high, axis]
    depth: int


def build(points: Points) -> Tree:
    return at_once(building(points))


def building(points: Points) -> Stages[Tree]:
    count = len(points)
    depth = ((count - 1) // LEAF_SIZE).bit_length()
    cities = np.arange(count, dtype=np.int32)
    boxes = np.empty((2 << depth, 2, 3))
    tree = Tree(np.array(points, np.float64, order="C"), cities, cities.copy(), boxes, depth)
    for level in range(depth + 1):
        _split_level(tree, level)
        yield 0
    tree.slots[cities] = np.arange(count)
    return tree


@inlined
def _first_slot(tree: Tree, level: int, node: int) -> int:
    return ((node - (1 << level)) * len(tree.cities)) >> level


@kernel
def _split_level(tree: Tree, level: int) -> None:
    """Measure each node's box, and part its cities across the box's longest side."""
    points, boxes = tree.points, tree.boxes
    for node in range(1 << level, 2 << level):
        first, stop = _first_slot(tree, level, node), _first_slot(tree, level, node + 1)
        widest, width = 0, -1.0
        for axis in range(3):
            low, high = np.inf, -np.inf
            for slot in range(first, stop):
                value = points[slot, axis]
                low = value if value < low else low
                high = value if value > high else high
            boxes[node, 0, axis], boxes[node, 1, axis] = low, high
            if high - low > width:
                widest, width = axis, high - low
        if level < tree.depth:
            _select(tree, widest, first, _first_slot(tree, level + 1, 2 * node + 1), stop - 1)


@inlined
def _select(tree: Tree, axis: int, first: int, middle: int, last: int) -> None:
    """Hoare's selection: nothing before the middle slot lies beyond it, nor the reverse."""
    points, cities = tree.points, tree.cities
    scatter = 1
    while first < last:
        scatter = scatter * 48271 % 2147483647  # no orderly input keeps hitting bad pivots
        pivot = points[first + scatter % (last - first + 1), axis]
        left, right = first, last
        while left <= right:
            while points[left, axis] < pivot:
                left += 1
            while points[right, axis] > pivot:
                right -= 1
            if left <= right:
                for each in range(3):
                    held = points[left, each]
                    points[left, each], points[right, each] = points[right, each], held
                cities[left], cities[right] = cities[right], cities[left]
                left += 1
                right -= 1
        if right < middle:
            first = left
        if middle < left:
            last = right


@inlined
def find_nearest(tree: Tree, city: int, found: Ints, squared: Floats) -> int:
    """Fill `found` with the nearest other cities, nearest first, and say how many there are.

    `squared`, at least as long, gets their squared separations.
    """
    return search(tree, np.int64(tree.slots[city]), np.int64(ANYWHERE), found, squared)  # type: ignore[arg-type]


@helper
def search(tree: Tree, slot: int, quadrant: int, found: Ints, squared: Floats) -> int:
    """`find_nearest` for the city in a slot, within one quadrant around it or ANYWHERE."""
    points, leaves = tree.points, 1 << tree.depth
    across, up = map_axes(points, slot)
    node = leaves + (((slot + 1) << tree.depth) - 1) // len(points)
    waiting = leaves - 1  # a bit for each level, set if the sibling there is still to be seen
    count, reach = 0, np.inf
    while True:
        if _squared_gap(tree, node, slot) < reach and (
            quadrant == ANYWHERE or _box_meets(tree, node, slot, across, up, quadrant)
        ):
            if node < leaves:
                node *= 2
                node += _squared_gap(tree, node + 1, slot) < _squared_gap(tree, node, slot)
                waiting = 2 * waiting + 1
                continue
            stop = _first_slot(tree, tree.depth, node + 1)
            for other in range(_first_slot(tree, tree.depth, node), stop):
                separation = squared_separation(points, slot, other)
                if separation >= reach or other == slot:
                    continue
                if quadrant == ANYWHERE or quadrant == quadrant_of(points, slot, other, across, up):
                    count = insert(found, squared, count, tree.cities[other], separation)
                    if count == len(found):
                        reach = squared[count - 1]
        if waiting == 0:
            return count
        while waiting & 1 == 0:
            node >>= 1
            waiting >>= 1
        node ^= 1
        waiting ^= 1


@inlined
def insert(found: Ints, keys: Floats, count: int, city: int, key: float) -> int:
    """Put a city into a sorted list, whose last drops out if it is full. Gives the new count."""
    place = count if count < len(found) else count - 1
    count = place + 1
    while place > 0 and keys[place - 1] > key:
        found[place], keys[place] = found[place - 1], keys[place - 1]
        place -= 1
    found[place], keys[place] = city, key
    return count


@inlined
def map_axes(points: Points, slot: int) -> tuple[int, int]:
    """The two axes that lie most nearly along the ground here, on a plane or on the sphere."""
    x, y, z = abs(points[slot, 0]), abs(points[slot, 1]), abs(points[slot, 2])
    if z == 0.0 or (z >= x and z >= y):
        return 0, 1
    return (1 if x >= y else 0), 2


@inlined
def quadrant_of(points: Points, slot: int, other: int, across: int, up: int) -> int:
    return _quadrant(
        points[other, across] - points[slot, across], points[other, up] - points[slot, up]
    )


@inlined
def _quadrant(x: float, y: float) -> int:
    """Anticlockwise from the east, each with one of its borders. The centre is in none."""
    if y > 0.0:
        return 0 if x > 0.0 else 1
    if y < 0.0:
        return 2 if x < 0.0 else 3
    return 0 if x > 0.0 else 2 if x < 0.0 else ANYWHERE


@inlined
def _box_meets(tree: Tree, node: int, slot: int, across: int, up: int, quadrant: int) -> bool:
    x = tree.boxes[node, 1 if quadrant == 0 or quadrant == 3 else 0, across]
    y = tree.boxes[node, 1 if quadrant < 2 else 0, up]
    return _quadrant(x - tree.points[slot, across], y - tree.points[slot, up]) == quadrant


@inlined
def _squared_gap(tree: Tree, node: int, slot: int) -> float:
    total = 0.0
    for axis in range(3):
        below = tree.boxes[node, 0, axis] - tree.points[slot, axis]
        above = tree.points[slot, axis] - tree.boxes[node, 1, axis]
        gap = below if below > above else above
        gap = gap if gap > 0.0 else 0.0
        total += gap * gap
    return total
