"""Each city's list of near cities, nearest first: the only edges that most searches try."""

import numpy as np

from cities import Problem
from cities.arrays import Floats, Ints, Points
from solvers.kernels.compiler import inlined, kernel
from solvers.kernels.kdtree import ANYWHERE, Tree, building, insert, map_axes, quadrant_of, search
from solvers.kernels.metric import plain
from solvers.kernels.stages import Stages, at_once

CITIES_A_STAGE = 4096  # a few milliseconds
ENTRIES_A_STAGE = 2**21  # likewise, of a matrix


def nearest(problem: Problem, count: int) -> Ints:
    """A row for each city, of `count` others or as many as there are."""
    return at_once(finding(problem, np.arange(len(problem), dtype=np.int32), count))


def quadrant_neighbours(problem: Problem, count: int = 8) -> Ints:
    """Like `nearest`, but a quarter from each quadrant, so that the lists reach out of clusters."""
    return at_once(finding(problem, np.arange(len(problem), dtype=np.int32), count, count // 4))


def finding(problem: Problem, among: Ints, count: int, per_quadrant: int = 0) -> Stages[Ints]:
    """A row for each of some cities, of its neighbours among them. A matrix has no quadrants."""
    count = min(count, len(among) - 1)
    if problem.matrix is not None:
        places = yield from cheapest(problem.matrix, among, among, count)
    else:
        places = yield from _closest(problem.points.take(among, axis=0), count, per_quadrant)
    return among.take(places)


def cheapest(matrix: Floats, rows: Ints, columns: Ints, count: int) -> Stages[Ints]:
    """For each of the rows, the places in `columns` of its least entries, the diagonal last."""
    places = np.empty((len(rows), count), np.int32)
    transposed = not matrix.flags.c_contiguous  # read it as it lies, to save a copy
    matrix, stride = plain(matrix.T if transposed else matrix), ENTRIES_A_STAGE // len(columns) + 1
    for first in range(0, len(rows) if count else 0, stride):
        part = slice(first, first + stride)
        _scan_rows(matrix, transposed, rows[part], columns, first, places[part], np.empty(count))
        yield 0
    return places


@kernel
def _scan_rows(
    matrix: Floats,
    transposed: bool,
    rows: Ints,
    columns: Ints,
    turn: int,
    places: Ints,
    costs: Floats,
) -> None:
    for index in range(len(rows)):
        row, count = rows[index], 0
        # Each row starts at a different column, so that ties do not all favour the same cities.
        place = (turn + index) % len(columns)
        for _ in range(len(columns)):
            place = place + 1 if place + 1 < len(columns) else 0
            column = columns[place]
            cost = matrix[column, row] if transposed else matrix[row, column]
            cost = cost if row != column else np.inf
            if count < len(costs) or cost < costs[count - 1]:
                count = insert(places[index], costs, count, place, cost)


def _closest(points: Points, count: int, per_quadrant: int) -> Stages[Ints]:
    tree = yield from building(points)
    places = np.empty((len(points), count), np.int32)
    room = count + 5 * per_quadrant
    found, squared = np.empty(room, np.int32), np.empty(room)
    for first in range(0, len(points) if count else 0, CITIES_A_STAGE):
        stop = min(first + CITIES_A_STAGE, len(points))
        _search_slots(tree, first, stop, per_quadrant, places, found, squared)
        yield 0
    return places


@kernel
def _search_slots(
    tree: Tree, first: int, stop: int, per_quadrant: int, places: Ints, found: Ints, squared: Floats
) -> None:
    for slot in range(first, stop):
        row = places[tree.cities[slot]]
        count = search(tree, slot, np.int64(ANYWHERE), found[: len(row)], squared)  # type: ignore[arg-type]
        if per_quadrant:
            _balance(tree, slot, per_quadrant, count, found, squared)
        for rank in range(len(row)):
            row[rank] = found[rank]


@inlined
def _balance(
    tree: Tree, slot: int, per_quadrant: int, count: int, found: Ints, squared: Floats
) -> None:
    """Give each quadrant its share of the list, at the cost of the farthest in crowded ones."""
    across, up = map_axes(tree.points, slot)
    tallies = 0  # a byte for each quadrant
    for rank in range(count):
        tallies += 1 << 8 * quadrant_of(tree.points, slot, tree.slots[found[rank]], across, up)
    total, spare = count, len(found) - per_quadrant
    for quadrant in range(4):
        held = tallies >> 8 * quadrant & 255
        if held < per_quadrant:
            for rank in range(held, search(tree, slot, quadrant, found[spare:], squared[spare:])):
                total = insert(found, squared, total, found[spare + rank], squared[spare + rank])
    for rank in range(count - 1, -1, -1):
        if total == count:
            break
        quadrant = quadrant_of(tree.points, slot, tree.slots[found[rank]], across, up)
        if quadrant == ANYWHERE or tallies >> 8 * quadrant & 255 > per_quadrant:
            tallies -= 1 << 8 * quadrant
            total -= 1
            for later in range(rank, total):
                found[later] = found[later + 1]
