"""Reversal and 2-opt on an array, against slicing."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from solvers.kernels.metric import metric_of
from solvers.kernels.moves import array_tour, reverse, two_opt
from solvers.kernels.neighbours import nearest
from tests.problems import flat


def edge_set(order):
    return {frozenset(edge) for edge in zip(order, np.roll(order, 1), strict=True)}


@given(st.permutations(range(9)), st.integers(0, 8), st.integers(1, 9))
def test_a_reversal_gives_the_same_cycle_as_slicing(order, start, count):
    tour, turned = array_tour(np.array(order)), np.roll(order, -start)
    reverse(tour, turned[0], turned[count - 1])
    assert edge_set(tour.order) == edge_set([*turned[:count][::-1], *turned[count:]])
    assert tour.order[tour.position].tolist() == list(range(9))


def test_two_opt_untangles_a_circle():
    angles = np.linspace(0, 2 * np.pi, 40, endpoint=False)
    problem = flat(np.column_stack([np.cos(angles), np.sin(angles)]))
    tangle = np.random.default_rng(0).permutation(40)
    assert edge_set(two_opt(metric_of(problem), nearest(problem, 39), tangle)) == edge_set(
        range(40)
    )
