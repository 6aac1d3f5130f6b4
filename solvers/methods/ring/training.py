"""Kohonen's rule on the whole ring."""

from typing import NamedTuple

import numpy as np

from cities.arrays import Floats, Ints, Points
from solvers.kernels.chance import Dice, below
from solvers.kernels.compiler import inlined, kernel
from solvers.kernels.loop import Boxes, cover, nearest_node

GAUSSIAN_CUTOFF = 2.5  # radii; a node further along would get under 5% of the pull


class Ring(NamedTuple):
    nodes: Points
    boxes: Boxes
    cities: Points
    winners: Ints  # each city's last winning node
    picks: Ints  # how often each city was picked


def neighbourhood(rate: float, radius: float, most_nodes: int) -> Floats:
    """The strength of a pull at each offset along the ring, with the winner in the middle."""
    reach = min(int(GAUSSIAN_CUTOFF * radius), (most_nodes - 1) // 2)
    return rate * np.exp(-0.5 * (np.arange(-reach, reach + 1) / radius) ** 2)


@kernel
def train(ring: Ring, strengths: Floats, dice: Dice, pulls: int) -> int:
    """Let cities picked at random pull on the ring, and return the last of them."""
    city = 0
    for _ in range(pulls):
        city = below(dice, len(ring.cities))
        x, y = ring.cities[city, 0], ring.cities[city, 1]
        winner = nearest_node(ring.boxes, ring.nodes, x, y, int(ring.winners[city]))
        pull(ring, winner, x, y, strengths)
        ring.winners[city] = winner
        ring.picks[city] += 1
    return city


@inlined
def pull(ring: Ring, winner: int, x: float, y: float, strengths: Floats) -> None:
    """Move the winner and its neighbours along the ring towards the city at x, y."""
    nodes = ring.nodes
    first = (winner - len(strengths) // 2) % len(nodes)
    stop = first + len(strengths)
    for offset in range(len(strengths)):
        node = first + offset - len(nodes)  # a negative index wraps round, as the ring does
        nodes[node, 0] += strengths[offset] * (x - nodes[node, 0])
        nodes[node, 1] += strengths[offset] * (y - nodes[node, 1])
    cover(ring.boxes, nodes, first, min(stop, len(nodes)))
    if stop > len(nodes):
        cover(ring.boxes, nodes, 0, stop - len(nodes))
