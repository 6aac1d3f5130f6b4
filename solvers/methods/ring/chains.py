"""Short open chains of nodes with pinned ends, trained by the same rule as the ring.

Searching and pulling go through whole blocks of single-precision numbers with no branch, which the
compiler turns into vector instructions. That makes a pull several times cheaper than on the ring.
"""

import math
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cities.arrays import Ints
from solvers.kernels.compiler import helper, inlined

Singles: TypeAlias = NDArray[np.float32]

MOST_NODES = 512
NODE_BITS = MOST_NODES - 1
BLOCK = 32
GAUSSIAN_CUTOFF = 2.5


class Chains(NamedTuple):
    """Chain c has the nodes from starts[c] up to starts[c + 1]; the first and last are pins."""

    starts: Ints
    x: Singles
    y: Singles
    owner: Ints  # each node's chain
    slack: Singles  # how many nodes lie between each node and the nearer pin
    strengths: Singles  # of a pull, by offset from the winner, which is at MOST_NODES


def empty_chains() -> Chains:
    starts, owner = np.zeros((2, MOST_NODES + BLOCK), np.int32)
    x, y, slack = np.zeros((3, MOST_NODES + BLOCK), np.float32)
    return Chains(starts, x, y, owner, slack, np.zeros(2 * MOST_NODES + BLOCK, np.float32))


@inlined
def whole_blocks(count: int) -> int:
    return (count + BLOCK - 1) // BLOCK * BLOCK


@inlined
def nearest_node(chains: Chains, nodes: int, x: np.float32, y: np.float32) -> int:
    """Positive floats sort as their bits do, so one integer minimum finds distance and node."""
    least = np.int32(2**31 - 1)
    for node in range(whole_blocks(nodes)):
        across, up = chains.x[node] - x, chains.y[node] - y
        bits = np.float32(across * across + up * up).view(np.int32)
        least = min(least, np.int32(bits & ~NODE_BITS | node))
    return int(least & NODE_BITS)


@helper
def set_neighbourhood(chains: Chains, rate: float, radius: float) -> int:
    """Fill in the Gaussian, and return how many nodes it reaches on each side."""
    reach = int(GAUSSIAN_CUTOFF * radius)
    strength, fall = rate, math.exp(-0.5 / radius**2)
    further_fall = fall * fall
    for offset in range(reach + 1):
        chains.strengths[MOST_NODES - offset] = chains.strengths[MOST_NODES + offset] = strength
        strength *= fall
        fall *= further_fall
    return reach


@inlined
def pull(
    chains: Chains, winner: int, x: np.float32, y: np.float32, reach: int, grip: np.float32
) -> None:
    """Move the winner's neighbours on its chain towards the city, less so near the pins."""
    chain = chains.owner[winner]
    first = max(chains.starts[chain], winner - reach)
    count = min(chains.starts[chain + 1], winner + reach + 1) - first
    xs, ys, slack = chains.x[first:], chains.y[first:], chains.slack[first:]
    strengths = chains.strengths[MOST_NODES + first - winner :]
    for node in range(whole_blocks(count)):
        strength = (
            strengths[node] * min(slack[node] * grip, np.float32(1)) * np.float32(node < count)
        )
        xs[node] += strength * (x - xs[node])
        ys[node] += strength * (y - ys[node])


@inlined
def place_on_chain(chains: Chains, node: int, x: np.float32, y: np.float32) -> float:
    """The node's number, plus or minus up to a half for the side on which the city lies."""
    before = max(node - 1, chains.starts[chains.owner[node]])
    after = min(node + 1, chains.starts[chains.owner[node] + 1] - 1)
    across, up = chains.x[after] - chains.x[before], chains.y[after] - chains.y[before]
    along = float((x - chains.x[node]) * across + (y - chains.y[node]) * up)
    return node + (0.5 * along / (across * across + up * up + abs(along)) if along else 0.0)
