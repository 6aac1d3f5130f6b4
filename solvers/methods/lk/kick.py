"""The double bridge: four near edges cut, and the tour A B C D rejoined as A D C B."""

from solvers.kernels.chance import Dice, below
from solvers.kernels.compiler import inlined
from solvers.methods.lk.chain import Chains
from solvers.methods.lk.circuit import LOCKED, Circuit, exchange, mate, place, set_worth
from solvers.methods.lk.graph import cost


@inlined
def kick(chains: Chains, circuit: Circuit, dice: Dice, centre: int, knobs) -> float:
    """Gives the rise in length. If four edges cannot be found, nothing changes."""
    a = b = c = d = -1
    node = centre
    for _ in range(16):
        port = 2 * node + below(dice, 2)
        if circuit.worths[port] == LOCKED:
            port ^= 1
        if circuit.worths[port] != LOCKED:
            port = port if place(circuit, port) & 1 else mate(circuit, port)
            key = place(circuit, port) << 32 | port
            if key != b and key != c and key != d:
                a = key
                a, b = min(a, b), max(a, b)
                b, c = min(b, c), max(b, c)
                c, d = min(c, d), max(c, d)
                if a >= 0:
                    break
        if knobs[0] == 0 or (knobs[0] == 2 and below(dice, 2)):
            if knobs[2]:
                node = centre
            for _ in range(1 + below(dice, int(knobs[1]))):
                step = (
                    chains.candidates.nodes[node, below(dice, chains.candidates.nodes.shape[1])] + 0
                )
                node = step
        else:
            for _ in range(1 + below(dice, int(knobs[1]))):
                port = mate(circuit, port) ^ 1
            node = port >> 1
    if a < 0:
        return 0.0
    a, b, c, d = a & 0xFFFFFFFF, b & 0xFFFFFFFF, c & 0xFFFFFFFF, d & 0xFFFFFFFF
    after_a, after_b, after_c = mate(circuit, a), mate(circuit, b), mate(circuit, c)
    for one, other in ((a, b), (after_a, c), (after_b, d), (a, after_c)):
        exchange(circuit, one, other)
    rise = 0.0
    for port in (a, b, c, d):
        rise -= circuit.worths[port]
        set_worth(circuit, port, cost(chains.measure, port >> 1, mate(circuit, port) >> 1))
        rise += circuit.worths[port]
    return rise
