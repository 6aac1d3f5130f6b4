"""The known optimum and the lower bound, against brute force and published figures."""

import weakref
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cities
import solvers
from cities import Problem, Route
from cities.distance import Rule
from solvers import optimum
from solvers.bound import lower_bound, lower_bounds
from solvers.optimum import Published, checksum, known_optimum
from tests.problems import brute_force, flat, from_matrix, scattered


@st.composite
def any_problem(draw, fewest=1, most=7):
    """Any rule and shape. Ends and fixed edges are taken from one order, so that a route exists."""
    count, rule = (
        draw(st.integers(fewest, most)),
        draw(st.sampled_from([*Rule, *[Rule.MATRIX] * 6])),
    )
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    values = rng.integers(0, draw(st.sampled_from([2, 5, 80])), (count, count + 1)) * 1.0
    if rule is Rule.MATRIX:
        values = values[:, :count] ** draw(st.sampled_from([1, 0.5, 6]))
        problem = from_matrix(values + values.T * draw(st.booleans()))
    else:
        problem = Problem("test", rule, xy=values[:, :2], lat_lon=values[:, :2])
    order = rng.permutation(count).astype(np.int32)
    closed = draw(st.booleans())
    ends = [int(end) if count > 1 and draw(st.booleans()) else None for end in order[[0, -1]]]
    legs = np.column_stack([order, np.roll(order, -1)])[: count if closed and count > 2 else -1]
    fixed = legs[rng.random(len(legs)) < draw(st.sampled_from([0, 0, 0.3, 1]))]
    return replace(
        problem, fixed_edges=fixed, route=Route(closed, ends[0], None if closed else ends[1])
    )


@settings(max_examples=150)
@given(any_problem())
def test_the_optimum_is_brute_forces_and_the_bounds_rise_towards_it(problem):
    best = brute_force(problem)
    assert known_optimum(problem) == pytest.approx(best, rel=1e-12)
    bounds = list(lower_bounds(problem))
    assert bounds == sorted(bounds)
    assert 0 <= bounds[0] <= bounds[-1] <= best * (1 + 1e-15)


@given(any_problem(fewest=13, most=14))
def test_the_bound_holds_when_the_short_list_misses_edges(problem):
    assert lower_bound(problem) <= known_optimum(problem)


@pytest.mark.parametrize(
    "shape",
    [
        {},
        {"route": Route(closed=False)},
        {"route": Route(closed=False, start=2)},
        {"route": Route(closed=False, start=2, end=7)},
        {"fixed_edges": np.array([[0, 5], [5, 9], [3, 4]], np.int32)},
    ],
)
def test_the_bound_is_tight_for_every_shape(shape):
    one_way = from_matrix(np.random.default_rng(1).random((14, 14)), **shape)
    for problem in (scattered(14, **shape), one_way):
        assert 0.95 < lower_bound(problem) / known_optimum(problem) <= 1


def test_the_bound_is_tight_on_far_apart_clusters():
    rng = np.random.default_rng(2)
    problem = flat(rng.random((9, 2)).repeat(30, axis=0) + rng.normal(0, 0.003, (270, 2)))
    assert 0.985 < lower_bound(problem) / solvers.solve(problem, "eax").length <= 1


@pytest.mark.parametrize("rule", [rule for rule in Rule if rule is not Rule.MATRIX])
def test_the_bound_is_tight_on_a_long_line(rule):
    along = np.random.default_rng(3).random(1500)
    places = np.column_stack([along, np.zeros_like(along)])
    problem = Problem("test", rule, xy=places * 1e6, lat_lon=places * 80)
    there_and_back = problem.length(np.argsort(along))
    assert 0.9 < lower_bound(problem) / there_and_back <= 1


def test_legs_that_round_to_nothing_beat_the_straight_line():
    out, back = np.arange(30) * 0.45, np.arange(30) * 0.45 + 0.2
    problem = Problem("test", Rule.EUC_2D, xy=np.column_stack([[*out, *back[::-1]], np.zeros(60)]))
    assert lower_bound(problem) == problem.length(np.arange(60)) == 0


def test_a_cost_at_each_city_does_not_loosen_the_bound():
    plain, waits = scattered(600), np.random.default_rng(4).random(600) / 3
    waiting = from_matrix(plain.distance_matrix() + waits + waits[:, None])
    assert lower_bound(waiting) - 2 * waits.sum() > 0.9 * lower_bound(plain)


def test_only_whole_distances_are_rounded_up():
    square = np.array([[0, 0], [0, 2.4], [2.4, 2.4], [2.4, 0]])
    assert lower_bound(Problem("test", Rule.CEIL_2D, xy=square)) == 12
    assert lower_bound(flat(square)) == pytest.approx(9.6)


def test_the_first_bounds_come_before_the_work_is_done():
    assert list(islice(lower_bounds(scattered(50_000)), 3)) == [0, 0, 0]


def test_well_known_optima():
    assert known_optimum(cities.load("usa13")) == 7293
    assert known_optimum(cities.load("hopfield10")) == pytest.approx(2.690671, abs=1e-6)
    assert known_optimum(scattered(17)) is None


def test_an_optimum_is_found_once_and_does_not_keep_its_problem_alive(monkeypatch):
    problem = scattered(9)
    first, alive = known_optimum(problem), weakref.ref(problem)
    monkeypatch.delattr(optimum, "shortest_length")
    assert known_optimum(problem) == first
    del problem
    assert alive() is None


def in_a_row(count, length, rule=Rule.EUC_2D):
    """Cities whose tour in file order has this length."""
    xy = np.zeros((count, 2))
    xy[1:, 0] = length / 2
    return Problem("mine", rule, xy=xy)


def test_a_published_instance_is_known_by_its_size_and_length_in_file_order():
    ch130 = in_a_row(130, 47798)
    assert known_optimum(ch130) is None
    pr76 = in_a_row(76, 150780)
    pr76.xy[-1] = 75390 * np.cos(1 / 75390), 1
    assert known_optimum(pr76) == 108159
    assert known_optimum(replace(pr76, route=Route(start=3))) == 108159
    assert known_optimum(replace(pr76, route=Route(closed=False))) is None
    assert known_optimum(replace(pr76, fixed_edges=np.array([[0, 1]], np.int32))) is None


def test_a_chance_likeness_is_not_taken_for_a_published_instance():
    assert known_optimum(in_a_row(51, 1308)) is None  # eil51, but for its checksum
    assert known_optimum(in_a_row(76, 1969, Rule.EUCLIDEAN)) is None  # eil76, but unrounded
    matrix = from_matrix(in_a_row(26, 1140).distance_matrix())
    assert known_optimum(matrix) is None
    assert known_optimum(replace(matrix, source="fri26")) == 937


def test_an_edit_away_from_the_file_order_is_noticed(monkeypatch):
    weights = np.random.default_rng(0).integers(1, 99, (20, 20))
    original = from_matrix(weights)
    entry = Published("other", 123, original.length(np.arange(20)), checksum(original))
    monkeypatch.setattr(optimum, "_table", lambda: {20: [entry]})
    weights[2, 11] += 1
    assert (known_optimum(original), known_optimum(from_matrix(weights))) == (123, None)
