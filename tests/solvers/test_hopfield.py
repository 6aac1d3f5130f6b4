"""The Hopfield network against its equations, written out in plain numpy."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cities
import solvers
from solvers.grids.grid import grid_for
from solvers.methods.hopfield import annealed, paper
from solvers.methods.hopfield.description import Settings
from solvers.run import Run
from tests.problems import brute_force, scattered

seeds = st.integers(0, 10_000)


@given(seeds)
def test_an_euler_step_is_the_published_equation(seed):
    matrix = scattered(6, seed).distance_matrix()
    u = np.random.default_rng(seed).normal(-0.02, 0.01, (6, 6))
    x = (1 + np.tanh(u / 0.02)) / 2
    rivals = x.sum(axis=0) + x.sum(axis=1, keepdims=True) - 2 * x
    adjacent = (np.roll(x, 1, axis=0) + np.roll(x, -1, axis=0)) @ matrix
    expected = u + 1e-6 * (-u - 500 * rivals - 200 * (x.sum() - 9) - 500 * adjacent)
    grid = grid_for(x, matrix, None)
    paper.euler_step(grid, u, paper.PENALTY)
    assert u == pytest.approx(expected)
    assert grid.outputs == pytest.approx((1 + np.tanh(expected / 0.02)) / 2)


def test_the_published_network_goes_downhill():
    matrix = cities.load("hopfield10").distance_matrix()
    network = paper.PaperNetwork(matrix, Settings(), np.random.default_rng(1))
    energies = [network.energy() for _ in network.sweeps()]
    assert np.diff(energies).max() < 1e-6 * energies[0] < energies[0] - energies[-1]


@given(seeds, st.floats(-5, 1))
def test_an_annealed_sweep_goes_downhill(seed, feedback):
    rng, matrix = np.random.default_rng(seed), scattered(7, seed).distance_matrix()
    grid = grid_for(rng.random((7, 7)), matrix, rng)

    def energy(x):
        imbalance = ((x.sum(axis=0) - 1) ** 2 + (x.sum(axis=1) - 1) ** 2).sum()
        length = (x @ matrix * np.roll(x, 1, axis=0)).sum()
        return 1.5 * imbalance / 2 + length - feedback * (x**2).sum() / 2

    before = energy(grid.outputs)
    annealed.sweep(grid, 1.5, feedback)
    assert energy(grid.outputs) < before


@pytest.mark.parametrize("size", [4, 5, 6, 7, 8])
def test_small_problems_end_valid_and_near_the_optimum(size):
    problem = scattered(size, seed=size)
    result = solvers.solve(problem, "hopfield")
    assert not result.repaired
    assert result.length <= 1.03 * brute_force(problem)


def test_a_circle_is_gone_round_once():
    problem = cities.load("circle:40")
    once_round = np.argsort(np.arctan2(*(problem.xy - problem.xy.mean(axis=0)).T))
    assert solvers.solve(problem, "hopfield").length == pytest.approx(problem.length(once_round))


def test_the_published_network_often_fails_and_says_so():
    outcomes = set()
    for seed in range(10, 20):
        run = Run(solvers.Job(cities.load("hopfield10"), "hopfield", seed, {"variant": "paper"}))
        run.advance()
        result, scene = run.result(), run.snapshot().scene
        on = scene.grid > 0.5
        valid = (on.sum(axis=0) == 1).all() and (on.sum(axis=1) == 1).all()
        assert result.repaired == ("repaired" in scene.caption) == ("repair" in result.phases)
        assert result.repaired != valid
        outcomes.add(result.repaired)
    assert outcomes == {True, False}


@pytest.mark.parametrize("variant", ["annealed", "paper"])
def test_sweeps_sets_the_length_of_the_run(variant):
    run = Run(solvers.Job(scattered(9), "hopfield", 1, {"variant": variant, "sweeps": 10}))
    run.advance()
    assert run.solver.step == 10
