"""The k-d tree and the neighbour lists, against sorting every distance."""

import numpy as np
import pytest

from cities import Problem
from cities.distance import Rule
from solvers.kernels.kdtree import build, find_nearest
from solvers.kernels.neighbours import nearest, quadrant_neighbours
from tests.problems import flat, from_matrix, scattered

RANDOM = np.random.default_rng(0).random((300, 300))
PLANAR = {
    "two": scattered(2),
    "five": scattered(5),
    "scattered": scattered(300),
    "one spot": flat(np.ones((100, 2))),
    "duplicates": flat(np.round(RANDOM[:, :2] * 5)),
    "a line": flat(RANDOM[:, [0, 0]]),
    "a grid": flat(np.indices((15, 15)).reshape(2, -1).T),
    "clusters": flat(np.round(RANDOM[:, :2] * 2) * 1000 + RANDOM[:, 2:4]),
}
PROBLEMS = PLANAR | {
    "the globe": Problem("test", Rule.GREAT_CIRCLE_KM, lat_lon=(RANDOM[:, :2] - 0.5) * [180, 360]),
    "a matrix": from_matrix(np.round(RANDOM * 50)),
}


def to_others(problem):
    distances = problem.distance_matrix()
    np.fill_diagonal(distances, np.inf)
    return distances


@pytest.mark.parametrize("case", PROBLEMS)
@pytest.mark.parametrize("count", [1, 8, 80])
def test_the_lists_hold_the_nearest_in_order(case, count):
    distances = to_others(PROBLEMS[case])
    lists = nearest(PROBLEMS[case], count)
    expected = np.sort(distances)[:, : min(count, len(distances) - 1)]
    assert np.take_along_axis(distances, lists, 1) == pytest.approx(expected)
    assert np.diff(np.sort(lists)).all()


@pytest.mark.parametrize("case", PLANAR)
def test_each_quadrant_gives_its_two_nearest(case):
    problem = PLANAR[case]
    distances = to_others(problem)
    for city, row in enumerate(quadrant_neighbours(problem, 8)):
        assert len(set(row) - {city}) == min(8, len(problem) - 1)
        assert (np.diff(distances[city, row]) >= -1e-12).all()
        x, y = (problem.xy - problem.xy[city]).T
        for _ in range(4):
            inside = (x > 0) & (y >= 0)
            expected = np.sort(distances[city, inside])[:2]
            assert distances[city, row[inside[row]]][:2] == pytest.approx(expected)
            x, y = y, -x


def test_one_city_can_be_looked_up():
    problem = PLANAR["scattered"]
    found, squared = np.empty(20, np.int32), np.empty(20)
    assert find_nearest(build(problem.points), 7, found, squared) == 20
    assert found.tolist() == np.argsort(to_others(problem)[7])[:20].tolist()


def test_lists_from_a_matrix_lead_out_of_every_cluster():
    problem = from_matrix(PLANAR["clusters"].distance_matrix())
    lists, homes = quadrant_neighbours(problem, 7), np.round(RANDOM[:, :2] * 2) @ [1, 3]
    lengths = np.take_along_axis(to_others(problem), lists, 1)
    assert (np.diff(lengths) >= 0).all() and np.diff(np.sort(lists)).all()
    assert set(homes[lengths[:, -1] > 900]) == set(homes)
