"""The block stage's choice of cycles, which the paper calls block2.

Along tour A, each change between an edge that is swapped and the next differing edge that is not
can split the child. So a tabu search grows a set around one large cycle, with few such changes.
"""

from typing import NamedTuple

import numpy as np

from cities.arrays import Flags, Ints
from solvers.kernels.chance import Dice, below, uniform
from solvers.kernels.compiler import helper, inlined
from solvers.methods.eax.cycles import NOWHERE, Cycles, cut_place

LONGEST_TABU = 10  # moves; this and the next are the authors' values
PATIENCE = 20  # moves with no better set


class Blocks(NamedTuple):
    cut_by: Ints  # by place in A, the entry in Cycles.cities whose edge leads there
    owners: Ints  # by entry, its cycle
    beside: Ints  # by entry: two for each A edge, the cycles before and after it along A
    contacts: Ints  # by cycle, how often another is beside it
    touching: Ints  # by cycle, how often one in the set is
    inside: Flags  # by cycle, whether it is in the set
    free_at: Ints  # by cycle, the move from which it may change sides again
    centres: Ints  # the cycles, largest first


def room_for_blocks(cities: int) -> Blocks:
    owners, beside = np.zeros((2, 2 * cities), np.int32)
    cut_by, contacts, touching, free_at, centres = np.zeros((5, cities), np.int32)
    inside = np.zeros(cities, np.bool_)
    return Blocks(cut_by, owners, beside, contacts, touching, inside, free_at, centres)


@helper
def survey(cycles: Cycles, count: int, position: Ints, blocks: Blocks) -> None:
    """Find which cycles lie next to which along A, and rank them by size."""
    cut_by, owners, beside = blocks.cut_by, blocks.owners, blocks.beside
    for place in range(len(cut_by)):
        cut_by[place] = NOWHERE
    latest = 0
    for cycle in range(count):
        blocks.contacts[cycle], rank = 0, cycle
        while rank and _size(cycles, blocks.centres[rank - 1]) < _size(cycles, cycle):
            blocks.centres[rank] = blocks.centres[rank - 1]
            rank -= 1
        blocks.centres[rank] = cycle
        for entry in range(cycles.starts[cycle], cycles.starts[cycle + 1], 2):
            place = cut_place(position, cycles.cities[entry], cycles.cities[entry + 1])
            cut_by[place], owners[entry], latest = entry, cycle, max(latest, place)
    previous = cut_by[latest]
    for entry in cut_by:
        if entry != NOWHERE:
            beside[entry], beside[previous + 1] = owners[previous], owners[entry]
            blocks.contacts[owners[entry]] += owners[entry] != owners[previous]
            blocks.contacts[owners[previous]] += owners[entry] != owners[previous]
            previous = entry


@inlined
def _size(cycles: Cycles, cycle: int) -> int:
    return int(cycles.starts[cycle + 1] - cycles.starts[cycle])


@helper
def choose_block(
    cycles: Cycles, count: int, blocks: Blocks, rank: int, dice: Dice, chosen: Ints
) -> int:
    """Fill `chosen` with a set of cycles around the one of this rank, and say how many."""
    centre = blocks.centres[rank] + 0
    for cycle in range(count):
        blocks.touching[cycle], blocks.inside[cycle], blocks.free_at[cycle] = 0, False, 0
    changes = _flip(cycles, blocks, centre)
    size = 0
    for cycle in range(count):
        if blocks.touching[cycle] and _size(cycles, cycle) < _size(cycles, centre):
            chosen[size] = cycle
            size += uniform(dice) < 0.5
    for cycle in chosen[:size]:
        changes += _flip(cycles, blocks, cycle)

    fewest, move, last_success = changes + 1, 0, 0
    while move - last_success < PATIENCE:
        if changes < fewest:
            fewest, last_success, size = changes, move, 0
            for cycle in range(count):
                chosen[size] = cycle
                size += blocks.inside[cycle]
        move += 1
        best = _best_move(blocks, count, centre, move, fewest - changes)
        if best != NOWHERE:
            changes += _flip(cycles, blocks, best)
            blocks.free_at[best] = move + 2 + below(dice, LONGEST_TABU)
    return size


@inlined
def _best_move(blocks: Blocks, count: int, centre: int, move: int, record: int) -> int:
    """A move that is tabu is allowed only if it would beat the best set so far."""
    best, least = NOWHERE, 2**31
    for cycle in range(count):
        if cycle != centre and (blocks.inside[cycle] or blocks.touching[cycle]):
            effect = _effect(blocks, cycle)
            if effect < least and (blocks.free_at[cycle] <= move or effect < record):
                best, least = cycle, effect
    return best


@inlined
def _effect(blocks: Blocks, cycle: int) -> int:
    """How many more changes along A there would be if this cycle changed sides."""
    joining = int(blocks.contacts[cycle] - 2 * blocks.touching[cycle])
    return -joining if blocks.inside[cycle] else joining


@inlined
def _flip(cycles: Cycles, blocks: Blocks, cycle: int) -> int:
    effect = _effect(blocks, cycle)
    blocks.inside[cycle] = not blocks.inside[cycle]
    for other in blocks.beside[cycles.starts[cycle] : cycles.starts[cycle + 1]]:
        if other != cycle:
            blocks.touching[other] += 1 if blocks.inside[cycle] else -1
    return effect
