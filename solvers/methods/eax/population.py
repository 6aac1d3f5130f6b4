"""The tours, and a census of their edges."""

from typing import NamedTuple

import numpy as np

from cities.arrays import Edges, Floats, Ints, Tour
from solvers.kernels.compiler import helper, inlined, kernel
from solvers.kernels.metric import Metric, distance

NOBODY = -1


class Member(NamedTuple):
    """One tour. A child is made by changing the links and legs, while the order stays."""

    links: Ints  # by city, its two neighbours either way round
    legs: Floats  # their lengths
    order: Tour
    position: Ints  # by city


class Census(NamedTuple):
    """How many tours have each edge. An edge is listed in the column of its lower city."""

    partners: Ints
    counts: Ints
    listed: Ints  # by city, the rows in use
    entropies: Floats  # by count, an edge's part in the entropy


class Population(NamedTuple):
    """The arrays of every Member, stacked."""

    links: Ints
    legs: Floats
    orders: Ints
    positions: Ints
    lengths: Floats
    census: Census


def empty_population(size: int, cities: int) -> Population:
    shares = np.arange(1, size + 1) / size
    # Rows that are never reached take no memory.
    partners, counts = np.zeros((2, min(2 * size, cities), cities), np.int32)
    entropies = np.append(0.0, -shares * np.log(shares))
    return Population(
        np.full((size, cities, 2), NOBODY, np.int32),
        np.empty((size, cities, 2)),
        np.empty((size, cities), np.int32),
        np.empty((size, cities), np.int32),
        np.full(size, np.inf),
        Census(partners, counts, np.zeros(cities, np.int32), entropies),
    )


def edge_counts(census: Census) -> tuple[Edges, Ints]:
    """Every edge that some tour has, and how many tours have it."""
    rows, cities = np.nonzero(census.counts[: census.listed.max()])
    edges = np.column_stack([cities.astype(np.int32), census.partners[rows, cities]])
    return edges, census.counts[rows, cities]


@inlined
def member(population: Population, index: int) -> Member:
    links, legs, orders, positions, _, _ = population
    return Member(links[index], legs[index], orders[index], positions[index])


@kernel
def rewire(metric: Metric, population: Population, index: int, lost: Edges, won: Edges) -> None:
    """Change a tour for good. A new one loses no edges and wins all of its own."""
    tour = member(population, index)
    for a, b in lost:
        relink(tour, a, b, NOBODY, 0.0)
        relink(tour, b, a, NOBODY, 0.0)
        _discount(population.census, min(a, b), max(a, b))
    for a, b in won:
        relink(tour, a, NOBODY, b, distance(metric, a, b))
        relink(tour, b, NOBODY, a, distance(metric, a, b))
        _count(population.census, min(a, b), max(a, b))
    previous, city, length = tour.links[0, 0], np.int32(0), 0.0
    for place in range(len(tour.order)):
        here = np.uint32(city)
        tour.order[place], tour.position[here] = city, place
        length += tour.legs[here, 0] + tour.legs[here, 1]
        previous, city = city, np.int32(tour.links[here, 0] + tour.links[here, 1] - previous)
    population.lengths[index] = length / 2


@inlined
def relink(tour: Member, city: int, old: int, new: int, leg: float) -> None:
    side = 0 if tour.links[city, 0] == old else 1
    tour.links[city, side], tour.legs[city, side] = new, leg


@inlined
def _row_of(census: Census, low: int, high: int) -> int:
    """Where the edge is listed, or else the first free row."""
    row = 0
    while row < census.listed[low] and census.partners[row, low] != high:
        row += 1
    return row


@inlined
def _count(census: Census, low: int, high: int) -> None:
    row = _row_of(census, low, high)
    census.listed[low] += row == census.listed[low]
    census.partners[row, low] = high
    census.counts[row, low] += 1


@inlined
def _discount(census: Census, low: int, high: int) -> None:
    row, last = _row_of(census, low, high), census.listed[low] - 1
    census.counts[row, low] -= 1
    if census.counts[row, low] == 0:
        census.partners[row, low] = census.partners[last, low]
        census.counts[row, low] = census.counts[last, low]
        census.counts[last, low], census.listed[low] = 0, last


@helper
def entropy_change(census: Census, edges: Edges, change: int) -> float:
    """If one tour more, or one fewer, had each of these edges. Their lower cities come first."""
    total = 0.0
    for edge in range(len(edges)):
        low = edges[edge, 0]
        row = _row_of(census, low, edges[edge, 1])
        count = census.counts[row, low] if row < census.listed[low] else 0
        total += census.entropies[count + change] - census.entropies[count]
    return total


@kernel
def variety(census: Census) -> tuple[float, float]:
    """The entropy for each city, and the share of a tour's edges that all tours have."""
    entropy, agreed, cities = 0.0, 0, len(census.listed)
    for city in range(cities):
        for row in range(census.listed[city]):
            entropy += census.entropies[census.counts[row, city]]
            agreed += census.counts[row, city] == len(census.entropies) - 1
    return entropy / cities, agreed / cities
