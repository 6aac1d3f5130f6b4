"""Small problems and an independent answer to them."""

from itertools import permutations

import numpy as np

from cities import Problem
from cities.distance import Rule
from cities.route import route_fault


def flat(points, **fields):
    return Problem("test", Rule.EUCLIDEAN, xy=np.array(points, float), **fields)


def scattered(count, seed=0, **fields):
    return flat(np.random.default_rng(seed).random((count, 2)), **fields)


def from_matrix(matrix, **fields):
    matrix = np.array(matrix, float)
    np.fill_diagonal(matrix, 0)
    return Problem("test", Rule.MATRIX, matrix=matrix, **fields)


def brute_force(problem):
    """The optimal length, by trying every order. For up to 8 cities."""
    orders = np.array(list(permutations(range(len(problem)))), np.int32)
    legs = problem.distance_matrix()[orders, np.roll(orders, -1, axis=1)]
    lengths = (legs if problem.route.closed else legs[:, :-1]).sum(axis=1)
    return next(lengths[i] for i in np.argsort(lengths) if route_fault(problem, orders[i]) is None)
