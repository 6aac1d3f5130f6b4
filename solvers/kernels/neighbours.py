"""Each city's list of near cities, nearest first: the only edges that most searches try."""

from typing import NamedTuple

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
    """A row for each of some cities, of its neighbours among them."""
    count = min(count, len(among) - 1)
    if problem.matrix is not None:
        places = yield from cheapest(problem.matrix, among, among, count, per_quadrant)
    else:
        places = yield from _closest(problem.points.take(among, axis=0), count, per_quadrant)
    return among.take(places)


class Scan(NamedTuple):
    """A matrix, and room to work on one row of it."""

    matrix: Floats
    transposed: bool  # it is read as it lies, to save a copy
    columns: Ints
    costs: Floats  # by place in `columns`
    exposed: Ints  # places that are behind none of the leads
    leads: Ints
    lead_costs: Floats


def cheapest(
    matrix: Floats, rows: Ints, columns: Ints, count: int, per_quadrant: int = 0
) -> Stages[Ints]:
    """For each of the rows, the places in `columns` of its least entries, the diagonal last.

    A matrix has no quadrants, so their share of a list goes to leads: see `_find_leads`.
    """
    places = np.empty((len(rows), count), np.int32)
    transposed, leads = not matrix.flags.c_contiguous, min(4 * per_quadrant, count)
    scan = Scan(
        plain(matrix.T if transposed else matrix),
        transposed,
        columns,
        np.empty(len(columns)),
        np.empty(len(columns), np.int32),
        np.empty(leads, np.int32),
        np.empty(leads),
    )
    stride = ENTRIES_A_STAGE // max(len(columns), 1) + 1
    for first in range(0, len(rows) if count else 0, stride):
        part = slice(first, first + stride)
        _scan_rows(scan, rows[part], first, places[part], np.empty(count))
        yield 0
    return places


@kernel
def _scan_rows(scan: Scan, rows: Ints, turn: int, places: Ints, keys: Floats) -> None:
    matrix, columns, costs = scan.matrix, scan.columns, scan.costs
    for index in range(len(rows)):
        row, found = rows[index], places[index]
        for place, column in enumerate(columns):
            cost = matrix[column, row] if scan.transposed else matrix[row, column]
            costs[place] = cost if row != column else np.inf
        leads = _find_leads(scan)
        count, room = 0, len(found) - leads
        # Each row starts at a different column, so that ties do not all favour the same cities.
        place = (turn + index) % len(columns)
        for _ in range(len(columns) if room else 0):
            place = place + 1 if place + 1 < len(columns) else 0
            if count < room or costs[place] < keys[count - 1]:
                count = insert(found[:room], keys, count, place, costs[place])
        for lead in range(leads):
            count = insert(found, keys, count, scan.leads[lead], scan.lead_costs[lead])


@inlined
def _find_leads(scan: Scan) -> int:
    """Take out of the row its nearest city, then the nearest that is not behind that, and so on.

    A city is behind a lead if it is nearer to the lead than to the row's own city. So the leads
    point in different directions, and at the edge of a cluster one points out. Gives their number.
    """
    costs, exposed, count = scan.costs, scan.exposed, 0
    for place in range(len(costs) if len(scan.leads) else 0):
        exposed[count] = place
        count += 0.0 < costs[place] < np.inf
    for lead in range(len(scan.leads)):
        if count == 0:
            return lead
        nearest = exposed[0]
        for place in exposed[:count]:
            nearest = place if costs[place] < costs[nearest] else nearest
        scan.leads[lead], scan.lead_costs[lead], costs[nearest] = nearest, costs[nearest], np.inf
        from_lead, before, count = scan.matrix[scan.columns[nearest]], count, 0
        for place in exposed[:before]:
            exposed[count] = place
            count += costs[place] <= from_lead[scan.columns[place]]
    return len(scan.leads)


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
