"""The chaotic network against Chen and Aihara's equations, and the marks of chaos."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cities
import solvers
from solvers.grids.grid import grid_for
from solvers.methods.chaotic import neurons, variants
from solvers.methods.chaotic.description import Settings
from solvers.methods.chaotic.solver import ChaoticNetwork
from tests.problems import brute_force, scattered

TEN = cities.load("hopfield10")


@given(st.integers(0, 10_000))
def test_a_sweep_is_the_published_equation(seed):
    rng, setup = np.random.default_rng(seed), variants.paper(scattered(5, seed).distance_matrix())
    x, y = 0.4 * rng.random((5, 5)), rng.normal(0, 0.01, (5, 5))  # [city, position]
    grid, states = grid_for(x.T.copy(), setup.distances, None), y.flatten()
    for i, p in np.ndindex(5, 5):
        rivals = x[i].sum() + x[:, p].sum() - 2 * x[i, p]
        adjacent = setup.distances[i] @ (x[:, p - 1] + x[:, (p + 1) % 5])
        y[i, p] = 0.9 * y[i, p] - 0.08 * (x[i, p] - 0.65) + 0.015 * (1 - rivals - adjacent)
        x[i, p] = 1 / (1 + np.exp(-y[i, p] / 0.004))
    neurons.sweep(grid, states, setup.constants, setup.feedback)
    assert states == pytest.approx(y.ravel(), abs=1e-4)
    assert grid.outputs == pytest.approx(x.T, abs=1e-2)


def test_the_published_network_finds_the_optimum_of_its_ten_cities():
    parameters = {"variant": "paper", "beta": 0.01}
    results = [solvers.solve(TEN, "chaotic", seed, parameters=parameters) for seed in range(30)]
    assert sum(not each.repaired and round(each.length, 6) == 2.690671 for each in results) >= 29


def test_no_dice_are_thrown_after_the_start_yet_a_nudge_changes_everything():
    def after_300_sweeps(nudge):
        rng = np.random.default_rng(1)
        network = ChaoticNetwork(TEN.distance_matrix(), Settings("paper", beta=1e-5), rng)
        network.self_feedback += nudge
        dice = rng.bit_generator.state
        for _ in zip(range(300), network.sweeps(), strict=False):
            assert rng.bit_generator.state == dice
        return network.grid.outputs

    assert np.abs(after_300_sweeps(0) - after_300_sweeps(1e-9)).max() > 0.5


@pytest.mark.parametrize("variant", ["multipliers", "paper"])
def test_the_charted_neuron_scatters_and_then_rests(variant):
    trace = solvers.solve(TEN, "chaotic", parameters={"variant": variant}).trace
    outputs = np.array([row["neuron"] for row in trace])
    feedbacks = [row["feedback"] for row in trace]
    assert feedbacks == sorted(feedbacks, reverse=True)
    assert np.ptp(outputs[:100]) > 0.8
    assert outputs[-1] > 0.8 and np.ptp(outputs[-5:]) < 0.02
    assert {row["step"] % 2 for row in trace[:2]} == {0, 1}


@pytest.mark.parametrize("size", [4, 6, 8])
def test_small_problems_end_valid_and_near_the_optimum(size):
    problem = scattered(size, seed=size)
    result = solvers.solve(problem, "chaotic")
    assert not result.repaired
    assert result.length <= 1.06 * brute_force(problem)


def test_a_grid_that_distance_keeps_empty_is_repaired_or_eased():
    heavy = {"distance_weight": 20, "beta": 0.01}
    assert solvers.solve(TEN, "chaotic", parameters=heavy | {"variant": "paper"}).repaired
    assert not solvers.solve(TEN, "chaotic", parameters=heavy | {"distance_weight": 4}).repaired


@pytest.mark.parametrize("feedback", [0.001, 10])
def test_the_extreme_settings_still_end_with_a_tour(feedback):
    result = solvers.solve(TEN, "chaotic", parameters={"feedback": feedback, "beta": 0.5})
    progress = [row["progress"] for row in result.trace]
    assert progress == sorted(progress)
    assert sorted(result.tour) == list(range(10))
