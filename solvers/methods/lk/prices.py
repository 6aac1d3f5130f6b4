"""A price at each node, added to the cost of its edges, so that each has about two cheap ones.

A tour has two edges at every node, so prices change all tours alike. But a lonely city's edges no
longer look bad, nor a crowded one's good, and chains waste less time on them. These are a cheap
local stand-in for Held and Karp's penalties, for symmetric distances.
"""

import numpy as np

from cities.arrays import Floats
from solvers.kernels.compiler import kernel
from solvers.kernels.kdtree import insert
from solvers.kernels.stages import Stages
from solvers.methods.lk.candidates import Candidates
from solvers.methods.lk.graph import Graph

SWEEPS = 10  # more change nothing that the search can feel
DAMPING = 0.5  # the two ends of an edge both move, so each goes half way
TRUST = 0.8  # the share that is used: prices from near lists alone overshoot between clusters
PRICE_BITS = 4  # kept, below the size of the node's second-shortest edge
LARGEST = 2.0  # in second-shortest edges, so that a huge entry cannot swamp the others' digits


def pricing(graph: Graph, near: Candidates) -> Stages[None]:
    """Set the prices in the graph's guide, and bring the candidates' costs and order into line."""
    prices = graph.guide.prices
    for _ in range(SWEEPS):
        _sweep(near, graph.dummy, prices)
        yield 0
    # Rounded, equal edges of a lattice stay equal. Otherwise chains would wander on specks of gain.
    unit = np.ldexp(1.0, np.frexp(near.costs[:, 1])[1] - PRICE_BITS)
    prices[:] = np.round(TRUST * prices / unit) * unit
    _reprice(near, prices)
    yield 0


@kernel
def _sweep(near: Candidates, dummy: int, prices: Floats) -> None:
    """Move each price so that 0 comes to lie between the node's second and third edges."""
    for node in range(dummy):
        first = second = third = np.inf
        for rank, other in enumerate(near.nodes[node]):
            offer = near.costs[node, rank] + prices[other] if other != dummy else np.inf
            third = min(third, max(second, offer))
            second = min(second, max(first, offer))
            first = min(first, offer)
        if third < np.inf:
            limit = LARGEST * near.costs[node, 1]
            wanted = min(max(-(second + third) / 2, -limit), limit)
            prices[node] += DAMPING * (wanted - prices[node])


@kernel
def _reprice(near: Candidates, prices: Floats) -> None:
    for node in range(len(prices)):
        for rank, other in enumerate(near.nodes[node]):
            priced = near.costs[node, rank] + (prices[node] + prices[other])
            insert(near.nodes[node], near.costs[node], rank, other, priced)
