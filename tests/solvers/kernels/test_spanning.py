"""Spanning trees and alpha-nearness, against Prim's method and Floyd's on the whole matrix."""

from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cities import Problem
from cities.distance import Rule
from solvers.kernels.kdtree import build
from solvers.kernels.linkage import alpha_values
from solvers.kernels.spanning import growing, search_space, spanning_tree
from solvers.kernels.stages import at_once
from tests.problems import from_matrix, scattered


def prim(costs):
    reach, outside, total = costs[0].copy(), np.arange(len(costs)) > 0, 0.0
    while outside.any():
        city = np.where(outside, reach, np.inf).argmin()
        total, outside[city] = total + reach[city], False
        reach = np.minimum(reach, costs[city])
    return total


def under(rule, count, seed):
    rng = np.random.default_rng(seed)
    if rule is Rule.MATRIX:
        half = rng.integers(0, 20, (count, count))
        return from_matrix(half + half.T)
    points = rng.integers(-3, 4, (count, 2)) * 25.0 + rng.integers(0, 3, (count, 2))
    return Problem("test", rule, xy=points, lat_lon=points)


@given(st.sampled_from(Rule), st.integers(1, 120), st.integers(0, 999))
def test_the_tree_is_as_short_as_prims(rule, count, seed):
    problem = under(rule, count, seed)
    tree = spanning_tree(problem)
    assert len(tree) == count - 1
    assert problem.distances(*tree.T).sum() == pytest.approx(prim(problem.distance_matrix()))


@given(st.integers(3, 200), st.integers(0, 999), st.sampled_from([0.01, 0.1, 3.0]))
def test_penalties_cannot_hide_an_edge_from_the_search(count, seed, spread):
    problem = scattered(count, seed)
    space = build(problem.points)
    penalties = np.random.default_rng(seed).normal(0, spread, count)
    costs = problem.distances(space.cities[:, None], space.cities) + penalties + penalties[:, None]
    penalties[0] = np.inf
    search = partial(search_space, space, int(problem.rule))
    tree = at_once(growing(search, penalties, np.empty((0, 2), np.int32)))
    assert costs[*tree.T].sum() == pytest.approx(prim(costs[1:, 1:]))


@given(st.sampled_from(Rule), st.integers(2, 40), st.integers(0, 999))
def test_alpha_is_the_length_less_the_longest_edge_on_the_best_path(rule, count, seed):
    problem = under(rule, count, seed)
    longest = problem.distance_matrix()
    for via in range(count):
        longest = np.minimum(longest, np.maximum(longest[:, [via]], longest[via]))
    alphas, tree = problem.distance_matrix() - longest, spanning_tree(problem)
    pairs = np.argwhere(~np.eye(count, dtype=bool))
    assert alpha_values(problem, tree, pairs) == pytest.approx(alphas[*pairs.T], abs=1e-9)
