"""The forces on the net: the cities' shared pulls, and the springs between its nodes."""

import math
from typing import NamedTuple

import numpy as np

from cities.arrays import Floats, Ints, Points
from solvers.kernels.compiler import inlined, kernel
from solvers.kernels.loop import RUN, Boxes, squared_to_box

GAUSSIAN_CUTOFF = 3.5  # ranges; a node further out would get 0.2% of the nearest one's share
PAIRS_A_STAGE = 2**20  # of a city and a node: about ten milliseconds
SWEEPS = 4  # enough for the springs to pass a pull on to the next few nodes


class Pulls(NamedTuple):
    weights: Floats  # by node, the sum of its shares
    moments: Points  # by node, the sum of each share times its city
    winners: Ints  # by city, the nearest node
    gaps: Floats  # by city, the squared distance to that node
    totals: Floats  # by city, what its shares were divided by; the nearest node's was 1
    near: Ints  # room for the nodes within one city's range
    shares: Floats  # and for their shares


def no_pulls(nodes: int, winners: Ints) -> Pulls:
    gaps, totals = np.empty((2, len(winners)))
    near, shares = np.empty(nodes, np.int32), np.empty(nodes)
    return Pulls(np.zeros(nodes), np.zeros((nodes, 2)), winners, gaps, totals, near, shares)


@kernel
def share_pulls(
    cities: Points, nodes: Points, boxes: Boxes, reach: float, pulls: Pulls, city: int
) -> int:
    """From this city on, each shares one unit of pull among the nodes. `reach` is the range, K.

    Gives the next city to do, having stopped early if the work was long.
    """
    near, shares, pairs = pulls.near, pulls.shares, 0
    while city < len(cities) and pairs < PAIRS_A_STAGE:
        x, y = cities[city, 0], cities[city, 1]
        count = _gather(nodes, boxes, (GAUSSIAN_CUTOFF * reach) ** 2, pulls, city, x, y)
        total = 0.0
        for each in range(count):
            shares[each] = math.exp((pulls.gaps[city] - shares[each]) * (0.5 / reach**2))
            total += shares[each]
        for each in range(count):
            node, share = np.uint32(near[each]), shares[each] * (1 / total)
            pulls.weights[node] += share
            pulls.moments[node, 0] += share * x
            pulls.moments[node, 1] += share * y
        pulls.totals[city] = total
        city, pairs = city + 1, pairs + count
    return city


@inlined
def _gather(
    nodes: Points, boxes: Boxes, margin: float, pulls: Pulls, city: int, x: float, y: float
) -> int:
    """List the nodes whose squared distance is within a margin of the least, with that distance."""
    leaves, winner = len(boxes.low) // 2, pulls.winners[city] + 0
    least = (nodes[winner, 0] - x) ** 2 + (nodes[winner, 1] - y) ** 2
    box, count = 1, 0
    while box:
        if squared_to_box(boxes, box, x, y) <= least + margin:
            if box < leaves:
                box *= 2
                continue
            for node in range((box - leaves) * RUN, min((box - leaves + 1) * RUN, len(nodes))):
                squared = (nodes[node, 0] - x) ** 2 + (nodes[node, 1] - y) ** 2
                pulls.near[count], pulls.shares[count] = node, squared
                count += squared <= least + margin
                if squared < least:
                    winner, least = node, squared
        while box % 2:
            box //= 2
        box += box > 0
    pulls.winners[city], pulls.gaps[city] = winner, least
    return count


@kernel
def balance(nodes: Points, pulls: Pulls, stiffness: float) -> None:
    """Move each node in turn to where its pulls and its two springs cancel (Gauss-Seidel)."""
    for _ in range(SWEEPS):
        for node in range(len(nodes)):
            after = node + 1 if node + 1 < len(nodes) else 0
            hold = pulls.weights[node] + 2 * stiffness
            if hold > 0.0:
                for axis in range(2):
                    springs = stiffness * (nodes[node - 1, axis] + nodes[after, axis])
                    nodes[node, axis] = (pulls.moments[node, axis] + springs) * (1 / hold)


def descend(nodes: Points, pulls: Pulls, rate: float, stiffness: float) -> None:
    """The published rule: move every node a fixed share of the force on it."""
    closed = np.concatenate([nodes[-1:], nodes, nodes[:1]])
    springs = closed[:-2] - 2 * nodes + closed[2:]
    nodes += rate * (pulls.moments - pulls.weights[:, None] * nodes + stiffness * springs)
    np.clip(nodes, -1, 2, out=nodes)  # stiff springs or crowded cities make fixed steps overshoot


def energy(nodes: Points, pulls: Pulls, reach: float, stiffness: float) -> float:
    """What both rules lower, while the range stays the same."""
    misfit = pulls.gaps.sum() / (2 * reach) - reach * np.log(pulls.totals).sum()
    stretch = np.square(np.diff(nodes, axis=0, prepend=nodes[-1:])).sum()
    return float(misfit + stiffness * stretch / (2 * reach))
