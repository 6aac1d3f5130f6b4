"""The clusters that a spanning tree's edges form, shortest edge first, and alpha-nearness.

An edge's alpha is how much longer the tree must grow to take that edge in: its length, less the
longest edge on the tree's path between its ends (Helsgaun, 2000). Tour edges have small alphas.
"""

from typing import NamedTuple

import numpy as np

from cities import Problem
from cities.arrays import Edges, Floats, Ints
from solvers.kernels.compiler import kernel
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
