"""One mating: tour A has children by tour B, and the best of them takes A's place."""

from typing import NamedTuple

import numpy as np

from cities.arrays import Edges, Ints
from solvers.kernels.chance import Dice
from solvers.kernels.compiler import inlined, kernel
from solvers.kernels.metric import Metric
from solvers.methods.eax.blocks import Blocks, choose_block, room_for_blocks, survey
from solvers.methods.eax.child import (
    Change,
    Journal,
    Subtours,
    differences,
    join_smallest,
    room_for_child,
    swap_cycles,
    undo,
)
from solvers.methods.eax.cycles import Cycles, Walk, find_cycles, room_for_cycles
from solvers.methods.eax.population import Cities, Population, entropy_lost, member, rewire

ROUNDING = 1e-12  # a gain below this share of the tour may be no gain at all
NO_LOSS = 1e-8  # stands for the entropy lost by a child that loses none


class Rules(NamedTuple):
    children: int
    in_blocks: bool
    keep_entropy: bool


class Nursery(NamedTuple):
    """Working room. Afterwards, `best` starts with what the last mating changed."""

    cycles: Cycles
    walk: Walk
    blocks: Blocks
    chosen: Ints
    journal: Journal
    subtours: Subtours
    latest: Change
    best: Change


def nursery_for(cities: int) -> Nursery:
    return Nursery(
        *room_for_cycles(cities),
        room_for_blocks(cities),
        np.zeros(cities, np.int32),
        *room_for_child(cities),
        Change(*np.zeros((2, cities + 1, 2), np.uint32)),
        Change(*np.zeros((2, cities + 1, 2), np.uint32)),
    )


@kernel
def mate(
    metric: Metric,
    near: Cities,
    population: Population,
    couples: Edges,
    rules: Rules,
    room: Nursery,
    dice: Dice,
) -> tuple[int, int]:
    """Gives the number of parents replaced, and of the edges that the last mating changed."""
    replaced = changed = 0
    for couple in range(len(couples)):
        a, b = couples[couple, 0] + 0, couples[couple, 1]
        changed = _best_child(metric, near, population, a, b, rules, room, dice)
        if changed:
            rewire(metric, population, a, room.best.lost[:changed], room.best.won[:changed])
            replaced += 1
    return replaced, changed


@inlined
def _best_child(
    metric: Metric,
    near: Cities,
    population: Population,
    a: int,
    b: int,
    rules: Rules,
    room: Nursery,
    dice: Dice,
) -> int:
    """Leaves its edges in `room.best` and gives their number, which is 0 if no child is shorter."""
    tour = member(population, a)
    cycles, walk, blocks, chosen, journal, subtours, latest, best = room
    most = len(tour.order) if rules.in_blocks else rules.children
    count = find_cycles(tour.links, population.links[b], cycles, walk, dice, most)
    if rules.in_blocks and count:
        survey(cycles, count, tour.position, blocks)
    best_merit, best_size, tolerance = 0.0, 0, ROUNDING * population.lengths[a]
    for child in range(min(count, rules.children)):
        chosen[0], taken = child, 1
        if rules.in_blocks:
            taken = choose_block(cycles, count, blocks, child, dice, chosen)
            if taken == count:
                continue  # a copy of B would add nothing
        gain, segments, pieces = swap_cycles(
            metric, tour, cycles, chosen[:taken], journal, subtours
        )
        for _ in range(pieces - 1):
            gain += join_smallest(metric, near, tour, journal, subtours, segments)
        if gain > max(tolerance, best_merit * NO_LOSS):
            size = differences(tour, journal, latest)
            loss = entropy_lost(population.census, latest.lost, latest.won, size)
            merit = gain / max(loss if rules.keep_entropy else 0.0, NO_LOSS)
            if merit > best_merit:
                best_merit, best_size = merit, differences(tour, journal, best)
        undo(tour, journal)
    return best_size
