"""AB-cycles: the edges on which two tours differ, split into loops that alternate between them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cities.arrays import Ints
from solvers.kernels.chance import Dice, below
from solvers.kernels.compiler import helper, inlined
from solvers.methods.eax.population import Cities

NOWHERE = -1


class Cycles(NamedTuple):
    """Cycle c is cities[starts[c]:starts[c + 1]]. Its edges are A's and B's by turns."""

    cities: Cities
    starts: Ints


class Walk(NamedTuple):
    unused: NDArray[np.uint8]  # [parent, city]: a bit for each link that is in no cycle yet
    origins: Cities  # cities that may still have such links
    path: Cities
    visits: Ints  # [parent to leave by, city]: its place on the path


def room_for_cycles(cities: int) -> tuple[Cycles, Walk]:
    listed, origins, path = np.zeros((3, 2 * cities + 1), np.uint32)
    starts = np.zeros(cities + 1, np.int32)
    visits = np.full((2, cities), NOWHERE, np.int32)
    return Cycles(listed, starts), Walk(np.zeros((2, cities), np.uint8), origins, path, visits)


@helper
def find_cycles(a: Cities, b: Cities, cycles: Cycles, walk: Walk, dice: Dice, most: int) -> int:
    """Walk at random over the links of A and B by turns, cutting off each loop as it closes."""
    unused, origins, path, visits = walk
    remaining = _mark_differences(a, b, walk)
    count = end = 0
    while count < most and (end or remaining):
        if end == 0:
            pick = below(dice, remaining)
            path[0] = origins[pick]
            if not unused[0, path[0]]:
                remaining -= 1
                origins[pick] = origins[remaining]
                continue
        parent, city = end % 2, path[end]
        visits[parent, city] = end
        end += 1
        path[end] = _follow(b if parent else a, unused[parent], city, dice)
        earlier = visits[end % 2, path[end]]
        if earlier != NOWHERE:
            _keep(cycles, count, path, earlier, end)
            _forget(walk, earlier, end)
            count, end = count + 1, earlier
    _forget(walk, 0, end)
    return count


@inlined
def _mark_differences(a: Cities, b: Cities, walk: Walk) -> int:
    ours, theirs = a.reshape(-1), b.reshape(-1)
    only_a, only_b = walk.unused[0], walk.unused[1]
    for city in range(len(a)):
        a0, a1, b0, b1 = ours[2 * city], ours[2 * city + 1], theirs[2 * city], theirs[2 * city + 1]
        only_a[city] = ((a0 != b0) & (a0 != b1)) + 2 * ((a1 != b0) & (a1 != b1))
        only_b[city] = ((b0 != a0) & (b0 != a1)) + 2 * ((b1 != a0) & (b1 != a1))
    count = 0
    for city in range(len(a)):
        walk.origins[np.uint32(count)] = city
        count += only_a[city] != 0
    return count


@inlined
def _follow(links: Cities, unused: NDArray[np.uint8], city: int, dice: Dice) -> int:
    """Use up one of a city's links, and give the city at its other end."""
    side = below(dice, 2) if unused[city] == 3 else unused[city] - 1
    other: int = links[city, side]
    unused[city] -= 1 + side
    unused[other] -= 1 if links[other, 0] == city else 2
    return other


@inlined
def _keep(cycles: Cycles, cycle: int, path: Cities, first: int, stop: int) -> None:
    start = cycles.starts[cycle]
    for offset in range(stop - first):
        cycles.cities[start + offset] = path[first + first % 2 + offset]
    cycles.starts[cycle + 1] = start + stop - first


@inlined
def _forget(walk: Walk, first: int, stop: int) -> None:
    for place in range(first, stop):
        walk.visits[place % 2, walk.path[place]] = NOWHERE


@inlined
def cut_place(position: Ints, a: int, b: int) -> int:
    """The place in a tour's order that its edge between two cities leads to."""
    early, late = min(position[a], position[b]), max(position[a], position[b])
    place: int = late * (late == early + 1)
    return place
