from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cities
import solvers
from solvers.kernels.chance import dice_from
from solvers.kernels.loop import boxes_around, perimeter, resample
from solvers.methods.ring.training import Ring, neighbourhood, train
from solvers.run import Run
from tests.problems import scattered


@given(st.integers(0, 999), st.integers(16, 200), st.floats(0.5, 30))
def test_each_pull_is_kohonens_rule(seed, count, radius):
    rng = np.random.default_rng(seed)
    nodes, places = rng.random((count, 2)), rng.random((9, 2))
    ring = Ring(nodes, boxes_around(nodes), places, *np.zeros((2, 9), np.int32))
    strengths, dice = neighbourhood(0.3, radius, count), dice_from(rng)
    for _ in range(10):
        before = nodes.copy()
        city = places[train(ring, strengths, dice, 1)]
        apart = np.abs(np.arange(count) - np.hypot(*(before - city).T).argmin())
        offset = np.minimum(apart, count - apart)
        strength = 0.3 * np.exp(-(offset**2) / (2 * radius**2)) * (offset <= len(strengths) // 2)
        assert nodes == pytest.approx(before + strength[:, None] * (city - before))


def test_new_nodes_lie_evenly_on_the_old_ring():
    square = np.array([[0.0, 0], [1, 0], [1, 1], [0, 1]])
    nodes, _ = resample(square, 16)
    assert perimeter(nodes) == pytest.approx(4)
    assert np.hypot(*np.diff(nodes, axis=0).T) == pytest.approx(0.25)


@given(st.integers(4, 80), st.integers(0, 999))
def test_refining_starts_from_the_ring_and_never_lengthens_it(count, seed):
    problem, quick = scattered(count, seed), {"epochs": 40}
    plain = solvers.solve(problem, "ring", seed, parameters=quick | {"refine": 0})
    refined = solvers.solve(problem, "ring", seed, parameters=quick | {"refine": 0.3})
    assert list(plain.phases) == ["ring"] and list(refined.phases) == ["ring", "refine"]
    assert refined.length <= refined.phases["ring"] * (1 + 1e-12)
    assert refined.phases["ring"] == pytest.approx(plain.length)


@pytest.mark.parametrize("start", ["circle", "random"])
def test_it_comes_near_the_optimum(start):
    assert solvers.solve(cities.load("usa13"), "ring", parameters={"start": start}).gap < 1


def test_the_ring_grows_from_a_small_circle_and_moves_calmly():
    """At 450 frames to a run, on a map 180 dots wide."""
    problem = cities.load("usa:50")
    run, dot = Run(solvers.Job(problem, "ring")), np.ptp(problem.plane[:, 0]) / 180
    curves = []
    while (curve := run.snapshot().scene.curve) is not None:
        curves.append(curve / dot)
        run.advance(progress=len(curves) / 450)
    moves = [
        np.hypot(*(after - before).T).mean()
        for before, after in pairwise(curves)
        if len(before) == len(after)
    ]
    assert perimeter(curves[0]) < 40 < perimeter(curves[15]) < 200 < perimeter(curves[100])
    assert np.mean(moves) < 1 and max(moves) < 4
