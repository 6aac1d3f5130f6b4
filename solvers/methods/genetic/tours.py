"""Tours as a species: how they are born and measured."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from cities import Problem
from cities.arrays import Floats, Ints, Tour
from solvers.evolution.loop import NONE, ONE_POINT, UNIFORM, Births, Genes, Members
from solvers.kernels.chance import Dice, below, dice_from, uniform
from solvers.kernels.compiler import inlined, kernel
from solvers.kernels.metric import Metric, distance, metric_of
from solvers.kernels.neighbours import quadrant_neighbours
from solvers.methods.genetic.operators import (
    Mutation,
    Scratch,
    at,
    changes_nothing,
    copy,
    cross_stretch,
    cross_uniformly,
    inversion,
    mutate,
    position_of,
    shift,
)

INVERSION, SHIFT = range(2)
NEIGHBOURS = 8  # two a quadrant, so that some reach out of a cluster
LONGEST_SHIFT = 3
REMEMBERED = 128  # legs for each city; a power of two


class Ruler(NamedTuple):
    """Remembers the legs measured lately, in a few slots for each city. Relatives share most."""

    metric: Metric
    others: Ints
    lengths: Floats


class Tours:
    def __init__(self, problem: Problem, nearby: float, rng: np.random.Generator) -> None:
        self.problem = problem
        self.nearby = float(nearby)
        self._rng = rng
        self._dice = dice_from(rng)
        slots = len(problem) * REMEMBERED
        self._ruler = Ruler(metric_of(problem), np.full(slots, NONE, np.int32), np.empty(slots))
        self._scratch = Scratch.for_cities(len(problem))

    @cached_property
    def _neighbours(self) -> Ints:
        return quadrant_neighbours(self.problem, NEIGHBOURS)

    def spawn(self, count: int) -> Genes:
        in_order = np.tile(np.arange(len(self.problem), dtype=np.int32), (count, 1))
        return self._rng.permuted(in_order, axis=1)

    def measure(self, genes: Genes) -> Floats:
        lengths = np.empty(len(genes))
        _measure(self._ruler, genes, lengths)
        return lengths

    def breed(self, adults: Members, births: Births, children: Members) -> int:
        return _breed(
            adults,
            births,
            children,
            self._ruler,
            self._neighbours,
            self.nearby,
            self._scratch,
            self._dice,
        )


@kernel
def _measure(ruler: Ruler, tours: Genes, lengths: Floats) -> None:
    for member in range(len(tours)):
        lengths[member] = _length(ruler, tours[member])


@kernel
def _breed(
    adults: Members,
    births: Births,
    children: Members,
    ruler: Ruler,
    neighbours: Ints,
    nearby: float,
    scratch: Scratch,
    dice: Dice,
) -> int:
    measured = 0
    for parent in range(len(adults.costs)):
        tour, child = adults.genes[parent], children.genes[parent]
        crosses, kind = births.crossovers[parent] != NONE, births.mutations[parent]
        children.costs[parent] = np.inf
        if crosses:
            mate = adults.genes[births.mates[parent]]
            _cross(tour, mate, births.crossovers[parent], child, scratch, dice)
            tour = child
        if kind != NONE:
            mutation = _draw_mutation(tour, kind, neighbours, nearby, dice)
            if not crosses:
                if changes_nothing(len(tour), mutation):
                    continue
                # Most mutants lose, and the few legs that change say so without building them.
                if _lengthening(ruler, tour, mutation) > 0.0:
                    measured += 1
                    continue
                copy(tour, child)
            mutate(child, mutation)
        if crosses or kind != NONE:
            children.costs[parent] = _length(ruler, child)
            measured += 1
    return measured


@inlined
def _cross(parent: Tour, mate: Tour, kind: int, child: Tour, scratch: Scratch, dice: Dice) -> None:
    if kind == UNIFORM:
        cross_uniformly(parent, mate, child, scratch, dice)
    else:
        count = 2 + below(dice, len(child) // 2)  # so that the child takes after its parent
        first = len(child) - count if kind == ONE_POINT else below(dice, len(child))
        cross_stretch(parent, mate, first, count, child, scratch)


@inlined
def _draw_mutation(tour: Tour, kind: int, neighbours: Ints, nearby: float, dice: Dice) -> Mutation:
    """One that brings two cities together. Of a city's neighbours, the nearer are the likelier."""
    here = below(dice, len(tour))
    if uniform(dice) < nearby:
        rank = int(uniform(dice) ** 2 * neighbours.shape[1])
        there = position_of(tour, neighbours[tour[here], rank])
    else:
        there = below(dice, len(tour))
    ways = below(dice, 4 * LONGEST_SHIFT)  # one throw for two coins and a length
    if kind == INVERSION:
        return inversion(here, there, ways & 1)
    return shift(len(tour), here, there, 1 + ways // 4, ways & 1 == 0, ways & 2 == 0)


@inlined
def _lengthening(ruler: Ruler, tour: Tour, mutation: Mutation) -> float:
    first, stop, gap, turned = mutation
    before, head, tail, after = tour[first - 1], tour[first], tour[stop - 1], tour[stop - len(tour)]
    left, right = before, after
    change = -_leg(ruler, before, head) - _leg(ruler, tail, after)
    if gap != first:
        left, right = tour[gap - 1], tour[gap - len(tour)]
        change += _leg(ruler, before, after) - _leg(ruler, left, right)
    if turned:
        head, tail = tail, head
    return change + _leg(ruler, left, head) + _leg(ruler, tail, right)


@inlined
def _length(ruler: Ruler, tour: Tour) -> float:
    odd, even, city = 0.0, 0.0, tour[-1]  # two sums, so that neither waits for the other
    for position in range(len(tour)):
        odd, even, city = even, odd + _leg(ruler, city, tour[position]), tour[position]
    return odd + even


@inlined
def _leg(ruler: Ruler, city: int, other: int) -> float:
    slot = at(city * REMEMBERED + (other & (REMEMBERED - 1)))
    if ruler.others[slot] != other:
        ruler.others[slot], ruler.lengths[slot] = other, distance(ruler.metric, city, other)
    length: float = ruler.lengths[slot]
    return length


@kernel
def count_foreign_edges(tours: Genes, model: Tour, successors: Ints) -> int:
    """How many of the tours' edges the model lacks. `successors` is only room to work in."""
    for position in range(len(model)):
        successors[model[position - 1]] = model[position]
    foreign = 0
    for member in range(len(tours)):
        city = tours[member, -1]
        for position in range(len(model)):
            other = tours[member, position]
            foreign += (successors[at(city)] != other) & (successors[at(other)] != city)
            city = other
    return foreign
