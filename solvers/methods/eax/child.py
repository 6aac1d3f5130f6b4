"""A child, made in its parent's own links and then undone, so that it costs only what it changes.

Swapping the cycles' edges cuts the parent's order into segments. Those that the new edges connect
form a subtour, and the smallest subtour is joined to another until only one is left.
"""

from typing import NamedTuple

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray

from cities.arrays import Flags, Floats, Ints
from solvers.kernels.compiler import helper, inlined
from solvers.kernels.metric import Metric, distance
from solvers.kernels.spanning import leader
from solvers.methods.eax.cycles import Cycles, cut_place
from solvers.methods.eax.population import Cities, Member, relink

JOIN_NEIGHBOURS = 10  # the authors' value
LED = 2**30  # larger than any subtour


class Change(NamedTuple):
    """Edges, each with its lower city first."""

    lost: Cities
    won: Cities


class Journal(NamedTuple):
    """The parent's links and legs at each city that the child has changed."""

    size: Ints  # one number
    cities: Cities
    links: Cities
    legs: Floats
    noted: Flags  # by city


class Subtours(NamedTuple):
    """Segment s runs from the place cuts[s] up to cuts[s + 1]. The first begins before place 0."""

    cut_bits: NDArray[np.int64]  # a bit for each place, which sorts the cuts in one pass
    cuts: Ints
    segments: Ints  # by city, but only for those at a segment's end
    leaders: Ints  # by segment, as a union-find forest
    fellows: Ints  # by segment, the next of its subtour, in a ring
    sizes: Ints  # by segment, the cities in the subtour that it leads, or else LED
    members: Cities  # of the subtour being joined
    outside: Flags  # by city
    bridges: Cities  # two rows: members, and the cities outside that they might link to


