"""Minimum spanning trees by Borůvka's method: each piece of a forest takes its cheapest way out.

An edge may cost its length plus a penalty at each end, as the Held-Karp bound needs. Cities with
coordinates are searched through a k-d tree, so the work grows as n log n.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple, TypeAlias

import numpy as np

from cities import Problem
from cities.arrays import Edges, Floats, Ints
from solvers.kernels.compiler import helper, inlined, kernel
from solvers.kernels.kdtree import Tree, _first_slot, _squared_gap, build
from solvers.kernels.metric import apply_rule, plain, squared_separation
from solvers.kernels.stages import Stages, at_once

NODES_A_STAGE = 2**15  # some tens of milliseconds
ENTRIES_A_STAGE = 2**23  # likewise, of a matrix
NOBODY = -1


class Forest(NamedTuple):
    """Each piece is known by one of its nodes. A node with an infinite penalty is left out."""

    penalties: Floats
    pieces: Ints  # by node
    prices: Floats  # by piece, of the cheapest way out found so far
    exits: Edges  # by piece, that edge
    floors: Floats  # by node: no way out from here costs less


Search: TypeAlias = Callable[[Forest], Iterator[int]]  # finds every piece's exit, in stages


def spanning_tree(problem: Problem) -> Edges:
    """The edges of a minimum spanning tree, for symmetric distances."""
    penalties, fixed = np.zeros(len(problem)), np.empty((0, 2), np.int32)
    if problem.matrix is not None:
        return at_once(growing(partial(search_matrix, problem.matrix), penalties, fixed))
    tree = build(problem.points)
    search = partial(search_space, tree, int(problem.rule))
    return tree.cities[at_once(growing(search, penalties, fixed))]


def growing(search: Search, penalties: Floats, fixed: Edges) -> Stages[Edges]:
    """The cheapest tree that holds the fixed edges, which come first in it."""
    size = len(penalties)
    pieces, exits = np.arange(size, dtype=np.int32), np.full((size, 2), NOBODY, np.int32)
    forest = Forest(penalties, pieces, np.full(size, np.inf), exits, np.full(size, -np.inf))
    edges = np.empty((int(np.isfinite(penalties).sum()) - 1, 2), np.int32)
    count = join(pieces, np.ascontiguousarray(fixed, np.int32), edges, 0)
    while count < len(edges):
        forest.prices.fill(np.inf)
        yield from search(forest)
        count, before = join(pieces, exits[forest.prices < np.inf], edges, count), count
        assert count > before, "a piece has no way out"
    return edges


@kernel
def join(pieces: Ints, offered: Edges, edges: Edges, count: int) -> int:
    """Add the offered edges that close no cycle. Gives the new number of edges."""
    for edge in range(len(offered)):
        a, b = leader(pieces, offered[edge, 0]), leader(pieces, offered[edge, 1])
        if a != b:
            pieces[a] = b
            edges[count, 0], edges[count, 1] = offered[edge, 0], offered[edge, 1]
            count += 1
    for node in range(len(pieces)):
        pieces[node] = leader(pieces, pieces[node])
    return count


@inlined
def leader(pieces: Ints, node: int) -> int:
    """The node that stands for this one's piece, in a union-find forest."""
    while pieces[node] != node:
        pieces[node] = pieces[pieces[node]]
        node = pieces[node]
    return node


@inlined
def _offer(forest: Forest, node: int, other: int, price: float) -> None:
    piece = forest.pieces[node]
    if price < forest.prices[piece] and forest.pieces[other] != piece:
        forest.prices[piece] = price
        forest.exits[piece, 0], forest.exits[piece, 1] = node, other


def search_matrix(matrix: Floats, forest: Forest) -> Iterator[int]:
    """The rows are the first nodes and the columns the last, which may be the same ones."""
    matrix, stride = plain(matrix), ENTRIES_A_STAGE // len(matrix) + 1
    for first in range(0, len(matrix), stride):
        _scan_rows(matrix, forest, first, min(first + stride, len(matrix)))
        yield 0


