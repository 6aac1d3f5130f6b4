"""The steps of chained Lin-Kernighan: first a descent, then a kick and its repair by turns."""

import math
from typing import NamedTuple

import numpy as np

from cities.arrays import Ints, Floats
from solvers.kernels.chance import Dice, below, uniform
from solvers.kernels.compiler import inlined, kernel
from solvers.kernels.moves import ROUNDING
from solvers.methods.lk.candidates import Candidates
from solvers.methods.lk.chain import Chains, improve
from solvers.methods.lk.circuit import (
    Circuit,
    Indices,
    Record,
    circuit_through,
    commit,
    has_room,
    record,
    restore,
    save_shifts,
)
from solvers.methods.lk.graph import Graph
from solvers.methods.lk.kick import kick
from solvers.methods.lk.worklist import Worklist, pop, push, worklist

DESCENDING, KICKED, KEPT, REJECTED = range(4)  # what the last step left
NODES_A_STEP = 64  # of the descent, so that a step is short even when nothing improves
KNOBS = np.array([0, 50, 0, 20, 0, 0, 0, 0.0])


class Search(NamedTuple):
    chains: Chains
    circuit: Circuit
    awake: Worklist  # nodes at which a chain may be worth starting
    best_mates: Indices
    unsaved: Worklist  # nodes whose edges may not be as in the best tour
    shifts: Ints  # the circuit's, from before the kick
    dice: Dice
    tally: Record
    knobs: Floats


def search_from(graph: Graph, near: Candidates, cycle: Ints, depth: int, dice: Dice) -> Search:
    lengths = graph.costs(cycle, np.roll(cycle, -1)[:, None]).ravel()
    circuit, length = circuit_through(cycle, lengths, graph.locked), float(lengths.sum())
    shifts = circuit.pieces.shift
    tally = record(
        state=DESCENDING,
        length=length,  # of the last tour kept
        best=length,
        rise=0.0,  # in length since then
        noise=0.0,  # how much of the rise could be rounding
        centre=0,  # of the last kick
        pieces=0,  # the circuit's, before the kick
        shown=0,  # the journal's first entry from the last step
        kicks=0,
        attempts=0,
        successes=0,
        exchanges=0,
    )
    return Search(
        Chains(graph.measure, near, depth, shifts.copy(), np.empty(2 * depth + 1, np.int64)),
        circuit,
        worklist(graph.size, full=True),
        circuit.mates.copy(),
        worklist(graph.size, full=False),
        shifts.copy(),
        dice,
        tally,
        KNOBS,
    )


@kernel
def take_steps(search: Search, steps: int, temperature: float, target: float) -> int:
    """Gives the number taken: fewer if the descent ends or the target is reached."""
    circuit, tally = search.circuit, search.tally
    for step in range(1, steps + 1):
        if tally.state == REJECTED:
            restore(circuit, 0, tally.pieces, search.shifts)
        elif tally.state != KICKED:
            commit(circuit)
        tally.shown = circuit.used.entries
        if tally.state == KEPT or tally.state == REJECTED:
            _kick(search)
            continue
        descending = tally.state == DESCENDING
        if descending:
            tally.rise = 0.0
        _repair(search)
        tally.exchanges += (circuit.used.entries - tally.shown) // 4
        if descending or tally.rise <= tally.noise - temperature * math.log(
            1.0 - uniform(search.dice)
        ):
            _keep(search)
        else:
            tally.state = REJECTED
        if tally.best <= target or (descending and tally.state == KEPT):
            return step
    return steps


@inlined
def _kick(search: Search) -> None:
    circuit, tally = search.circuit, search.tally
    while search.awake.span.count:
        pop(search.awake)
    tally.pieces = circuit.used.pieces
    save_shifts(circuit, search.shifts)
    tally.centre = (tally.centre + 1 + below(search.dice, int(search.knobs[3]))) % len(
        circuit.homes
    )
    tally.rise = kick(search.chains, circuit, search.dice, tally.centre, search.knobs)
    tally.noise = ROUNDING * (abs(tally.rise) + abs(tally.length) / len(circuit.homes))
    tally.state = KICKED
    tally.attempts += 1
    tally.kicks += 1
    _note_changes(circuit, 0, search.awake)


@inlined
def _repair(search: Search) -> None:
    """Start chains at the nodes that are awake. A step of the descent ends at the first gain."""
    circuit, tally = search.circuit, search.tally
    descending = tally.state == DESCENDING
    for _ in range(NODES_A_STEP if descending else 2**62):
        if not search.awake.span.count or not has_room(circuit, 3 * search.chains.depth):
            return
        node, entries = pop(search.awake), circuit.used.entries
        tally.attempts += descending
        for port in range(2 * node, 2 * node + 2):
            gain = improve(search.chains, circuit, port)
            if gain > 0.0:
                tally.rise -= gain
                _note_changes(circuit, entries, search.awake)
                # The same length as before the kick nearly always means the same tour.
                if descending or abs(tally.rise) <= tally.noise:
                    return
                break


@inlined
def _note_changes(circuit: Circuit, since: int, nodes: Worklist) -> None:
    for entry in range(since, circuit.used.entries):
        push(nodes, circuit.journal.ports[entry] // 2)


@inlined
def _keep(search: Search) -> None:
    circuit, tally = search.circuit, search.tally
    _note_changes(circuit, 0, search.unsaved)
    if tally.state == KICKED or not search.awake.span.count:
        tally.state = KEPT
    if abs(tally.rise) > tally.noise:
        tally.length += tally.rise
        tally.successes += 1
    if tally.length < tally.best - tally.noise:
        tally.best = tally.length
        while search.unsaved.span.count:
            node = pop(search.unsaved)
            for port in range(2 * node, 2 * node + 2):
                search.best_mates[port] = circuit.mates[port]
