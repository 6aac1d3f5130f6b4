"""One mating: tour A has children by tour B, and the best of them takes A's place."""

from typing import NamedTuple

import numpy as np

from cities.arrays import Edges, Ints
from solvers.kernels.chance import Dice
from solvers.kernels.compiler import inlined, kernel
from solvers.methods.eax.blocks import Blocks, choose_block, room_for_blocks, survey
from solvers.methods.eax.child import (
    Change,
    Journal,
    Nearby,
    Subtours,
    assemble,
    differences,
    room_for_child,
    undo,
)
from solvers.methods.eax.cycles import Cycles, Walk, find_cycles, room_for_cycles
from solvers.methods.eax.population import Population, entropy_change, member, rewire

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
        Change(*np.zeros((2, cities, 2), np.int32)),
        Change(*np.zeros((2, cities, 2), np.int32)),
    )


@kernel
def mate(
    nearby: Nearby, population: Population, couples: Edges, rules: Rules, room: Nursery, dice: Dice
) -> tuple[int, int]:
    """Gives the number of parents replaced, and of the edges that the last of them changed."""
    replaced = changed = 0
    for a, b in couples:
        changed = _best_child(nearby, population, a, b, rules, room, dice)
        if changed:
            lost, won = room.best.lost[:changed], room.best.won[:changed]
            rewire(nearby.metric, population, np.int64(a), lost, won)  # type: ignore[arg-type]
            replaced += 1
    return replaced, changed


@inlined
def _best_child(
    nearby: Nearby, population: Population, a: int, b: int, rules: Rules, room: Nursery, dice: Dice
) -> int:
    tour, lengths, cycles = member(population, a), population.lengths, room.cycles
    most = len(tour.order) if rules.in_blocks else rules.children
    count = find_cycles(tour.links, population.links[b], cycles, room.walk, dice, most)
    if rules.in_blocks and count:
        survey(cycles, count, tour.position, room.blocks)
    best_merit, best_size, tolerance = 0.0, 0, ROUNDING * lengths[a]
    for child in range(min(count, rules.children)):
        room.chosen[0], taken = child, 1
        if rules.in_blocks:
            centre = room.blocks.centres[child]
            taken = choose_block(cycles, count, room.blocks, centre, dice, room.chosen)
        gain = assemble(nearby, tour, cycles, room.chosen[:taken], room.journal, room.subtours)
        # A block can take in every cycle, and a copy of B would add nothing.
        if gain > tolerance and not (rules.in_blocks and taken == count):
            size = differences(tour, room.journal, room.latest)
            merit = (
                gain / _entropy_lost(population, room.latest, size) if rules.keep_entropy else gain
            )
            if merit > best_merit:
                best_merit, best_size = merit, differences(tour, room.journal, room.best)
        undo(tour, room.journal)
    return best_size


@inlined
def _entropy_lost(population: Population, change: Change, size: int) -> float:
    total = 0.0
    for edges, step in ((change.lost, -1), (change.won, 1)):
        total -= entropy_change(population.census, edges[:size], step)
    return max(total, NO_LOSS)
