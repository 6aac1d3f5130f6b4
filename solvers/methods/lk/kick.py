"""The double bridge: four edges cut, and the tour A B C D rejoined as A D C B.

No stretch changes direction, so it suits one-way distances, and no single chain can undo it.
"""

from solvers.kernels.chance import Dice, below, uniform
from solvers.kernels.compiler import inlined
from solvers.methods.lk.circuit import LOCKED, Circuit, exchange, mate, place, set_worth
from solvers.methods.lk.graph import Measure, cost

BRIDGE_EDGES = 4
# Each bridge draws its own scale: short stretches mend a district, long ones reorder clusters.
LEAST_REACH, MOST_REACH = 10, 1000
TRIES = 16  # in a short tour the walk may come round to an edge that it has already chosen
PORT_BITS = 32
AIMED_SHARE = 0.7  # of kicks go for a costly edge, where there is most to gain
DRAWS, WINDOW = 40, 2000  # the costliest of this many nodes, from few enough to stay in the cache


@inlined
def centre_near(circuit: Circuit, dice: Dice, cursor: int) -> int:
    """The node at the cursor or, more often, one soon after it that has a costly edge."""
    centre, most = cursor + 0, LOCKED
    for _ in range(DRAWS if uniform(dice) < AIMED_SHARE else 0):
        node = (cursor + below(dice, WINDOW)) % len(circuit.homes)
        worth = max(circuit.worths[2 * node], circuit.worths[2 * node + 1])
        if worth > most:
            centre, most = node, worth
    return centre


@inlined
def double_bridge(measure: Measure, circuit: Circuit, dice: Dice, centre: int) -> float:
    """Gives the rise in length. At least one edge must be free to cut."""
    a, b, c, d = _four_edges(circuit, dice, centre)
    if a < 0:
        return 0.0
    after_a, after_b, after_c = mate(circuit, a), mate(circuit, b), mate(circuit, c)
    for one, other in ((a, b), (after_a, c), (after_b, d), (a, after_c)):
        exchange(circuit, one, other)
    rise = 0.0
    for port in (a, b, c, d):
        rise -= circuit.worths[port]
        set_worth(circuit, port, cost(measure, port >> 1, mate(circuit, port) >> 1))
        rise += circuit.worths[port]
    return rise


@inlined
def _four_edges(circuit: Circuit, dice: Dice, centre: int) -> tuple[int, int, int, int]:
    """Walk from the centre, stopping at four edges. Gives their forward ports in order, or -1s."""
    reach = int(LEAST_REACH * (MOST_REACH / LEAST_REACH) ** uniform(dice))
    port, steps = 2 * centre + below(dice, 2), 0
    a = b = c = d = -1  # each a place and a port in one number, kept sorted
    for _ in range(TRIES):
        while steps > 0 or circuit.worths[port] == LOCKED:
            port, steps = mate(circuit, port) ^ 1, steps - 1
        forward = port if place(circuit, port) & 1 else mate(circuit, port)
        key = place(circuit, forward) << PORT_BITS | forward
        if key != b and key != c and key != d:
            a, b = min(key, b), max(key, b)
            b, c = min(b, c), max(b, c)
            c, d = min(c, d), max(c, d)
            if a >= 0:
                mask = (1 << PORT_BITS) - 1
                return a & mask, b & mask, c & mask, d & mask
        steps = 1 + below(dice, reach)
    return -1, -1, -1, -1
