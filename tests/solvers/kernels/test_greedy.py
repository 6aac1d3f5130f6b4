"""Greedy matching, against the rule written out with sets."""

from itertools import combinations

import numpy as np
import pytest

from solvers.kernels.greedy import Matching, ascending, edges_among
from solvers.kernels.stages import at_once
from tests.problems import flat, from_matrix, scattered


def plain_greedy(size, edges):
    paths, degree, taken = [{city} for city in range(size)], [0] * size, []
    for a, b in edges:
        if degree[a] < 2 and degree[b] < 2 and b not in paths[a]:
            merged = paths[a] | paths[b]
            paths = [merged if city in merged else paths[city] for city in range(size)]
            degree[a] += 1
            degree[b] += 1
            taken.append([a, b])
    return taken


def test_edges_are_taken_in_order_and_stay_in_the_tour():
    edges = np.random.default_rng(0).permutation(list(combinations(range(30), 2)))
    expected, matching = plain_greedy(30, edges.tolist()), Matching(30)
    for count in range(4, 33, 4):
        edges = matching.offer(edges, 4)
        assert matching.edges.tolist() == expected[:count]
        position = np.argsort(matching.tour())
        assert (abs(np.diff(position[matching.edges])) == 1).all()


@pytest.mark.parametrize(
    "problem", [scattered(500), flat(np.zeros((500, 2))), from_matrix(np.ones((60, 60)))]
)
def test_completing_leaves_one_path(problem):
    matching = Matching(len(problem))
    at_once(matching.joining(lambda ends: edges_among(problem, ends), lambda: 7))
    assert sorted(matching.tour()) == list(range(len(problem)))
    assert matching.path_count == 1


def test_ascending_is_a_stable_sort_on_both_sides_of_zero():
    values = np.random.default_rng(0).choice([-1e12, -2.5, -1e-9, -0.0, 0, 1e-9, 3, np.inf], 200)
    assert ascending(values).tolist() == np.argsort(values, kind="stable").tolist()
