"""The few edges worth trying at each node."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cities.arrays import Edges, Floats, Ints
from solvers.kernels.compiler import kernel
from solvers.kernels.greedy import END_NEIGHBOURS, shortest_first
from solvers.kernels.kdtree import insert
from solvers.kernels.neighbours import cheapest, finding
from solvers.kernels.stages import Stages
from solvers.methods.lk.circuit import Circuit
from solvers.methods.lk.graph import Graph

NODES_A_STAGE = 2**16  # a few milliseconds
PER_QUADRANT = 1  # enough to lead out of a cluster; more would crowd out the nearest
FAR_NEIGHBOURS = 9  # more than near ones: these few nodes decide the order of the clusters
LONG, LOCAL_RANK = 1.4, 2  # a long edge is this many times its node's third candidate: few are


class Candidates(NamedTuple):
    """A row a node, cheapest first. A short row is padded with entries of infinite cost."""

    nodes: NDArray[np.uint32]
    costs: Floats


def choosing(graph: Graph, free: Ints, count: int) -> Stages[Candidates]:
    """Candidates among the free nodes: those with an edge that is not locked."""
    loose_end = graph.problem.symmetric and graph.dummy in free
    everyone = np.arange(graph.size, dtype=np.uint32)
    chosen = Candidates(
        everyone.repeat(count + loose_end).reshape(graph.size, -1),
        np.full((graph.size, count + loose_end), np.inf),
    )
    yield 0
    for nodes, lists in (yield from _neighbours(graph, free, count, PER_QUADRANT)):
        if loose_end:  # the dummy is every node's cheapest, and all are as cheap to the dummy
            lists = np.column_stack([np.full_like(nodes, graph.dummy), lists])
            spread = nodes[:: len(nodes) // (count + 1) + 1]
            _enter(graph, chosen, np.array([graph.dummy], np.int32), spread[None])
        for start in range(0, len(nodes), NODES_A_STAGE):
            part = slice(start, start + NODES_A_STAGE)
            _enter(graph, chosen, nodes[part], lists[part])
            yield 0
    return chosen


def _enter(graph: Graph, chosen: Candidates, nodes: Ints, lists: Ints) -> None:
    chosen.nodes[nodes, : lists.shape[1]] = lists
    chosen.costs[nodes, : lists.shape[1]] = graph.costs(nodes, lists)


def proposing(graph: Graph, chosen: Candidates, ends: Ints) -> Stages[Edges]:
    """Edges between the ends of paths for greedy matching, shortest first."""
    if len(ends) == graph.size == graph.dummy:  # a plain round trip's first round
        lists = chosen.nodes[:, :END_NEIGHBOURS].view(np.int32)
        return shortest_first(ends, lists, chosen.costs[:, :END_NEIGHBOURS])
    for nodes, lists in (yield from _neighbours(graph, ends, END_NEIGHBOURS, 0)):
        return shortest_first(nodes, lists, graph.costs(nodes, lists))
    return np.empty((0, 2), np.int32)


def with_room(near: Candidates) -> Candidates:
    """A copy for `widening` to add to."""
    room = ((0, 0), (0, FAR_NEIGHBOURS))
    return Candidates(np.pad(near.nodes, room), np.pad(near.costs, room, constant_values=np.inf))


def widening(graph: Graph, near: Candidates, wide: Candidates, circuit: Circuit) -> Stages[None]:
    """Make the ends of the tour's long edges candidates for each other, scale by scale.

    Between tight clusters or heaps of duplicates those ends are a problem of their own, which no
    list of near cities reaches.
    """
    everyone, rank = np.arange(graph.size, dtype=np.int32), slice(LOCAL_RANK, LOCAL_RANK + 1)
    longest = np.maximum(*edge_lengths(graph, circuit).T)
    local = graph.unpriced(near.costs[:, rank], everyone, near.nodes[:, rank].view(np.int32))
    is_long, before = longest > LONG * local.ravel(), np.inf
    while len(ends := np.flatnonzero(is_long).astype(np.int32)) < before / 2:
        is_long[ends], before = False, len(ends)
        for nodes, lists in (yield from _neighbours(graph, ends, FAR_NEIGHBOURS, PER_QUADRANT)):
            costs = graph.costs(nodes, lists)
            local = graph.unpriced(costs[:, rank], nodes, lists[:, rank])
            is_long[nodes] = (longest[nodes, None] > LONG * local).any(axis=1)
            for start in range(0, len(nodes), NODES_A_STAGE):
                part = slice(start, start + NODES_A_STAGE)
                _merge(near, wide, nodes[part], lists[part], costs[part])
                yield 0


def edge_lengths(graph: Graph, circuit: Circuit) -> Floats:
    """Each node's two edges in the tour, without prices. A locked edge has no length."""
    everyone, others = np.arange(graph.size, dtype=np.int32), circuit.mates.view(np.int32) // 2
    return graph.unpriced(circuit.worths.reshape(-1, 2), everyone, others.reshape(-1, 2))


@kernel
def _merge(near: Candidates, wide: Candidates, nodes: Ints, lists: Ints, costs: Floats) -> None:
    for row, node in enumerate(nodes):
        count = near.nodes.shape[1]
        for rank in range(wide.nodes.shape[1]):
            wide.costs[node, rank] = near.costs[node, rank] if rank < count else np.inf
            wide.nodes[node, rank] = near.nodes[node, rank] if rank < count else node
        for rank, other in enumerate(lists[row]):
            for known in near.nodes[node]:
                if known == other:
                    break
            else:
                count = insert(wide.nodes[node], wide.costs[node], count, other, costs[row, rank])


def _neighbours(
    graph: Graph, among: Ints, count: int, per_quadrant: int
) -> Stages[list[tuple[Ints, Ints]]]:
    """Groups of nodes, each with its lists: all but the dummy, or the exits and the entrances."""
    if graph.problem.symmetric:
        among = among[among != graph.dummy]
        if not len(among):
            return []
        lists = yield from finding(graph.problem, graph.cities(among), count, per_quadrant)
        return [(among, graph.entrances(lists))]
    exits, entrances = graph.sides(among)
    if not len(exits) or not len(entrances):
        return []
    reduced, groups = graph.guide.metric.matrix, []
    for nodes, others, matrix in ((exits, entrances, reduced), (entrances, exits, reduced.T)):
        rows, columns = graph.cities(nodes), graph.cities(others)
        places = yield from cheapest(matrix, rows, columns, min(count, len(others)), per_quadrant)
        groups.append((nodes, others[places]))
    return groups
