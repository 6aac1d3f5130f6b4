"""The steps of chained Lin-Kernighan: first a descent, then a kick and its repair by turns."""

import math
from typing import NamedTuple

import numpy as np

from cities.arrays import Ints
from solvers.kernels.chance import Dice, below, uniform
from solvers.kernels.compiler import inlined, kernel
from solvers.kernels.moves import ROUNDING
from solvers.methods.lk.best import Best, best_of, excess, length, save
from solvers.methods.lk.candidates import Candidates
from solvers.methods.lk.chain import Chains, improve
from solvers.methods.lk.circuit import (
    Circuit,
    Record,
    circuit_through,
    commit,
    exchanges_since,
    has_room,
    is_as_committed,
    record,
    restore,
    save_shifts,
)
from solvers.methods.lk.graph import Graph
from solvers.methods.lk.kick import centre_near, double_bridge
from solvers.methods.lk.worklist import Worklist, pop, push, worklist

DESCENDING, KICKED, KEPT, REJECTED, CANCELLED = range(5)  # what the last step left
NODES_A_STEP = 64  # of the descent, so that a step is short even when nothing improves
MOST_HOP = 20  # kicks sweep the nodes in order, which keeps the work in the cache
MOST_BRIDGES = 5  # in one kick; more take longer to repair than they are worth
FAILURES_A_BRIDGE = 10  # light kicks are best while they pay, so they grow only as they fail


class Search(NamedTuple):
    chains: Chains
    circuit: Circuit
    awake: Worklist  # nodes at which a chain may be worth starting
    best: Best
    shifts: Ints  # the circuit's, from before the kick
    dice: Dice
    tally: Record


def search_from(graph: Graph, near: Candidates, cycle: Ints, depth: int, dice: Dice) -> Search:
    worths = graph.costs(cycle, np.roll(cycle, -1)[:, None]).ravel()
    circuit = circuit_through(cycle, worths, graph.locked)
    best, shifts = best_of(circuit, graph.measure), circuit.pieces.shift
    tally = record(
        state=DESCENDING,
        best=length(best),
        excess=0.0,  # of the last tour kept, over the best
        rise=0.0,  # in length since that tour
        noise=0.0,  # how much of the rise could be rounding
        cursor=0,  # the node that the kicks have swept to
        failures=0,  # kicks since one shortened the tour
        pieces=0,  # the circuit's, before the kick
        shown=0,  # the journal's first entry from the last step
        attempts=0,
        successes=0,
        exchanges=0,
    )
    joined = np.empty(2 * depth + 1, np.int64)
    chains = Chains(graph.guide, near, depth, shifts.copy(), joined, record(looks=0))
    awake = worklist(graph.size, full=True)
    return Search(chains, circuit, awake, best, shifts.copy(), dice, tally)


@kernel
def take_steps(search: Search, steps: int, temperature: float, target: float) -> int:
    """Gives the number taken: fewer if the descent ends or the target is reached.

    A step leaves its changes in the journal, to be drawn. The next step keeps or undoes them.
    """
    circuit, tally = search.circuit, search.tally
    for step in range(1, steps + 1):
        state = tally.state
        if state in (REJECTED, CANCELLED):
            restore(circuit, 0, tally.pieces, search.shifts)
        elif state != KICKED:
            commit(circuit)
            tally.rise = 0.0
        tally.shown = circuit.used.entries
        if state not in (DESCENDING, KICKED):
            _kick(search)
            continue
        _repair(search)
        if state == KICKED:
            tally.state = _verdict(search, temperature)
        elif not search.awake.span.count:
            tally.state = KEPT
        if tally.state in (DESCENDING, KEPT):
            _keep(search)
        if tally.best <= target or (state == DESCENDING and tally.state == KEPT):
            return step
    return steps


@inlined
def _kick(search: Search) -> None:
    circuit, tally, dice = search.circuit, search.tally, search.dice
    while search.awake.span.count:
        pop(search.awake)
    tally.pieces = circuit.used.pieces
    save_shifts(circuit, search.shifts)
    tally.cursor = (tally.cursor + 1 + below(dice, MOST_HOP)) % len(circuit.homes)
    centre = centre_near(circuit, dice, tally.cursor)
    tally.rise = 0.0
    most_bridges = min(1 + tally.failures // FAILURES_A_BRIDGE, MOST_BRIDGES)
    for _ in range(1 + below(dice, most_bridges)):
        tally.rise += double_bridge(search.chains.measure, circuit, dice, centre)
    tally.noise = ROUNDING * (abs(tally.rise) + abs(tally.best) / len(circuit.homes))
    tally.state = KICKED
    tally.attempts += 1
    tally.failures += 1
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
                tally.exchanges += exchanges_since(circuit, entries)
                _note_changes(circuit, entries, search.awake)
                if descending or _is_cancelled(search):
                    return
                break


@inlined
def _is_cancelled(search: Search) -> bool:
    """Most repairs lead straight back to the tour before the kick, and can stop there."""
    return abs(search.tally.rise) <= search.tally.noise and is_as_committed(search.circuit)


@inlined
def _verdict(search: Search, temperature: float) -> int:
    """Metropolis's rule: a longer tour is kept with probability exp(-rise / temperature)."""
    if _is_cancelled(search):
        return CANCELLED
    allowed = search.tally.noise - temperature * math.log(1.0 - uniform(search.dice))
    return KEPT if search.tally.rise <= allowed else REJECTED


@inlined
def _keep(search: Search) -> None:
    circuit, tally = search.circuit, search.tally
    _note_changes(circuit, 0, search.best.unsaved)
    tally.excess += tally.rise
    if tally.rise < -tally.noise:
        tally.successes += 1
        tally.failures = 0
    if tally.excess < -tally.noise:
        # A running total drifts, and badly if it has passed through a huge edge.
        tally.excess = excess(search.best, circuit)
        if tally.excess < 0.0:
            save(search.best, circuit)
            tally.best += tally.excess
            if tally.best < -tally.excess:  # most of the length has gone, and its digits with it
                tally.best = length(search.best)
            tally.excess = 0.0


@inlined
def _note_changes(circuit: Circuit, since: int, nodes: Worklist) -> None:
    for entry in range(since, circuit.used.entries):
        push(nodes, circuit.journal.ports[entry] // 2)