def room_for_child(count: int) -> tuple[Journal, Subtours]:
    cuts, segments, leaders, fellows, sizes = np.zeros((5, count + 1), np.int32)
    cities, members = np.zeros((2, count), np.uint32)
    links, legs = np.zeros((count, 2), np.uint32), np.zeros((count, 2))
    cut_bits, outside = np.zeros(count // 64 + 1, np.int64), np.ones(count, np.bool_)
    bridges = np.zeros((2, count * JOIN_NEIGHBOURS), np.uint32)
    return (
        Journal(np.zeros(1, np.int32), cities, links, legs, ~outside),
        Subtours(cut_bits, cuts, segments, leaders, fellows, sizes, members, outside, bridges),
    )


@inlined
def swap_cycles(
    metric: Metric, tour: Member, cycles: Cycles, chosen: Ints, journal: Journal, subtours: Subtours
) -> tuple[float, int, int]:
    """Swap A's edges for B's. Gives the length gained, and how many segments and subtours."""
    gain, cities = 0.0, cycles.cities
    for cycle in chosen:
        first, stop = cycles.starts[cycle], cycles.starts[cycle + 1]
        a, b = cities[stop - 2], cities[stop - 1]
        for entry in range(first, stop, 2):
            c, d = cities[entry], cities[entry + 1]
            gain += _bridge(metric, tour, journal, b, a, c, d)
            place = cut_place(tour.position, c, d)
            subtours.cut_bits[place >> 6] |= 1 << (place & 63)
            a, b = c, d
    pieces = segments = _cut_into_segments(tour, subtours)
    for cycle in chosen:
        first, stop = cycles.starts[cycle], cycles.starts[cycle + 1]
        b = cities[stop - 1]
        for entry in range(first, stop, 2):
            pieces -= _unite(subtours, subtours.segments[b], subtours.segments[cities[entry]])
            b = cities[entry + 1]
    return gain, segments, pieces


@inlined
def _bridge(
    metric: Metric, tour: Member, journal: Journal, a: int, not_a: int, c: int, not_c: int
) -> float:
    """Link a to c, each in place of another link. An edge is gained half at each of its ends."""
    for city in (a, c):
        if not journal.noted[city]:
            line = np.uint32(journal.size[0])
            journal.size[0], journal.cities[line], journal.noted[city] = line + 1, city, True
            for side in range(2):
                journal.links[line, side] = tour.links[city, side]
                journal.legs[line, side] = tour.legs[city, side]
    leg = distance(metric, a, c)
    return (relink(tour, a, not_a, c, leg) + relink(tour, c, not_c, a, leg)) / 2


@inlined
def _cut_into_segments(tour: Member, subtours: Subtours) -> int:
    cuts, count = subtours.cuts, 0
    for word in range(len(subtours.cut_bits)):
        bits, subtours.cut_bits[word] = subtours.cut_bits[word], 0
        while bits:
            count += 1
            cuts[count] = 64 * word + trailing_zeros(bits)
            bits &= bits - 1
    cuts[0] = cuts[count] - len(tour.order)
    for segment in range(count):
        first, stop = cuts[segment], cuts[segment + 1]
        subtours.segments[tour.order[first]] = subtours.segments[tour.order[stop - 1]] = segment
        subtours.leaders[segment] = subtours.fellows[segment] = segment
        subtours.sizes[segment] = stop - first
    return count


@inlined
def _unite(subtours: Subtours, segment: int, other: int) -> bool:
    leaders, fellows, sizes = subtours.leaders, subtours.fellows, subtours.sizes
    a, b = np.uint32(leader(leaders, segment)), np.uint32(leader(leaders, other))
    if a != b:
        leaders[a], sizes[a], sizes[b] = b, LED, sizes[a] + sizes[b]
        fellows[a], fellows[b] = fellows[b], fellows[a]
    return bool(a != b)


@inlined
def join_smallest(
    metric: Metric, near: Cities, tour: Member, journal: Journal, subtours: Subtours, segments: int
) -> float:
    """Join the smallest subtour to another, by exchanging two edges. Gives the length gained."""
    smallest, size = _list_smallest(tour, subtours, segments)
    bridges = _list_bridges(near, tour, subtours, size)
    a, b, c, d = _cheapest_exchange(metric, tour, subtours.bridges, bridges)
    segment = 0
    for cut in range(segments):
        segment += subtours.cuts[cut + 1] <= tour.position[c]
    _unite(subtours, smallest, subtours.leaders[segment if segment < segments else 0])
    return _bridge(metric, tour, journal, a, b, c, d) + _bridge(metric, tour, journal, b, a, d, c)


@inlined
def _list_smallest(tour: Member, subtours: Subtours, segments: int) -> tuple[int, int]:
    """Fill `members`. Gives one of the subtour's segments, and its size."""
    least = 2**62
    for segment in range(segments):
        least = min(least, subtours.sizes[segment] << 32 | segment)
    segment, size = subtours.leaders[least & 0xFFFFFFFF], 0
    while size < least >> 32:
        for place in range(subtours.cuts[segment], subtours.cuts[segment + 1]):
            subtours.members[np.uint32(size)], size = tour.order[place], size + 1
            subtours.outside[tour.order[place]] = False
        segment = subtours.fellows[segment]
    return segment, size


@inlined
def _list_bridges(near: Cities, tour: Member, subtours: Subtours, size: int) -> int:
    """From each member to its near cities outside; failing those, to the ones the parent had."""
    members, outside = subtours.members, subtours.outside
    inner, outer = subtours.bridges[0], subtours.bridges[1]
    count = np.uint32(0)
    for each in range(size):
        city = members[each]
        for rank in range(JOIN_NEIGHBOURS):
            other = near[city, rank]
            inner[count], outer[count] = city, other
            count = np.uint32(count + outside[other])
    for each in range(size if count == 0 else 0):
        for step in (-1, 1 - len(tour.order)):
            other = tour.order[tour.position[members[each]] + step]
            inner[count], outer[count] = members[each], other
            count = np.uint32(count + outside[other])
    for each in range(size):
        outside[members[each]] = True
    return int(count)


@helper
def _cheapest_exchange(
    metric: Metric, tour: Member, bridges: Cities, count: int
) -> tuple[int, int, int, int]:
    """The edges a-b and c-d that cost least to replace with a bridge a-c, and b-d."""
    links, legs = tour.links, tour.legs
    least, best = np.inf, 0
    for bridge in range(count):
        a, c = bridges[0, bridge], bridges[1, bridge]
        length = distance(metric, a, c)
        for sides in range(4):
            inner, outer = sides >> 1, sides & 1
            cost = length - legs[a, inner] - legs[c, outer]
            cost += distance(metric, links[a, inner], links[c, outer])
            best = 4 * bridge + sides if cost < least else best
            least = cost if cost < least else least
    a, c = bridges[0, best >> 2], bridges[1, best >> 2]
    return a, links[a, best >> 1 & 1], c, links[c, best & 1]


@helper
def differences(tour: Member, journal: Journal, change: Change) -> int:
    """List the edges that the child has lost and won, and say how many."""
    lost, won = change
    losses = wins = 0
    for line in range(journal.size[0]):
        city = journal.cities[line]
        for side in range(2):
            old, new = journal.links[line, side], tour.links[city, side]
            lost[losses, 0], lost[losses, 1], won[wins, 0], won[wins, 1] = city, old, city, new
            losses += (city < old) & (old != new) & (old != tour.links[city, 1 - side])
            wins += (city < new) & (old != new) & (new != journal.links[line, 1 - side])
    return wins


@inlined
def undo(tour: Member, journal: Journal) -> None:
    for line in range(journal.size[0]):
        city = journal.cities[line]
        journal.noted[city] = False
        for side in range(2):
            tour.links[city, side] = journal.links[line, side]
            tour.legs[city, side] = journal.legs[line, side]
    journal.size[0] = 0
