"""What the network is told about an edge. Nothing depends on scale, or needs coordinates."""

from typing import NamedTuple

import numpy as np

from cities import Problem
from cities.arrays import Edges, Flags, Floats, Ints
from solvers.kernels.linkage import alpha_values
from solvers.kernels.neighbours import quadrant_neighbours
from solvers.kernels.spanning import spanning_tree
from solvers.kernels.stages import Stages
from solvers.network import sigmoid

NEIGHBOURS = 8  # two a quadrant, so that some edges reach out of a cluster
CLOSEST = 4  # the neighbours that an edge is compared with
GRAIN = 0.01  # of the tree's mean edge: added to lengths, so that cities on one spot have a scale
SOFTNESS = 0.2  # in spacings: edges whose costs differ by this much are near rivals
ROUNDS = 12  # of bidding; each carries news one edge further
BID_RISE = 1.5  # a bolder change of bid overshoots, because both ends of an edge make it
MOST_RISE = 3.0  # in a round, for a city that holds next to nothing
ODDS_SCALE = 4.0  # log-odds beyond this all mean much the same
FEATURES = 6 + 2 * (2 * CLOSEST + 3)  # of the edge, and of each end


class Survey(NamedTuple):
    """The edges worth scoring: those to near cities, and those of the minimum spanning tree."""

    edges: Edges
    spacing: Floats  # how far apart cities are around each edge
    features: Floats  # a row an edge


def surveying(problem: Problem) -> Stages[Survey]:
    tree = spanning_tree(problem)
    yield 0
    neighbours = quadrant_neighbours(problem, NEIGHBOURS)
    edges, in_tree = _candidates(tree, neighbours)
    yield 0
    grain = GRAIN * problem.distances(*tree.T).mean() or 1.0

    def span(origins: Ints, destinations: Ints) -> Floats:
        return problem.distances(origins, destinations) + grain

    closest = neighbours.take(range(CLOSEST), axis=1, mode="clip")
    reach = span(np.arange(len(problem), dtype=np.int32)[:, None], closest)
    room = reach.mean(axis=1)
    # The more crowded end comes first, so that the network need not learn each edge both ways.
    edges = np.where(room[edges[:, :1]] > room[edges[:, 1:]], edges[:, ::-1], edges)
    lengths, spacing = span(*edges.T), room[edges].mean(axis=1)
    alphas, degrees = alpha_values(problem, tree, edges), np.bincount(tree.ravel())
    yield 0
    odds_by_length, bids = _rivalry(edges, lengths / spacing)
    odds_by_alpha, _ = _rivalry(edges, alphas / spacing)
    columns = [np.log(lengths / spacing), in_tree, odds_by_length, odds_by_alpha]
    columns += [np.tanh(alphas / spacing), np.tanh(alphas / lengths)]
    for end, other in (edges.T, edges.T[::-1]):
        yield 0
        columns += _triangles(lengths[:, None], reach[end], span(other[:, None], closest[end]))
        columns += [degrees[end] == 1, degrees[end] > 2, bids[end]]
    return Survey(edges, spacing, np.column_stack(columns))


def _candidates(tree: Edges, neighbours: Ints) -> tuple[Edges, Flags]:
    """Each edge once, and whether it is in the tree."""
    size, count = neighbours.shape
    near = np.column_stack([np.arange(size, dtype=np.int32).repeat(count), neighbours.ravel()])
    pairs = np.sort(np.vstack([tree, near]), axis=1)
    _, first = np.unique(pairs[:, 0].astype(np.int64) * size + pairs[:, 1], return_index=True)
    return pairs[first], first < len(tree)


def _triangles(lengths: Floats, sides: Floats, across: Floats) -> list[Floats]:
    """An edge beside those from one end to its closest cities: how long, and at what angles."""
    cosines = (sides**2 + lengths**2 - across**2) / (2 * sides * lengths)
    return [(lengths - sides) / (lengths + sides), cosines.clip(-1, 1)]


def _rivalry(edges: Edges, costs: Floats) -> tuple[Floats, Floats]:
    """Let each city bid for its edges until it holds about two, counting parts of edges.

    Gives each edge's odds of being held and each city's bid, both squashed to lie from -1 to 1.
    """
    first, second = edges.T.astype(np.intp)
    bids = np.zeros(edges.max() + 1)
    odds = -costs / SOFTNESS
    for _ in range(ROUNDS):
        shares = sigmoid(odds)
        held = np.bincount(first, shares, len(bids)) + np.bincount(second, shares, len(bids))
        rises = np.minimum(BID_RISE * np.log(2 / (held + np.finfo(float).eps)), MOST_RISE)
        bids += rises
        odds += rises[first] + rises[second]
    return np.tanh(odds / ODDS_SCALE), np.tanh((bids - np.median(bids)) / ODDS_SCALE)
