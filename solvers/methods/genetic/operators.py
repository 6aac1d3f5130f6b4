"""Crossover and mutation for tours. All are blind: none looks at a length."""

from typing import NamedTuple

import numpy as np

from cities.arrays import Flags, Ints, Tour
from solvers.kernels.chance import Dice, below
from solvers.kernels.compiler import helper, inlined

COINS = 32  # from one throw of the dice

at = np.uint32  # an unsigned index spares the test for a negative one, the bulk of a tight loop


class Scratch(NamedTuple):
    placed: Flags  # by city: it already has its place in the child
    queue: Ints  # with one place to spare
    vacancies: Ints  # positions in the child

    @staticmethod
    def for_cities(count: int) -> "Scratch":
        return Scratch(np.empty(count, np.bool_), *np.empty((2, count + 1), np.int32))


class Mutation(NamedTuple):
    """Take out the positions from `first` up to `stop`, and put them in before position `gap`."""

    first: int
    stop: int
    gap: int  # `first` if they stay where they are
    turned: bool


@helper
def cross_stretch(
    parent: Tour, mate: Tour, first: int, count: int, child: Tour, scratch: Scratch
) -> None:
    """Order crossover: a stretch of the mate's tour, then the other cities in the parent's order.

    The parent is read on from the stretch's last city, in the direction that leads away from it.
    """
    placed, queue, _ = scratch
    size = len(child)
    before_the_end = min(count, size - first)
    copy(mate[first : first + before_the_end], queue)
    copy(mate[: count - before_the_end], queue[before_the_end:])
    for city in range(size):
        placed[city] = False
    for position in range(count):
        placed[at(queue[position])] = True
    last = position_of(parent, queue[count - 1])
    backwards = placed[parent[last + 1 - size]] and not placed[parent[last - 1]]
    _queue_the_rest(parent, last, backwards, scratch, count)
    copy(queue[:size], child)


@helper
def cross_uniformly(parent: Tour, mate: Tour, child: Tour, scratch: Scratch, dice: Dice) -> None:
    """By the toss of a coin a city keeps its place; the others fill up in the mate's order."""
    placed, queue, vacancies = scratch
    for first in range(0, len(child), COINS):
        coins = below(dice, 1 << COINS)
        for coin in range(min(COINS, len(child) - first)):
            placed[at(first + coin)] = coins >> coin & 1
    start = position_of(mate, parent[0])
    _queue_the_rest(mate, start, mate[start - 1] == parent[1], scratch, np.int64(0))  # type: ignore[arg-type]
    count = 0
    for position in range(len(child)):
        vacancies[at(count)] = position
        count += 1 - placed[at(parent[position])]
    copy(parent, child)
    for vacancy in range(count):
        child[at(vacancies[vacancy])] = queue[vacancy]


@helper
def _queue_the_rest(tour: Tour, start: int, backwards: bool, scratch: Scratch, filled: int) -> None:
    """Go once round a tour, and add to the queue each city that has no place yet."""
    placed, queue, _ = scratch
    size, stride = len(tour), -1 if backwards else 1
    before_the_end = start + 1 if backwards else size - start
    for count in (before_the_end, size - before_the_end):
        for offset in range(count):
            city = tour[at(start + stride * offset)]
            queue[at(filled)] = city  # and if it is placed, the next overwrites it: no branch
            filled += 1 - placed[at(city)]
        start = size - 1 if backwards else 0


@inlined
def inversion(here: int, there: int, offset: int) -> Mutation:
    """Make two positions' cities adjacent, by moving the earlier (offset 0) or the later (1)."""
    first = min(here, there) + offset
    return Mutation(first, max(here, there) + offset, first, True)


@inlined
def shift(size: int, here: int, there: int, count: int, leading: bool, after: bool) -> Mutation:
    """Carry the stretch that begins or ends here, so that this end lands before or after there."""
    first = here if leading else max(here + 1 - count, 0)
    stop = min(here + count, size) if leading else here + 1
    gap = there + after
    stays = first <= gap <= stop or gap == first + size or gap == stop - size
    return Mutation(first, stop, first if stays else gap, leading == after)


@inlined
def changes_nothing(size: int, mutation: Mutation) -> bool:
    first, stop, gap, turned = mutation
    return gap == first and not (turned and 1 < stop - first < size - 1)


@helper
def mutate(tour: Tour, mutation: Mutation) -> None:
    first, stop, gap, turned = mutation
    if not turned:
        _reverse(tour[first:stop])
    _reverse(tour[stop:gap] if gap > stop else tour[gap:first])
    _reverse(tour[min(first, gap) : max(stop, gap)])


@helper
def _reverse(cities: Ints) -> None:
    for left in range(len(cities) // 2):
        right = at(len(cities) - 1 - left)
        cities[left], cities[right] = cities[right], cities[left]


@inlined
def copy(source: Ints, target: Ints) -> None:
    for position in range(len(source)):
        target[position] = source[position]


@inlined
def position_of(tour: Tour, city: int) -> int:
    """With no early exit, the processor can compare many cities at once."""
    found = 0
    for position in range(len(tour)):
        found |= position if tour[position] == city else 0
    return found
