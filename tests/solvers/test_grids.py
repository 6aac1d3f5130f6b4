"""The grid's running totals against plain sums, and what is read from its outputs."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cities
import solvers
from solvers.grids import distances, reading
from solvers.grids.grid import adjacent_distance, energy, grid_for, set_output, vacancy, violation
from solvers.run import Run
from solvers.snapshot import Scene
from tests.problems import flat, scattered

seeds = st.integers(0, 10_000)
sizes = st.integers(4, 12)


def spelling(tour):
    return np.eye(len(tour))[tour]


@given(sizes, seeds)
def test_running_totals_follow_the_outputs(size, seed):
    rng, matrix = np.random.default_rng(seed), scattered(size, seed).distance_matrix()
    grid = grid_for(rng.random((size, size)), matrix, rng)
    for position, city in grid.turns[:20]:
        set_output(grid, position, city, rng.random())
    outputs = grid.outputs
    adjacent = (np.roll(outputs, 1, axis=0) + np.roll(outputs, -1, axis=0)) @ matrix
    assert sorted(map(tuple, grid.turns)) == list(np.ndindex(size, size))
    for position, city in grid.turns:
        held = outputs[position].sum() + outputs[:, city].sum()
        assert vacancy(grid, position, city) == pytest.approx(2 - held)
        assert adjacent_distance(grid, position, city) == pytest.approx(adjacent[position, city])


@given(sizes, seeds)
def test_a_tours_energy_is_its_length_even_with_self_distances(size, seed):
    problem, tour = scattered(size, seed), np.random.default_rng(seed).permutation(size)
    matrix = problem.distance_matrix()
    grid = grid_for(spelling(tour), distances.with_self_distances(matrix), None)
    assert energy(grid, 7.0, matrix.max()) == pytest.approx(problem.length(tour))
    assert violation(grid) == 0
    assert reading.is_tour(grid.outputs)
    assert reading.read_tour(grid.outputs).tolist() == tour.tolist()


def test_an_even_grid_balances_but_is_still_a_violation():
    assert violation(grid_for(np.full((4, 4), 0.25), np.zeros((4, 4)), None)) == 3


@given(sizes, seeds)
def test_critical_feedback_is_where_the_first_loop_stops_costing_energy(size, seed):
    matrix = scattered(size, seed).distance_matrix()
    wave = np.cos(2 * np.pi * np.arange(size) / size)
    adjacency = np.roll(np.eye(size), 1, axis=0) + np.roll(np.eye(size), -1, axis=0)
    ripples = np.kron(np.outer(wave, wave) / (wave @ wave), np.eye(size) - 1 / size)
    curvatures = np.linalg.eigvalsh(ripples @ np.kron(adjacency, matrix) @ ripples)
    assert distances.critical_feedback(matrix) == pytest.approx(curvatures[0], abs=1e-9)


def test_the_papers_own_cities_keep_their_distances():
    matrix = cities.load("hopfield10").distance_matrix()
    assert distances.as_published(1000 * matrix) == pytest.approx(matrix, rel=1e-4)


@given(sizes, seeds, st.floats(0, 1))
def test_any_grid_reads_as_a_tour(size, seed, share_on):
    outputs = (np.random.default_rng(seed).random((size, size)) < share_on).astype(float)
    assert sorted(reading.read_tour(outputs)) == list(range(size))


def test_repair_keeps_the_sound_cities_and_marks_the_others():
    outputs = spelling([3, 0, 4, 1, 2])
    outputs[2, 4] = 0.2
    scene = reading.final_scene(outputs)
    assert not reading.is_tour(outputs)
    assert scene.tour.tolist() == [3, 0, 4, 1, 2]
    assert scene.marked_cities.tolist() == [4]
    assert "repaired" in scene.caption


def test_belief_is_shared_between_the_tours_that_the_grid_wavers_over():
    outputs = (spelling([0, 1, 2, 3, 4]) + spelling([0, 2, 1, 3, 4])) / 2
    edges, beliefs = reading.believed_edges(outputs)
    halves = dict.fromkeys([(0, 1), (0, 2), (1, 2), (1, 3), (2, 3)], 0.5)
    assert dict(zip(map(tuple, edges), beliefs, strict=True)) == halves | {(3, 4): 1, (0, 4): 1}


@pytest.mark.parametrize("tour", [[1, 3, 0, 2], [0, 2, 1, 3], [0, 3, 1, 2]])
def test_a_tour_round_the_map_shows_as_a_diagonal_however_it_is_written(tour):
    square = flat([[1, 1], [-2, -1], [-1, 1], [1, -1]])
    scene = Scene("", grid=reading.grid_of(np.array(tour), square))
    assert (reading.with_rows_by_bearing(scene, square).grid == np.eye(4)).all()


@pytest.mark.parametrize("method", ["hopfield", "chaotic"])
def test_a_run_stopped_while_undecided_owns_up_to_repair(method):
    run = Run(solvers.Job(scattered(20), method))
    run.advance(step=50)
    scene = run.snapshot().scene
    assert scene.tour is None and len(scene.edges) and scene.grid.shape == (20, 20)
    assert run.result().repaired
