"""The clusters that a spanning tree's edges form, shortest edge first, and alpha-nearness.

An edge's alpha is how much longer the tree must grow to take that edge in: its length, less the
longest edge on the tree's path between its ends (Helsgaun, 2000). Tour edges have small alphas.
"""

from typing import NamedTuple

import numpy as np

from cities import Problem
from cities.arrays import Edges, Floats, Ints
from solvers.kernels.compiler import kernel
from solvers.kernels.kdtree import insert
from solvers.kernels.metric import Metric, distance, metric_of
from solvers.kernels.spanning import leader


class Linkage(NamedTuple):
    """Clusters, each before its parent: the single cities first, and last the whole."""

    parents: Ints  # the whole is its own
    heights: Floats  # the length of the edge that made each cluster


def single_linkage(tree: Edges, lengths: Floats) -> Linkage:
    order = np.argsort(lengths, kind="stable")
    parents = np.arange(2 * len(tree) + 1, dtype=np.int32)
    _link(tree[order], parents.copy(), parents)
    return Linkage(parents, np.concatenate([np.zeros(len(tree) + 1), lengths[order]]))


@kernel
def _link(edges: Edges, pieces: Ints, parents: Ints) -> None:
    for edge in range(len(edges)):
        for end in range(2):
            part = leader(pieces, edges[edge, end])
            pieces[part] = parents[part] = len(edges) + 1 + edge


def alpha_values(problem: Problem, tree: Edges, edges: Edges) -> Floats:
    """The alpha of each of these edges, given the minimum spanning tree."""
    longest = np.empty(len(edges))
    linkage = single_linkage(tree, problem.distances(*tree.T))
    _longest_between(linkage, np.ascontiguousarray(edges, np.int32), longest)
    return problem.distances(*edges.T) - longest


@kernel
def _longest_between(linkage: Linkage, edges: Edges, longest: Floats) -> None:
    for edge in range(len(edges)):
        a, b = edges[edge, 0], edges[edge, 1]
        while a != b:
            a, b = linkage.parents[min(a, b)], max(a, b)
        longest[edge] = linkage.heights[a]


def alpha_nearest(problem: Problem, tree: Edges, count: int) -> Ints:
    """A row for each city, of the others with the least alpha. The time grows as n squared."""
    found = np.empty((len(problem), min(count, len(problem) - 1)), np.int32)
    linkage = single_linkage(tree, problem.distances(*tree.T))
    meetings = np.full(len(linkage.parents), -1, np.int32)
    _rank_by_alpha(metric_of(problem), linkage, meetings, found, np.empty(found.shape[1]))
    return found


@kernel
def _rank_by_alpha(
    metric: Metric, linkage: Linkage, meetings: Ints, found: Ints, alphas: Floats
) -> None:
    """`meetings` gets the smallest cluster that holds both each cluster and the city in hand."""
    parents, whole = linkage.parents, len(linkage.parents) - 1
    for city in range(len(found)):
        for cluster in range(whole):
            meetings[cluster] = -1
        cluster = city
        while cluster < whole:
            meetings[cluster], cluster = cluster, parents[cluster]
        meetings[whole] = whole
        count = 0
        for other in range(whole - 1, -1, -1):
            if meetings[other] < 0:
                meetings[other] = meetings[parents[other]]
                if other < len(found):
                    alpha = distance(metric, city, other) - linkage.heights[meetings[other]]
                    if count < len(alphas) or alpha < alphas[count - 1]:
                        count = insert(found[city], alphas, count, other, alpha)
