"""The shortest tour so far, kept up to date without copying the whole of it."""

from typing import NamedTuple

from solvers.kernels.compiler import inlined, kernel
from solvers.methods.lk.circuit import Circuit, Indices
from solvers.methods.lk.graph import Measure, cost
from solvers.methods.lk.worklist import Worklist, pop, worklist


class Best(NamedTuple):
    measure: Measure  # the true one
    mates: Indices
    unsaved: Worklist  # nodes whose edges in the circuit may differ from these


def best_of(circuit: Circuit, measure: Measure) -> Best:
    return Best(measure, circuit.mates.copy(), worklist(len(circuit.homes), full=False))


@inlined
def excess(best: Best, circuit: Circuit) -> float:
    """How much longer the circuit is, from the edges that differ and so with no drift."""
    unsaved, total = best.unsaved, 0.0
    for index in range(unsaved.span.count):
        node = unsaved.ring[(unsaved.span.head + index) % len(unsaved.ring)] + 0
        for mates, others, sign in (
            (circuit.mates, best.mates, 0.5),
            (best.mates, circuit.mates, -0.5),
        ):
            for port in range(2 * node, 2 * node + 2):
                neighbour = mates[port] // 2
                if neighbour != others[port] // 2 and neighbour != others[port ^ 1] // 2:
                    total += sign * cost(best.measure, node, neighbour)
    return total


@kernel
def length(best: Best) -> float:
    total = 0.0
    for port in range(len(best.mates)):
        total += cost(best.measure, port // 2, best.mates[port] // 2)
    return total / 2


@inlined
def save(best: Best, circuit: Circuit) -> None:
    while best.unsaved.span.count:
        node = pop(best.unsaved)
        for port in range(2 * node, 2 * node + 2):
            best.mates[port] = circuit.mates[port]
