"""The bound itself.

A 1-tree is a spanning tree of every node but the hub, with two edges to the hub. A route is one,
so none is shorter than the cheapest. That stays true when each edge pays a penalty at both ends and
twice every penalty is paid back, as a route's length does not change. Penalties are sought on a
short list of edges, but a bound is only ever taken from the cheapest 1-tree over all of them.
"""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from cities import Problem
from cities.arrays import Edges, Floats, Ints
from cities.distance import Rule
from solvers.bound.ascent import Climber, Shortlist, climb, workspace
from solvers.bound.graph import Graph, graph_of
from solvers.exact import shortest_length
from solvers.kernels.linkage import single_linkage
from solvers.kernels.spanning import join
from solvers.kernels.stages import Stages
from solvers.solver import FEWEST_CITIES

# Large problems get fewer steps, as the last hundredth of a percent takes most of them.
MOST_STEPS, FEWEST_STEPS, STEPS_BY_ROOT_OF_NODES = 1000, 30, 30_000
ROUNDS_BY_ROOT_OF_STEPS = 0.6  # a round ends with an exact tree, which costs about 30 steps
FIRST_STRIDE = 0.5  # widths; the last is one over the number of steps
# Rounds at which a matrix's neighbours are found again: a cost of calling at each city, such as a
# waiting time, hides the true ones until the penalties have cancelled it.
SECOND_LOOKS = (1, 2, 4, 8)
NODE_STEPS_A_STAGE = 2**19  # under a tenth of a second
ROUNDING = 1e-13  # hundreds of times the error of a double, on every term of the sum
ARC_ROUNDING = 1e-7  # an arc to the far side of the globe has only half a double's digits
WHOLE_RULES = frozenset({Rule.EUC_2D, Rule.CEIL_2D, Rule.ATT, Rule.GEO})


def lower_bound(problem: Problem) -> float:
    return max(lower_bounds(problem))


def lower_bounds(problem: Problem) -> Iterator[float]:
    """Proven bounds that never fall. One is repeated often enough for a caller to give up."""
    if len(problem) < FEWEST_CITIES:
        yield shortest_length(problem)
        return
    best, whole = 0.0, _has_whole_distances(problem)
    for bound in _proofs(problem):
        best = max(best, float(math.ceil(bound) if whole else bound))
        yield best


def _has_whole_distances(problem: Problem) -> bool:
    if problem.matrix is None:
        return problem.rule in WHOLE_RULES
    return all(np.array_equal(row, np.floor(row)) for row in problem.matrix)


def _proofs(problem: Problem) -> Iterator[float]:
    """Every stage of the work yields 0, which is a bound too."""
    graph = yield from graph_of(problem)
    size = len(graph.cities)
    tree = yield from graph.free_tree_edges(np.zeros(size))
    yield _one_tree_bound(graph, tree, np.zeros(size))
    yield _there_and_back(problem)
    neighbours = yield from graph.neighbours(np.zeros(size))
    climber = _climber(graph, tree, neighbours)
    yield 0
    listed = _neighbour_codes(graph, neighbours)
    for number, strides in enumerate(_rounds(size)):
        yield 0
        if problem.matrix is not None and number in SECOND_LOOKS:
            neighbours = yield from graph.neighbours(climber.penalties)
            listed = np.append(listed, _neighbour_codes(graph, neighbours))
        listed = np.sort(np.append(listed, _codes(tree)))
        listed = listed[np.diff(listed, prepend=-1) > 0]
        yield from _climbing(graph, listed.view(np.int32).reshape(-1, 2), climber, strides)
        tree = yield from graph.free_tree_edges(climber.penalties)
        yield _one_tree_bound(graph, tree, climber.penalties)


def _there_and_back(problem: Problem) -> float:
    """A round trip on a map goes twice between any two cities.

    This is the better bound for a long line of cities, which penalties climb one city a step.
    """
    if problem.matrix is not None or not problem.route.closed:
        return 0.0
    everyone = np.arange(len(problem))
    remote = problem.distances(0, everyone).argmax()
    span = float(problem.distances(remote, everyone).max()) * (1 - ARC_ROUNDING)
    if problem.rule in WHOLE_RULES:  # the span may have been rounded up, and every leg down
        return 2 * (span - 1) - len(problem) / 2
    return 2 * span


def _neighbour_codes(graph: Graph, neighbours: Ints) -> NDArray[np.int64]:
    nodes = np.arange(len(neighbours), dtype=np.int32).repeat(neighbours.shape[1])
    pairs = np.column_stack([nodes, neighbours.ravel()])
    return _codes(pairs[~np.isin(pairs, graph.hub).any(axis=1)])


def _codes(edges: Edges) -> NDArray[np.int64]:
    """Each edge's two nodes as one number, whichever way round it was given."""
    return np.asarray(np.minimum(*edges.T).astype(np.int64) << 32 | np.maximum(*edges.T))


def _one_tree_bound(graph: Graph, tree: Edges, penalties: Floats) -> float:
    spokes = np.argpartition(graph.spokes + penalties, (0, 1))[: graph.free_spokes]
    length = graph.fixed_length + graph.lengths(tree).sum() + graph.spokes[spokes].sum()
    surplus = graph.fixed_surplus + np.bincount(np.append(tree, spokes), minlength=len(penalties))
    doubt = ROUNDING * (length + 4 * len(penalties) * np.abs(penalties).max())
    return float(length + (penalties * surplus).sum() - doubt)


def _rounds(nodes: int) -> list[Floats]:
    """The stride of each step. The early rounds are short, as the trees change most then."""
    steps = min(max(int(STEPS_BY_ROOT_OF_NODES / math.sqrt(nodes)), FEWEST_STEPS), MOST_STEPS)
    starts = np.linspace(0, 1, int(ROUNDS_BY_ROOT_OF_STEPS * math.sqrt(steps)), endpoint=False)
    strides = np.geomspace(FIRST_STRIDE, 1 / steps, steps)
    return np.split(strides, (steps * starts[1:] ** 1.5).astype(int))


def _climber(graph: Graph, tree: Edges, neighbours: Ints) -> Climber:
    """A cluster's width is the empty margin around it. A node's reaches to its neighbours too."""
    size = len(graph.cities)
    spoke = np.column_stack([graph.hub, np.full_like(graph.hub, graph.spokes.argmin())])
    spanning = np.concatenate([graph.fixed, tree, spoke])
    parents, heights = single_linkage(spanning, graph.lengths(spanning))
    widths = heights[parents] - heights
    middling = neighbours[:, neighbours.shape[1] // 2]
    widths[:size] += graph.lengths(np.column_stack([np.arange(size), middling]))
    return Climber(np.zeros(size), parents, widths, *np.zeros((3, len(parents))))


def _climbing(graph: Graph, edges: Edges, climber: Climber, strides: Floats) -> Stages[None]:
    size = len(graph.cities)
    pieces, lengths = np.arange(size, dtype=np.int32), np.empty(len(edges))
    join(pieces, graph.fixed, graph.fixed.copy(), 0)
    for first in range(0, len(edges), NODE_STEPS_A_STAGE):
        some = slice(first, first + NODE_STEPS_A_STAGE)
        lengths[some] = graph.lengths(edges[some])
        yield 0
    free, surplus = graph.free_spokes, graph.fixed_surplus
    shortlist = Shortlist(edges, lengths, graph.spokes, free, pieces, surplus)
    work, batch = workspace(size, len(edges)), NODE_STEPS_A_STAGE // size + 1
    for first in range(0, len(strides), batch):
        climb(shortlist, work, climber, strides[first : first + batch])
        yield 0