@kernel
def _scan_rows(matrix: Floats, forest: Forest, first: int, stop: int) -> None:
    penalties, pieces, prices = forest.penalties, forest.pieces, forest.prices
    shift = len(penalties) - len(matrix)
    for row in range(first, stop):
        penalty, piece = penalties[row], pieces[row]
        to_beat = prices[piece]
        for column in range(0 if shift else row + 1, len(matrix)):
            node = np.uint32(column + shift)
            price = matrix[row, np.uint32(column)] + penalty + penalties[node]
            other = np.uint32(pieces[node])
            # One test that nearly always fails is quicker than several that are hard to predict.
            if (price < max(to_beat, prices[other])) & (other != piece) and column != row:
                _offer(forest, row, column + shift, price)
                _offer(forest, column + shift, row, price)
                to_beat = prices[piece]


class Summary(NamedTuple):
    """What lets a search pass over a box of the k-d tree."""

    least_penalty: Floats
    sole_piece: Ints  # NOBODY if the box holds several


def search_space(tree: Tree, rule: int, forest: Forest) -> Iterator[int]:
    """The nodes are the k-d tree's slots."""
    size, boxes = len(tree.cities), len(tree.boxes)
    summary = Summary(np.empty(boxes), np.empty(boxes, np.int32))
    waiting = np.empty(tree.depth + 2, np.int32)
    _summarise(tree, forest, summary)
    for first in range(0, size, NODES_A_STAGE):
        _search_slots(tree, rule, forest, summary, waiting, first, min(first + NODES_A_STAGE, size))
        yield 0


@kernel
def _summarise(tree: Tree, forest: Forest, summary: Summary) -> None:
    least, sole = summary
    for box in range(len(least) - 1, 0, -1):
        if 2 * box < len(least):
            least[box] = min(least[2 * box], least[2 * box + 1])
            sole[box] = sole[2 * box] if sole[2 * box] == sole[2 * box + 1] else NOBODY
            continue
        first = _first_slot(tree, tree.depth, box)
        least[box], sole[box] = np.inf, forest.pieces[first]
        for slot in range(first, _first_slot(tree, tree.depth, box + 1)):
            least[box] = min(least[box], forest.penalties[slot])
            if forest.pieces[slot] != sole[box]:
                sole[box] = NOBODY


@kernel
def _search_slots(
    tree: Tree, rule: int, forest: Forest, summary: Summary, waiting: Ints, first: int, stop: int
) -> None:
    for slot in range(first, stop):
        piece = forest.pieces[slot]
        if forest.floors[slot] < forest.prices[piece] and forest.penalties[slot] < np.inf:
            _search_from(tree, rule, forest, summary, waiting, slot)
            forest.floors[slot] = forest.prices[piece]


@helper
def _search_from(
    tree: Tree, rule: int, forest: Forest, summary: Summary, waiting: Ints, slot: int
) -> None:
    """Try the slot's own box first, then ever larger boxes beside it."""
    piece, penalty, leaves = forest.pieces[slot], forest.penalties[slot], 1 << tree.depth
    home = leaves + (((slot + 1) << tree.depth) - 1) // len(tree.points)
    for level in range(tree.depth):
        waiting[level] = (home >> (tree.depth - 1 - level)) ^ 1
    waiting[tree.depth] = home
    count = tree.depth + 1
    while count:
        count -= 1
        box = waiting[count]
        if summary.sole_piece[box] == piece:
            continue
        nearest = apply_rule(rule, _squared_gap(tree, box, slot))
        if nearest + penalty + summary.least_penalty[box] >= forest.prices[piece]:
            continue
        if box < leaves:
            nearer = 2 * box + (
                _squared_gap(tree, 2 * box + 1, slot) < _squared_gap(tree, 2 * box, slot)
            )
            waiting[count], waiting[count + 1] = nearer ^ 1, nearer
            count += 2
            continue
        stop = _first_slot(tree, tree.depth, box + 1)
        for other in range(_first_slot(tree, tree.depth, box), stop):
            length = apply_rule(rule, squared_separation(tree.points, slot, other))
            _offer(forest, slot, other, length + penalty + forest.penalties[other])
