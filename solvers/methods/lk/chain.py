"""Lin and Kernighan's search: a chain of sequential 3-opt moves, kept if it shortens the tour.

A move names six ports, as the paper names cities t1 to t6. It cuts 1-2, 3-4 and 5-6, and joins 2-3,
4-5 and, to close the tour, 6-1. The next move cuts that closing edge again: its port 2 is this 6.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cities.arrays import Ints
from solvers.kernels.compiler import inlined
from solvers.kernels.moves import ROUNDING
from solvers.methods.lk.candidates import Candidates
from solvers.methods.lk.circuit import (
    LOCKED,
    Circuit,
    Record,
    exchange,
    mate,
    place,
    restore,
    save_shifts,
    set_worth,
)
from solvers.methods.lk.graph import Measure, cost

NO_PORT = -1


class Chains(NamedTuple):
    measure: Measure
    candidates: Candidates
    depth: int
    shifts: Ints  # the circuit's, from before the chain
    joined: NDArray[np.int64]  # a port of each edge that the chain has added
    effort: Record  # the `looks` taken at a node's candidates: a clock that is the same every run


class Move(NamedTuple):
    gain: float  # of the whole chain, before the closing edge
    closes: bool  # with a gain left over
    third: int
    fifth: int  # NO_PORT in a 2-opt move


@inlined
def improve(chains: Chains, circuit: Circuit, first: int) -> float:
    """Try a chain that starts by cutting this port's edge. Gives its gain, or 0 if it is undone."""
    entries, pieces = circuit.used.entries, circuit.used.pieces
    gain = circuit.worths[first]
    if gain == LOCKED:
        return 0.0
    scale = abs(gain)  # of the numbers summed so far, and so of their rounding
    joined = 0
    for level in range(chains.depth):
        move = _best_move(chains, circuit, first, gain, scale)
        if move.third == NO_PORT or (level + 1 == chains.depth and not move.closes):
            break
        if level == 0:
            save_shifts(circuit, chains.shifts)
        _make(circuit, first, move)
        gain, scale = move.gain, scale + abs(move.gain)
        for port in (move.third, move.fifth):
            if port != NO_PORT:
                set_worth(circuit, port, LOCKED)  # a chain never cuts what it has added
                chains.joined[joined] = port
                joined += 1
        if move.closes:
            chains.joined[joined] = first
            for port in chains.joined[: joined + 1]:
                set_worth(circuit, port, cost(chains.measure, port >> 1, mate(circuit, port) >> 1))
            return gain - float(circuit.worths[first])
    if joined:
        restore(circuit, entries, pieces, chains.shifts)
    return 0.0


@inlined
def _onward(circuit: Circuit, origin: int, port: int) -> int:
    """How many places a port lies beyond the origin, going away from the origin's edge."""
    steps = place(circuit, port) - origin
    steps = -steps if origin & 1 else steps
    return steps + len(circuit.mates) if steps < 0 else steps


@inlined
def _best_move(chains: Chains, circuit: Circuit, first: int, gain: float, scale: float) -> Move:
    """The first move that closes with a gain, or else the one that leaves most to go on with."""
    near, costs = chains.candidates
    worths, second = circuit.worths, mate(circuit, first)
    origin = place(circuit, second)
    t1, t2, past_t2 = first >> 1, second >> 1, mate(circuit, second ^ 1) >> 1
    best = Move(-np.inf, False, NO_PORT, NO_PORT)
    for rank in range(near.shape[1]):
        t3, gain_at_3 = near[t2, rank] + 0, gain - costs[t2, rank]
        if gain_at_3 <= ROUNDING * scale:
            break
        if t3 in (t1, past_t2):
            continue
        t3_place = _onward(circuit, origin, 2 * t3)
        # Cutting on the near side of t3 allows a tour at once. The far side leaves a loop to open.
        for far_side in range(2):
            third = 2 * t3 + ((t3_place ^ far_side) & 1)
            fourth, gain_at_4 = mate(circuit, third), gain_at_3 + worths[third]
            if gain_at_4 == LOCKED:
                continue
            t4, past_t4 = fourth >> 1, mate(circuit, fourth ^ 1) >> 1
            noise = ROUNDING * (scale + gain_at_3 + abs(gain_at_4))
            if not far_side and gain_at_4 - cost(chains.measure, t4, t1) > noise:
                return Move(gain_at_4, True, third, NO_PORT)
            chains.effort.looks += 1
            for later in range(near.shape[1]):
                t5, gain_at_5 = near[t4, later] + 0, gain_at_4 - costs[t4, later]
                if gain_at_5 <= noise:
                    break
                if t5 in (t3, past_t4):
                    continue
                t5_place = _onward(circuit, origin, 2 * t5)
                before_t3 = t5_place < t3_place
                if far_side and not before_t3:
                    continue
                for other_side in range(1 + far_side):
                    fifth = 2 * t5 + ((t5_place ^ before_t3 ^ other_side) & 1)
                    gain_at_6 = gain_at_5 + worths[fifth]
                    if gain_at_6 == LOCKED or fifth == second:
                        continue
                    t6 = mate(circuit, fifth) >> 1
                    closed = gain_at_6 - cost(chains.measure, t6, t1)
                    if closed > noise and closed > ROUNDING * (gain_at_5 + abs(gain_at_6)):
                        return Move(gain_at_6, True, third, fifth)
                    if gain_at_6 > best.gain and gain_at_6 > costs[t6, 0]:
                        best = Move(gain_at_6, False, third, fifth)
    return best


@inlined
def _make(circuit: Circuit, first: int, move: Move) -> None:
    """Carry out a move as one, two or three 2-opt exchanges."""
    second, third, fifth = mate(circuit, first), move.third, move.fifth
    facing = place(circuit, second) & 1
    if place(circuit, third) & 1 == facing:
        pairs = ((second, third), (mate(circuit, third), fifth), (first, first))
        start, stop = 0, 1 if fifth == NO_PORT else 2
    else:
        pairs = ((first, third), (first, mate(circuit, fifth)), (second, third))
        start, stop = 1 if place(circuit, fifth) & 1 == facing else 0, 3
    for index in range(start, stop):
        exchange(circuit, pairs[index][0], pairs[index][1])
