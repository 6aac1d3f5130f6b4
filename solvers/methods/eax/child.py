"""A child, made in its parent's own links and then undone, so that it costs only what it changes.

Swapping the cycles' edges cuts the parent's order into segments. Those that the new edges connect
form a subtour, and the smallest subtour is joined to another until only one is left.
"""

from typing import NamedTuple

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from cities.arrays import Edges, Flags, Floats, Ints
from solvers.kernels.compiler import helper, inlined
from solvers.kernels.metric import Metric, distance
from solvers.kernels.spanning import leader
from solvers.methods.eax.cycles import Cycles, cut_place
from solvers.methods.eax.population import NOBODY, Member, relink


class Nearby(NamedTuple):
    metric: Metric
    cities: Ints  # a row for each city
    lengths: Floats


class Change(NamedTuple):
    lost: Edges
    won: Edges


class Journal(NamedTuple):
    """The parent's links and legs at each city that the child has changed."""

    size: Ints  # one number
    cities: Ints
    links: Ints
    legs: Floats
    noted: Flags  # by city


class Subtours(NamedTuple):
    """Segment s runs from the place cuts[s] up to the next cut; the last wraps round."""

    cuts: Ints
    segments: Ints  # by city, but only for those at a segment's end
    leaders: Ints  # by segment, as a union-find forest
    sizes: Ints  # by leading segment, the cities in its subtour
    members: Ints  # the cities of the subtour being joined
    outside: Flags  # by city


def room_for_child(count: int) -> tuple[Journal, Subtours]:
    cities, cuts, segments, leaders, sizes, members = np.zeros((6, count), np.int32)
    links, legs = np.zeros((count, 2), np.int32), np.zeros((count, 2))
    return (
        Journal(np.zeros(1, np.int32), cities, links, legs, np.zeros(count, np.bool_)),
        Subtours(cuts, segments, leaders, sizes, members, np.ones(count, np.bool_)),
    )


@helper
def assemble(
    nearby: Nearby, tour: Member, cycles: Cycles, chosen: Ints, journal: Journal, subtours: Subtours
) -> float:
    """Turn a tour into its child by the chosen cycles. Gives the length gained."""
    gain, cuts = 0.0, 0
    for cycle in chosen:
        loop = cycles.cities[cycles.starts[cycle] : cycles.starts[cycle + 1]]
        for entry in range(0, len(loop), 2):
            before, a, b = loop[entry - 1], loop[entry], loop[entry + 1]
            gain += _replace(nearby.metric, tour, journal, a, b, before)
            gain += _replace(nearby.metric, tour, journal, b, a, loop[entry + 2 - len(loop)])
            _insert_cut(subtours.cuts, cuts, cut_place(tour.position, a, b))
            cuts += 1
    for _ in range(_find_subtours(tour, subtours, cuts) - 1):
        gain += _join_smallest(nearby, tour, journal, subtours, cuts)
    return gain / 2  # each edge was counted at both its ends


@inlined
def _replace(
    metric: Metric, tour: Member, journal: Journal, city: int, old: int, new: int
) -> float:
    """Change one of a city's links. Gives the length gained."""
    if not journal.noted[city]:
        line = journal.size[0]
        journal.size[0], journal.cities[line], journal.noted[city] = line + 1, city, True
        for side in range(2):
            journal.links[line, side] = tour.links[city, side]
            journal.legs[line, side] = tour.legs[city, side]
    before, after = tour.legs[city, int(tour.links[city, 0] != old)], distance(metric, city, new)
    relink(tour, city, old, new, after)
    return float(before - after)


@inlined
def _insert_cut(cuts: Ints, count: int, place: int) -> None:
    while count and cuts[count - 1] > place:
        cuts[count] = cuts[count - 1]
        count -= 1
    cuts[count] = place


@inlined
def _span(subtours: Subtours, cuts: int, segment: int) -> tuple[int, int]:
    """A segment's first place and the one after its last. Those before place 0 are negative."""
    if segment + 1 < cuts:
        return int(subtours.cuts[segment]), int(subtours.cuts[segment + 1])
    return subtours.cuts[segment] - len(subtours.cuts), int(subtours.cuts[0])


@inlined
def _find_subtours(tour: Member, subtours: Subtours, cuts: int) -> int:
    for segment in range(cuts):
        first, stop = _span(subtours, cuts, segment)
        subtours.segments[tour.order[first]] = subtours.segments[tour.order[stop - 1]] = segment
        subtours.leaders[segment], subtours.sizes[segment] = segment, stop - first
    count = cuts
    for segment in range(cuts):
        first, stop = _span(subtours, cuts, segment)
        for place in (first, stop - 1):
            for other in tour.links[tour.order[place]]:
                if not _within(tour, other, first, stop):
                    count -= _unite(subtours, segment, subtours.segments[other])
    return count


