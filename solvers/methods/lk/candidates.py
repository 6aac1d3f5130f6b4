"""The few edges worth trying at each node."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cities.arrays import Edges, Floats, Ints
from solvers.kernels.greedy import END_NEIGHBOURS, shortest_first
from solvers.kernels.neighbours import cheapest, finding
from solvers.kernels.stages import Stages
from solvers.methods.lk.graph import Graph

NODES_A_STAGE = 2**16  # a few milliseconds


class Candidates(NamedTuple):
    """A row a node, cheapest first. A short row is padded with itself, at infinite cost."""

    nodes: NDArray[np.uint32]
    costs: Floats


def choosing(graph: Graph, free: Ints, count: int) -> Stages[Candidates]:
    """Candidates among the free nodes: those with an edge that is not locked."""
    dummies = free[graph.cities(free) == graph.dummy]
    first = min(len(dummies), 1)  # a free end of the path is every node's cheapest candidate
    everyone = np.arange(graph.size, dtype=np.uint32)
    chosen = Candidates(
        everyone.repeat(first + count).reshape(graph.size, -1),
        np.full((graph.size, first + count), np.inf),
    )
    yield 0
    for nodes, lists in (yield from _neighbours(graph, free, count, count // 4)):
        for dummy in dummies:
            if graph.problem.symmetric or (dummy < graph.exits) != (nodes[0] < graph.exits):
                lists = np.column_stack([np.full_like(nodes, dummy), lists])
                spread = nodes[:: len(nodes) // (count + 1) + 1]
                _enter(graph, chosen, np.array([dummy]), spread[None])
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
    nodes = ends[graph.cities(ends) != graph.dummy]
    if len(ends) == len(chosen.nodes) == graph.dummy:
        lists = chosen.nodes[:, :END_NEIGHBOURS].view(np.int32)
        return shortest_first(nodes, lists, chosen.costs[:, :END_NEIGHBOURS])
    for nodes, lists in (yield from _neighbours(graph, ends, END_NEIGHBOURS, 0)):
        return shortest_first(nodes, lists, graph.costs(nodes, lists))
    return np.empty((0, 2), np.int32)


def _neighbours(
    graph: Graph, among: Ints, count: int, per_quadrant: int
) -> Stages[list[tuple[Ints, Ints]]]:
    """Groups of real nodes, each with its lists: one group, or the exits and the entrances."""
    problem, among = graph.problem, among[graph.cities(among) != graph.dummy]
    if problem.symmetric:
        if not len(among):
            return []
        lists = yield from finding(problem, graph.cities(among), count, per_quadrant)
        return [(among, graph.entrances(lists))]
    assert problem.matrix is not None
    exits, entrances = among[among >= graph.exits], among[among < graph.exits]
    groups = []
    for nodes, others, matrix in (
        (exits, entrances, problem.matrix),
        (entrances, exits, problem.matrix.T),
    ):
        if len(nodes) and len(others):
            rows, columns = graph.cities(nodes), graph.cities(others)
            places = yield from cheapest(matrix, rows, columns, min(count, len(others)))
            groups.append((nodes, others[places]))
    return groups
