"""Subgradient ascent on the penalties, with 1-trees drawn from a short list of edges.

Nothing here is a proof: it only looks for good penalties, and quickly.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cities.arrays import Edges, Floats, Ints
from solvers.kernels.compiler import helper, inlined, kernel
from solvers.kernels.spanning import leader

MOMENTUM = 0.7  # damps the zigzag between two trees
STRONGEST_PUSH = 2.0  # a cluster that has overshot can gain an edge for every node in it
INDEX_BITS = 2**26 - 1  # a price's last bits are replaced by its edge's number
NO_EXIT = 2**63 - 1


class Shortlist(NamedTuple):
    edges: Edges
    lengths: Floats
    spokes: Floats
    free_spokes: int
    pieces: Ints  # by node, once the fixed edges are in
    surplus: Floats  # by node, its fixed edges less 2


class Workspace(NamedTuple):
    pieces: Ints
    unfinished: Ints  # the pieces that are still growing
    exits: NDArray[np.int64]  # by piece, the least key of an edge that leaves it
    ends: Edges  # the pieces at the ends of each edge still in play
    keys: NDArray[np.int64]


def workspace(nodes: int, edges: int) -> Workspace:
    return Workspace(
        np.empty(nodes, np.int32),
        np.empty(nodes, np.int32),
        np.empty(nodes, np.int64),
        np.empty((edges, 2), np.int32),
        np.empty(edges, np.int64),
    )


class Climber(NamedTuple):
    """Clusters are those of single linkage, and the first of them are the nodes themselves.

    A cluster far from the rest needs all its penalties moved together, by steps that would wreck
    the balance inside it. So each cluster takes a step of its own, in proportion to its width.
    """

    penalties: Floats  # by node
    parents: Ints  # by cluster, as are the rest
    widths: Floats
    surplus: Floats  # edge ends beyond two for each node: the subgradient
    velocity: Floats
    shifts: Floats


@kernel
def climb(shortlist: Shortlist, work: Workspace, climber: Climber, strides: Floats) -> None:
    for stride in strides:
        _count_degrees(shortlist, work, climber.penalties, climber.surplus)
        _count_spokes(shortlist, climber.penalties, climber.surplus)
        _step(climber, stride)


@helper
def _step(climber: Climber, stride: float) -> None:
    """Raise the penalties of crowded nodes and clusters, and lower those of lonely ones."""
    penalties, parents, widths, surplus, velocity, shifts = climber
    whole = len(parents) - 1
    for cluster in range(len(penalties), whole + 1):
        surplus[cluster] = 0.0
    for cluster in range(whole):
        surplus[parents[cluster]] += surplus[cluster]
        push = min(max(surplus[cluster], -STRONGEST_PUSH), STRONGEST_PUSH)
        velocity[cluster] = MOMENTUM * velocity[cluster] + (1 - MOMENTUM) * push
    for cluster in range(whole - 1, -1, -1):
        shifts[cluster] = shifts[parents[cluster]] + widths[cluster] * velocity[cluster]
    for node in range(len(penalties)):
        penalties[node] += stride * shifts[node]


@inlined
def _key(price: float, edge: int) -> int:
    """A whole number that sorts as the price does, so that a plain minimum finds the edge too."""
    bits = np.float64(price).view(np.int64)
    return int((bits ^ ((bits >> 63) & NO_EXIT)) & ~INDEX_BITS | edge)


@helper
def _count_degrees(
    shortlist: Shortlist, work: Workspace, penalties: Floats, surplus: Floats
) -> None:
    """Borůvka's method, dropping each edge as soon as it lies within one piece."""
    edges = shortlist.edges
    pieces, unfinished, exits, ends, keys = work
    growing, in_play = 0, len(edges)
    for node in range(len(pieces)):
        pieces[node], surplus[node], exits[node] = (
            shortlist.pieces[node],
            shortlist.surplus[node],
            NO_EXIT,
        )
        unfinished[growing] = node
        growing += pieces[node] == node
    for edge in range(in_play):
        a, b = np.uint32(edges[edge, 0]), np.uint32(edges[edge, 1])
        ends[edge, 0], ends[edge, 1] = a, b
        keys[edge] = _key(shortlist.lengths[edge] + penalties[a] + penalties[b], edge)
    while in_play:
        in_play = _find_exits(work, in_play)
        for piece in unfinished[:growing]:
            if exits[piece] != NO_EXIT:
                a, b = edges[exits[piece] & INDEX_BITS, 0], edges[exits[piece] & INDEX_BITS, 1]
                first, second = leader(pieces, a), leader(pieces, b)
                pieces[first] = second
                surplus[a] += first != second
                surplus[b] += first != second
        before, growing = growing, 0
        for piece in unfinished[:before]:
            pieces[piece], exits[piece] = leader(pieces, piece), NO_EXIT
            unfinished[growing] = piece
            growing += pieces[piece] == piece


@inlined
def _find_exits(work: Workspace, in_play: int) -> int:
    """Written without branches, which no processor could predict. Gives the edges kept."""
    pieces, _, exits, ends, keys = work
    kept = np.uint64(0)
    for edge in range(in_play):
        a, b = pieces[np.uint32(ends[edge, 0])], pieces[np.uint32(ends[edge, 1])]
        ends[kept, 0], ends[kept, 1], keys[kept] = a, b, keys[edge]
        kept += np.uint64(a != b)
    for edge in range(np.int64(kept)):
        for end in range(2):
            piece = np.uint32(ends[edge, end])
            exits[piece] = min(exits[piece], keys[edge])
    return int(np.int64(kept))


@inlined
def _count_spokes(shortlist: Shortlist, penalties: Floats, surplus: Floats) -> None:
    taken = -1
    for _ in range(shortlist.free_spokes):
        best, least = 0, np.inf
        for node in range(len(penalties)):
            if shortlist.spokes[node] + penalties[node] < least and node != taken:
                best, least = node, shortlist.spokes[node] + penalties[node]
        surplus[best] += 1
        taken = best
