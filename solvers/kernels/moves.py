"""A tour as an array, and the 2-opt exchange on it. For symmetric distances."""

from typing import NamedTuple

import numpy as np

from cities.arrays import Flags, Ints, Tour
from solvers.kernels.compiler import helper, inlined, kernel
from solvers.kernels.metric import Metric, distance

ROUNDING = 1e-13  # a gain below this share of the edges cut may be no gain at all


class ArrayTour(NamedTuple):
    order: Tour
    position: Ints  # by city


def array_tour(order: Tour) -> ArrayTour:
    """A copy of a tour, ready to be changed."""
    position = np.empty(len(order), np.int32)
    position[order] = np.arange(len(order))
    return ArrayTour(np.array(order, np.int32), position)


@inlined
def successor(tour: ArrayTour, city: int) -> int:
    place = tour.position[city] + 1
    following: int = tour.order[place if place < len(tour.order) else 0]
    return following


@inlined
def predecessor(tour: ArrayTour, city: int) -> int:
    preceding: int = tour.order[tour.position[city] - 1]
    return preceding


@helper
def reverse(tour: ArrayTour, first: int, last: int) -> None:
    """Turn round the stretch from one city on to another, or the rest if that is shorter."""
    order, position, size = tour.order, tour.position, len(tour.order)
    left, right = position[first] + 0, position[last] + 0
    inside = right - left + 1 if left <= right else right - left + 1 + size
    if 2 * inside > size:
        left, right, inside = right + 1, left - 1, size - inside
    for _ in range(inside // 2):
        left = left if left < size else 0
        right = right if right >= 0 else size - 1
        a, b = order[left], order[right]
        order[left], order[right] = b, a
        position[a], position[b] = right, left
        left += 1
        right -= 1


@helper
def best_exchange(
    metric: Metric, tour: ArrayTour, city: int, others: Ints, nearest_first: bool
) -> tuple[float, int, int]:
    """The best 2-opt exchange that gives this city a nearer neighbour from among the others.

    Gives the gain, which is 0 if there is none, and the first and last cities to `reverse`.
    """
    best, first, last = 0.0, city, city
    for side in range(2):
        beside = successor(tour, city) if side == 0 else predecessor(tour, city)
        cut = distance(metric, city, beside)
        for other in others:
            added = distance(metric, city, other)
            if added >= cut and nearest_first:
                break
            if added >= cut or other == city:
                continue
            beyond = successor(tour, other) if side == 0 else predecessor(tour, other)
            both_cut = cut + distance(metric, other, beyond)
            gain = both_cut - added - distance(metric, beside, beyond)
            if gain > best and gain > ROUNDING * abs(both_cut):
                best = gain
                first, last = (beside, other) if side == 0 else (other, beside)
    return best, first, last


def two_opt(metric: Metric, neighbours: Ints, order: Tour) -> Tour:
    """The tour after 2-opt between neighbours, looking again only where an edge has changed."""
    tour = array_tour(order)
    _descend(metric, neighbours, tour, np.ones(len(order), np.bool_))
    return tour.order


@kernel
def _descend(metric: Metric, neighbours: Ints, tour: ArrayTour, awake: Flags) -> None:
    improved = True
    while improved:
        improved = False
        for city in range(len(awake)):
            if awake[city]:
                gain, first, last = best_exchange(metric, tour, city, neighbours[city], True)
                awake[city] = False
                if gain > 0.0:
                    awake[first] = awake[predecessor(tour, first)] = True
                    awake[last] = awake[successor(tour, last)] = True
                    reverse(tour, first, last)
                    improved = True
