"""Chained Lin-Kernighan on every shape of route, against brute force and dynamic programming."""

from dataclasses import replace
from itertools import count

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import solvers
from cities import InputError, Problem, Route
from cities.distance import SPHERICAL, Rule
from solvers.exact import shortest_length
from solvers.methods.lk.budget import usual_kicks
from solvers.methods.lk.graph import Graph
from solvers.run import Run
from tests.problems import brute_force, flat, from_matrix, scattered

MATRICES = ("two-way", "one-way", "two-way ties", "one-way ties", "huge entries")


def measured(kind, size, rng):
    if kind in SPHERICAL:
        return Problem("test", kind, lat_lon=rng.uniform(-90, 90, (size, 2)) * [1, 2])
    if isinstance(kind, Rule):  # on a small grid, for duplicates and cities in line
        return Problem("test", kind, xy=rng.integers(0, 6, (size, 2)) * 3.0)
    matrix = rng.integers(0, 4, (size, size)) if "ties" in kind else rng.random((size, size))
    if kind == "huge entries":
        return from_matrix(np.where(rng.random((size, size)) < 0.3, 1e15, matrix))
    return from_matrix(matrix + matrix.T if "two-way" in kind else matrix)


@st.composite
def problems(draw, fewest, most):
    """A problem of any rule and shape, and one valid route through it."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    size = draw(st.integers(fewest, most))
    kind = draw(st.sampled_from([*MATRICES, *(rule for rule in Rule if rule != Rule.MATRIX)]))
    tour = rng.permutation(size).astype(np.int32)
    closed, start, end = rng.random(3) < 0.5
    route = Route(
        bool(closed), int(tour[0]) if start else None, int(tour[-1]) if end and not closed else None
    )
    legs = np.column_stack([tour, np.roll(tour, -1)])[: size if closed else -1]
    fixed = legs[rng.random(len(legs)) < rng.choice([0, 0, 0.2, 0.6, 1])]
    return replace(measured(kind, size, rng), route=route, fixed_edges=fixed), tour


def finished(problem, **job):
    run = Run(solvers.Job(problem, "lk", **job))
    run.advance()
    return run


@settings(max_examples=150)
@given(problems(4, 7))
def test_small_problems_get_the_route_that_brute_force_finds(case):
    problem, _ = case
    assert finished(problem).result().length == pytest.approx(brute_force(problem), rel=1e-12)


@given(problems(8, 12))
def test_larger_ones_get_the_route_that_dynamic_programming_finds(case):
    problem, _ = case
    assert finished(problem).result().length == pytest.approx(shortest_length(problem), rel=1e-12)


@given(problems(4, 60), st.sampled_from([0, 1, 10]))
def test_polishing_never_lengthens_a_route(case, temperature):
    problem, tour = case
    for _ in range(2):  # first a random route, then a good one
        run = finished(problem, tour=tour, parameters={"kicks": 40, "temperature": temperature})
        assert run.result().length <= problem.length(tour) * (1 + 1e-14)
        assert run.solver.length() == pytest.approx(run.result().length, rel=1e-11)
        tour = run.solver.tour()


@settings(max_examples=25)
@given(problems(4, 30))
def test_every_moment_has_a_valid_route_and_looking_changes_nothing(case):
    problem, _ = case
    run = Run(solvers.Job(problem, "lk", parameters={"kicks": 8}))
    while not run.done:
        scene = run.snapshot(close_up=True).scene
        assert run.solver.length() == pytest.approx(
            run.result().length
        )  # `result` checks the route
        assert scene.tour is None or sorted(scene.tour) == list(range(len(problem)))
        run.solver.advance(1)
    assert run.result().tour == finished(problem, parameters={"kicks": 8}).result().tour


@given(problems(4, 20))
def test_a_route_survives_being_turned_into_nodes(case):
    problem, tour = case
    graph = Graph(problem)
    assert graph.route(graph.cycle(tour)).tolist() == tour.tolist()


@pytest.mark.parametrize(
    ("edges", "route"),
    [
        ([[0, 1], [1, 2], [2, 0]], Route()),
        ([[0, 1], [0, 2], [0, 3]], Route()),
        ([[0, 1], [1, 2]], Route(closed=False, start=1)),
        ([[0, 1]], Route(closed=False, start=0, end=1)),
    ],
)
@pytest.mark.parametrize("kind", ["two-way", "one-way"])
def test_fixed_edges_that_no_route_can_keep_are_refused(kind, edges, route):
    problem = measured(kind, 6, np.random.default_rng(0))
    with pytest.raises(InputError, match="no route can keep"):
        finished(replace(problem, route=route, fixed_edges=np.array(edges, np.int32)))


def test_a_tour_that_breaks_the_route_is_not_polished():
    with pytest.raises(InputError, match="does not start at 4"):
        finished(scattered(6, route=Route(closed=False, start=3)), tour=np.arange(6))


def test_a_target_stops_the_run_at_the_step_that_reaches_it():
    problem = scattered(300)
    whole = finished(problem, parameters={"kicks": 300}).result()
    target = (whole.length + whole.phases["descent"]) / 2
    job = solvers.Job(problem, "lk", parameters={"kicks": 300})
    early, plain = Run(replace(job, target=target)), Run(job)
    early.advance()
    plain.advance(step=early.solver.step - 1)
    assert early.result().length <= target < plain.result().length


def test_a_grid_is_solved_without_one_diagonal():
    grid = flat(np.indices((20, 20)).reshape(2, -1).T)
    assert finished(grid).result().length == pytest.approx(400)


def test_a_matrix_of_tight_clusters_is_solved_as_well_as_its_coordinates():
    rng = np.random.default_rng(0)
    problem = flat(rng.random((15, 2)).repeat(20, axis=0) + rng.normal(0, 0.002, (300, 2)))
    lengths = [
        finished(each, parameters={"kicks": 600}).result().length
        for each in (problem, from_matrix(problem.distance_matrix()))
    ]
    assert lengths[1] == pytest.approx(lengths[0], rel=0.002)


def test_a_planted_one_way_tour_is_found_under_large_tolls():
    rng = np.random.default_rng(0)
    planted, matrix = rng.permutation(150), rng.uniform(1, 2, (150, 150))
    matrix[planted, np.roll(planted, -1)] = 0.9
    problem = from_matrix(matrix + rng.uniform(0, 100, 150) + rng.uniform(0, 100, (150, 1)))
    result = finished(problem, parameters={"kicks": 100}).result()
    assert result.length == pytest.approx(problem.length(planted))


@pytest.mark.parametrize("spread", [0, 1e-7])
def test_heaps_of_cities_are_visited_as_their_spots_would_be(spread):
    rng = np.random.default_rng(0)
    spots = rng.random((14, 2))
    heaps = flat(rng.permutation(spots.repeat(25, axis=0)) + spread * rng.random((350, 2)))
    assert finished(heaps).result().length == pytest.approx(shortest_length(flat(spots)), rel=1e-4)


@pytest.fixture
def clock(monkeypatch):
    """A millisecond passes each time that it is read."""
    ticks = count()
    monkeypatch.setattr("solvers.stopwatch._working_time", lambda: next(ticks) / 1000)


def test_a_time_limit_is_used_to_the_end(clock):
    run = finished(scattered(10), time_limit=2)
    assert run.seconds == pytest.approx(2, rel=0.01)
    assert run.solver.step > 2 * usual_kicks(10)


def test_a_short_limit_cuts_the_one_way_preparations_and_not_the_tour(clock):
    matrix = scattered(60).distance_matrix() * np.random.default_rng(0).uniform(1, 1.1, (60, 60))
    problem = from_matrix(matrix, route=Route(closed=False))
    result = finished(problem, time_limit=0.3).result()
    assert result.length <= problem.length(range(60)) / 3
