"""The tours, and a census of their edges."""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cities.arrays import Edges, Floats, Ints
from solvers.kernels.compiler import inlined, kernel
from solvers.kernels.metric import Metric, distance

Cities: TypeAlias = NDArray[np.uint32]  # unsigned, so that no index is checked for being negative
City: TypeAlias = int | np.uint32
NO_CITY = np.uint32(2**32 - 1)


class Member(NamedTuple):
    """One tour. A child is made by changing the links and legs, while the order stays."""

    links: Cities  # by city, its two neighbours either way round
    legs: Floats  # their lengths
    order: Cities
    position: Ints  # by city


class Census(NamedTuple):
    """How many tours have each edge. An edge is listed in the row of its lower city."""

    partners: Cities
    counts: Ints
    listed: Ints  # by city, the columns in use
    entropies: Floats  # by count, an edge's part in the entropy


class Population(NamedTuple):
    """The arrays of every Member, stacked."""

    links: Cities
    legs: Floats
    orders: Cities
    positions: Ints
    lengths: Floats
    census: Census


def empty_population(size: int, cities: int) -> Population:
    shares, table = np.arange(1, size + 1) / size, (cities, min(2 * size, cities) + 1)
    return Population(
        np.full((size, cities, 2), NO_CITY),
        np.empty((size, cities, 2)),
        np.empty((size, cities), np.uint32),
        np.empty((size, cities), np.int32),
        np.full(size, np.inf),
        Census(
            np.zeros(table, np.uint32),
            np.zeros(table, np.int32),
            np.zeros(cities, np.int32),
            np.append(0.0, -shares * np.log(shares)),
        ),
    )


def edge_counts(census: Census) -> tuple[Edges, Ints]:
    """Every edge that some tour has, and how many tours have it."""
    cities, columns = np.nonzero(census.counts[:, : census.listed.max()])
    edges = np.column_stack([cities, census.partners[cities, columns]]).astype(np.int32)
    return edges, census.counts[cities, columns]


@inlined
def member(population: Population, index: int) -> Member:
    links, legs, orders, positions, _, _ = population
    return Member(links[index], legs[index], orders[index], positions[index])


@kernel
def rewire(metric: Metric, population: Population, index: int, lost: Cities, won: Cities) -> None:
    """Change a tour for good. A new one loses no edges and wins all of its own.

    Edges have their lower city first.
    """
    tour = member(population, index)
    for edge in range(len(lost)):
        a, b = lost[edge, 0], lost[edge, 1]
        relink(tour, a, b, NO_CITY, 0.0)
        relink(tour, b, a, NO_CITY, 0.0)
        _discount(population.census, a, b)
    for edge in range(len(won)):
        a, b = won[edge, 0], won[edge, 1]
        relink(tour, a, NO_CITY, b, distance(metric, a, b))
        relink(tour, b, NO_CITY, a, distance(metric, a, b))
        _count(population.census, a, b)
    previous, city, length = tour.links[0, 0], np.uint32(0), 0.0
    for place in range(len(tour.order)):
        tour.order[place], tour.position[city] = city, place
        length += tour.legs[place, 0] + tour.legs[place, 1]
        previous, city = city, np.uint32(tour.links[city, 0] ^ tour.links[city, 1] ^ previous)
    population.lengths[index] = length / 2


@inlined
def relink(tour: Member, city: int, old: City, new: City, leg: float) -> float:
    """Change one of a city's links. Gives the length gained."""
    side = np.uint32(tour.links[city, 0] != old)
    gain: float = tour.legs[city, side] - leg
    tour.links[city, side], tour.legs[city, side] = new, leg
    return gain


@inlined
def _column_of(census: Census, low: int, high: int) -> int:
    """Where the edge is listed, or else the first free column, whose count is 0."""
    for column in range(census.listed[low]):
        if census.partners[low, column] == high:
            return column
    return int(census.listed[low])


@inlined
def _count(census: Census, low: int, high: int) -> None:
    column = _column_of(census, low, high)
    census.listed[low] += column == census.listed[low]
    census.partners[low, column] = high
    census.counts[low, column] += 1


@inlined
def _discount(census: Census, low: int, high: int) -> None:
    column, last = _column_of(census, low, high), census.listed[low] - 1
    census.counts[low, column] -= 1
    if census.counts[low, column] == 0:
        census.partners[low, column] = census.partners[low, last]
        census.counts[low, column] = census.counts[low, last]
        census.counts[low, last], census.listed[low] = 0, last


@inlined
def entropy_lost(census: Census, lost: Cities, won: Cities, edges: int) -> float:
    """If one tour lost and won so many edges. Their lower cities come first."""
    total, entropies = 0.0, census.entropies
    for edge in range(edges):
        count = census.counts[lost[edge, 0], _column_of(census, lost[edge, 0], lost[edge, 1])]
        total += entropies[count] - entropies[count - 1]
        count = census.counts[won[edge, 0], _column_of(census, won[edge, 0], won[edge, 1])]
        total += entropies[count] - entropies[count + 1]
    return total


@kernel
def variety(census: Census) -> tuple[float, float]:
    """The entropy for each city, and the share of a tour's edges that all tours have."""
    entropy, agreed, cities = 0.0, 0, len(census.listed)
    for city in range(cities):
        for column in range(census.listed[city]):
            entropy += census.entropies[census.counts[city, column]]
            agreed += census.counts[city, column] == len(census.entropies) - 1
    return entropy / cities, agreed / cities
