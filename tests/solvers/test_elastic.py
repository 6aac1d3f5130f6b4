"""The elastic net, against its equations written plainly."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cities
import solvers
from solvers.kernels.loop import boxes_around, circle
from solvers.methods.elastic.net import balance, descend, energy, no_pulls, share_pulls
from solvers.run import Run
from tests.problems import flat, scattered


def pulls_on(nodes, points, reach):
    pulls = no_pulls(len(nodes), np.zeros(len(points), np.int32))
    assert share_pulls(points, nodes, boxes_around(nodes), reach, pulls, 0) == len(points)
    return pulls


@given(st.integers(3, 90), st.sampled_from([0.02, 0.08, 0.2]), st.integers(0, 999))
def test_a_step_and_the_energy_are_durbin_and_willshaws(count, reach, seed):
    rng = np.random.default_rng(seed)
    points, nodes = rng.random((12, 2)), 0.25 + 0.5 * rng.random((count, 2))
    alpha, beta, offsets = 0.2, 2.0, points[:, None] - nodes
    closeness = np.exp(-(offsets**2).sum(axis=2) / (2 * reach**2))
    shares = closeness / closeness.sum(axis=1, keepdims=True)
    before, after = np.roll(nodes, 1, axis=0), np.roll(nodes, -1, axis=0)
    step = alpha * (shares[:, :, None] * offsets).sum(axis=0)
    expected = nodes + step + beta * reach * (before - 2 * nodes + after)
    published = -alpha * reach * np.log(closeness.sum(axis=1)).sum()
    published += beta / 2 * ((after - nodes) ** 2).sum()

    pulls, stiffness = pulls_on(nodes, points, reach), beta * reach / alpha
    assert alpha * energy(nodes, pulls, reach, stiffness) == pytest.approx(published, abs=3e-3)
    descend(nodes, pulls, alpha, stiffness)
    assert nodes == pytest.approx(expected, abs=1e-3)


def test_balancing_goes_downhill_to_where_the_published_rule_rests():
    points, nodes = scattered(25).plane, circle(np.full(2, 0.5), 0.1, 30)
    energies = []
    for _ in range(400):
        pulls = pulls_on(nodes, points, 0.12)
        energies.append(energy(nodes, pulls, 0.12, 1.5))
        balance(nodes, pulls, 1.5)
    assert np.diff(energies).max() < 1e-3 < energies[0] - energies[-1]
    rested = nodes.copy()
    descend(nodes, pulls_on(nodes, points, 0.12), 0.2, 1.5)
    assert nodes == pytest.approx(rested, abs=1e-4)


@pytest.mark.parametrize("variant", ["scaled", "paper"])
def test_both_variants_come_near_the_optimum(variant):
    result = solvers.solve(cities.load("hopfield10"), "elastic", parameters={"variant": variant})
    assert result.gap < 4


def test_settings_left_alone_take_the_papers_values():
    settings = {"variant": "paper", "iterations": 100}
    run = Run(solvers.Job(flat(np.eye(20, 2) * 7), "elastic", parameters=settings))
    run.advance(step=99)
    assert len(run.snapshot().scene.curve) == 50
    run.advance()
    ranges = run.snapshot().series["range"][:, 1] / 7
    assert ranges == pytest.approx(np.geomspace(0.2, 0.01, 4).repeat(25))


def test_the_net_ends_on_the_cities_in_their_own_plane():
    problem = flat(scattered(40).plane * 300 - 1000)
    run = Run(solvers.Job(problem, "elastic"))
    run.advance(step=399)
    gaps = np.linalg.norm(problem.plane[:, None] - run.snapshot().scene.curve, axis=2)
    assert gaps.min(axis=1).max() < 0.02 * 300


@pytest.mark.parametrize("variant", ["scaled", "paper"])
@pytest.mark.parametrize("tension", [0, 100])
def test_extreme_tension_stays_finite(variant, tension):
    settings = {"variant": variant, "tension": tension, "iterations": 500}
    trace = solvers.solve(scattered(20), "elastic", parameters=settings).trace
    assert np.isfinite([list(row.values()) for row in trace]).all()
