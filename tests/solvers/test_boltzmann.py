"""The Boltzmann machine's gains against a consensus added up from scratch."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cities
import solvers
from cities import InputError
from solvers.kernels.chance import dice_from
from solvers.kernels.compiler import kernel
from solvers.methods.boltzmann.blocks import BlockMachine
from solvers.methods.boltzmann.machine import accepts
from solvers.methods.boltzmann.units import MARGIN, UnitMachine
from solvers.run import Run
from tests.problems import brute_force, from_matrix, scattered

seeds = st.integers(0, 10_000)


@kernel
def count_accepted(dice, gain, temperature, throws):
    accepted = 0
    for _ in range(throws):
        accepted += accepts(dice, gain, temperature)
    return accepted


@pytest.mark.parametrize("gain", [-50.0, -4.0, 0.0, 1.0, 5000.0])
def test_flips_are_accepted_by_the_logistic_rule(gain):
    share = count_accepted(dice_from(np.random.default_rng(1)), gain, 2.0, 100_000) / 100_000
    assert share == pytest.approx(1 / (1 + math.exp(-gain / 2)), abs=0.005)


@given(st.integers(4, 25), seeds)
def test_a_block_flip_changes_the_edges_and_the_length_as_it_says(size, seed):
    problem = scattered(size, seed)
    machine = BlockMachine(problem, np.random.default_rng(seed))

    def legs(segments):
        return np.linalg.norm(segments[:, 0] - segments[:, 1], axis=1).sum()

    lengths = [problem.length(machine.tour())]
    for _ in range(40):
        flipped = machine.run_trials(0.2, 1)
        scene = machine.scene("", close_up=True)
        gain = legs(scene.faded_segments) - legs(scene.marked_segments) if flipped else 0
        lengths.append(problem.length(machine.tour()))
        assert sorted(machine.tour()) == list(range(size))
        assert lengths[-2] - lengths[-1] == pytest.approx(gain)
    assert machine.consensus() == pytest.approx(lengths[0] - lengths[-1])
    assert problem.length(machine.sound_tour()) == pytest.approx(min(lengths))


@given(st.integers(4, 7), seeds)
def test_single_flips_keep_count_of_the_consensus(size, seed):
    machine = UnitMachine(scattered(size, seed), np.random.default_rng(seed))
    machine.run_trials(2.0, 200)
    states, _, biases, distances = machine.units
    on = np.argwhere(states)
    consensus = biases[on[:, 1]].sum()
    for index, (position, city) in enumerate(on):
        for other_position, other in on[:index]:
            if city == other or position == other_position:
                consensus -= MARGIN * min(biases[city], biases[other])
            elif (position - other_position) % size in (1, size - 1):
                consensus -= distances[city, other]
    assert machine.consensus() == pytest.approx(consensus)


@pytest.mark.parametrize("seed", range(5))
def test_usa13_is_solved(seed):
    assert solvers.solve(cities.load("usa13"), "boltzmann", seed).length == 7293


@pytest.mark.parametrize("seed", range(5))
def test_a_matrix_with_no_geometry_is_solved(seed):
    halves = np.random.default_rng(seed).random((8, 8))
    problem = from_matrix(halves + halves.T)
    assert solvers.solve(problem, "boltzmann").length == pytest.approx(brute_force(problem))


def test_cooling_beats_starting_frozen():
    problem = scattered(150)
    frozen = solvers.solve(problem, "boltzmann", parameters={"heat": 0.001, "chill": 0.01})
    assert solvers.solve(problem, "boltzmann").length < frozen.length


def test_single_flips_find_a_tour_unaided():
    result = solvers.solve(cities.load("usa13"), "boltzmann", parameters={"flips": "single"})
    assert not result.repaired
    assert result.length < 1.4 * 7293


def test_single_flips_that_never_cool_are_repaired_and_say_so():
    parameters = {"flips": "single", "trials": 20, "heat": 1000, "chill": 1000}
    run = Run(solvers.Job(scattered(12), "boltzmann", 1, parameters))
    run.advance()
    assert run.result().repaired
    assert "repaired" in run.snapshot().scene.caption


def test_single_flips_refuse_a_large_problem():
    with pytest.raises(InputError, match=r"at most 200 cities.*flips=block"):
        solvers.solve(scattered(201), "boltzmann", parameters={"flips": "single"})