@inlined
def _within(tour: Member, city: int, first: int, stop: int) -> bool:
    place = tour.position[city]
    return bool(first <= place < stop or first <= place - len(tour.order))


@inlined
def _unite(subtours: Subtours, segment: int, other: int) -> bool:
    a, b = leader(subtours.leaders, segment), leader(subtours.leaders, other)
    if a != b:
        subtours.leaders[a] = b
        subtours.sizes[b] += subtours.sizes[a]
    return a != b


@inlined
def _join_smallest(
    nearby: Nearby, tour: Member, journal: Journal, subtours: Subtours, cuts: int
) -> float:
    smallest, size = 0, len(tour.order)
    for segment in range(cuts):
        if subtours.leaders[segment] == segment and subtours.sizes[segment] < size:
            smallest, size = segment, subtours.sizes[segment]
    members, size = subtours.members[:size], 0
    for segment in range(cuts):
        if leader(subtours.leaders, segment) == smallest:
            first, stop = _span(subtours, cuts, segment)
            for place in range(first, stop):
                members[np.uint32(size)], size = tour.order[place], size + 1
                subtours.outside[np.uint32(tour.order[place])] = False
    a, b, c, d = _cheapest_join(nearby, tour, members, subtours.outside)
    for city in members:
        subtours.outside[np.uint32(city)] = True

    segment = -1
    for cut in subtours.cuts[:cuts]:
        segment += cut <= tour.position[c]
    _unite(subtours, smallest, segment % cuts)
    gain = 0.0
    for city, old, new in ((a, b, c), (b, a, d), (c, d, a), (d, c, b)):
        gain += _replace(nearby.metric, tour, journal, city, old, new)
    return gain


@helper
def _cheapest_join(
    nearby: Nearby, tour: Member, members: Ints, outside: Flags
) -> tuple[int, int, int, int]:
    """Edges a-b inside the subtour and c-d outside it, that are to become a-c and b-d."""
    best = np.inf, NOBODY, NOBODY, NOBODY, NOBODY
    for city in members:
        a = np.uint32(city)
        ranks = 0  # a bit for each neighbour outside
        for rank in range(nearby.cities.shape[1]):
            ranks |= outside[np.uint32(nearby.cities[a, rank])] << rank
        while ranks:
            rank = trailing_zeros(ranks)
            ranks &= ranks - 1
            c = np.uint32(nearby.cities[a, rank])
            best = _better_join(nearby.metric, tour, a, c, nearby.lengths[a, rank], best)
    if best[1] == NOBODY:  # a whole cluster: try where the parent left it
        for city in members:
            for step in (-1, 1 - len(tour.order)):
                other = tour.order[tour.position[city] + step]
                if outside[other]:
                    bridge = distance(nearby.metric, city, other)
                    best = _better_join(
                        nearby.metric, tour, np.uint32(city), np.uint32(other), bridge, best
                    )
    return best[1:]


@inlined
def _better_join(metric: Metric, tour: Member, a: int, c: int, bridge: float, best):
    links, legs = tour.links, tour.legs
    if bridge - max(legs[a, 0], legs[a, 1]) - max(legs[c, 0], legs[c, 1]) < best[0]:
        for inner in range(2):
            for outer in range(2):
                b, d = np.uint32(links[a, inner]), np.uint32(links[c, outer])
                cost = bridge - legs[a, inner] - legs[c, outer] + distance(metric, b, d)
                if cost < best[0]:
                    best = cost, np.int64(a), np.int64(b), np.int64(c), np.int64(d)
    return best


@helper
def differences(tour: Member, journal: Journal, change: Change) -> int:
    """List the edges that the child has lost and won, lower city first, and say how many."""
    lost, won = change
    losses = wins = 0
    for line in range(journal.size[0]):
        city = journal.cities[line]
        before, after = journal.links[line], tour.links[city]
        for side in range(2):
            if city < before[side] and before[side] != after[0] and before[side] != after[1]:
                lost[losses, 0], lost[losses, 1], losses = city, before[side], losses + 1
            if city < after[side] and after[side] != before[0] and after[side] != before[1]:
                won[wins, 0], won[wins, 1], wins = city, after[side], wins + 1
    return wins


@helper
def undo(tour: Member, journal: Journal) -> None:
    for line in range(journal.size[0]):
        city = journal.cities[line]
        journal.noted[city] = False
        for side in range(2):
            tour.links[city, side] = journal.links[line, side]
            tour.legs[city, side] = journal.legs[line, side]
    journal.size[0] = 0
