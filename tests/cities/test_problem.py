import pickle

import numpy as np
import pytest

from cities import InputError, Route
from cities.sets import built_in
from tests.cities.globe import apart, places
from tests.problems import flat, from_matrix, scattered

SQUARE = [(0, 0), (3, 0), (3, 4), (0, 4)]


def test_only_a_closed_route_pays_for_the_way_home():
    assert flat(SQUARE).legs([0, 1, 2, 3]).tolist() == [3, 4, 3, 4]
    assert flat(SQUARE, route=Route(closed=False)).length([0, 1, 2, 3]) == 10


def test_a_matrix_is_read_from_row_to_column():
    problem = from_matrix([[0, 1, 20], [300, 0, 2], [4, 5000, 0]])
    assert not problem.symmetric
    assert (problem.length([0, 1, 2]), problem.length([0, 2, 1])) == (7, 5320)


def test_units_convert_where_they_are_known():
    assert places((0, 0), (0, 1)).in_unit("mi").length([0, 1]) == pytest.approx(2 * 69.093, 1e-4)
    assert built_in("usa13").in_unit("km").distances(0, 1) == pytest.approx(2451 * 1.609344)
    with pytest.raises(InputError, match="its own measure"):
        flat(SQUARE).in_unit("km")


def test_flat_coordinates_are_drawn_as_they_are():
    problem = flat(SQUARE)
    assert problem.plane is problem.xy
    assert problem.projection is None
    assert not problem.plane_is_inferred


def test_a_pickle_keeps_the_plane_and_leaves_the_points():
    problem = built_in("usa:500")
    plane = problem.plane
    size = len(pickle.dumps(problem))
    length = problem.length(np.arange(500))
    assert len(pickle.dumps(problem)) == size
    copy = pickle.loads(pickle.dumps(problem))
    assert np.array_equal(copy.plane, plane)
    assert copy.length(np.arange(500)) == length


@pytest.mark.parametrize("size", [1, 2, 3, 40, 600])
def test_scaling_recovers_points_from_their_distances(size):
    matrix = scattered(size).distance_matrix()
    problem = from_matrix(matrix)
    assert problem.plane_is_inferred
    assert np.allclose(apart(problem.plane), matrix, atol=1e-6)


@pytest.mark.parametrize("size", [40, 600])
def test_scaling_sees_past_forbidden_and_one_way_legs(size):
    rng = np.random.default_rng(1)
    true = scattered(size).distance_matrix()
    matrix = true * rng.uniform(1, 1.1, true.shape)
    matrix[rng.random(true.shape) < 0.4] = 1e12
    drawn = apart(from_matrix(matrix).plane)
    assert np.corrcoef(drawn.ravel(), true.ravel())[0, 1] > 0.99


def test_a_city_that_nothing_reaches_does_not_squash_the_rest():
    matrix = scattered(30).distance_matrix()
    matrix[0], matrix[:, 0] = 1e15, 1e15
    plane = from_matrix(matrix).plane
    assert apart(plane[1:]).max() > 0.5 * apart(plane).max()


def test_scaling_of_a_line_and_of_a_single_spot():
    line = flat([(0, 0), (1, 0), (5, 0), (7, 0)]).distance_matrix()
    assert not from_matrix(line).plane[:, 1].any()
    assert not from_matrix(np.zeros((4, 4))).plane.any()
