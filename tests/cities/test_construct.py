import numpy as np
import pytest

import cities


def test_a_problem_does_not_share_the_callers_array():
    matrix = np.array([[9.0, 1], [2, 9]])
    assert cities.from_matrix(matrix).matrix.tolist() == [[0, 1], [2, 0]]
    assert matrix[0, 0] == 9


def test_a_quarter_of_the_equator():
    assert cities.from_places([(0, 0), (0, 90)]).legs([0, 1])[0] == pytest.approx(
        10007.557, abs=1e-3
    )


@pytest.mark.parametrize(
    ("make", "arguments", "message"),
    [
        (cities.from_points, [[]], "no cities"),
        (cities.from_points, [[(1, 2, 3)]], "two coordinates"),
        (cities.from_points, [[(1, 2), (3,)]], "rows of numbers"),
        (cities.from_points, [[(1, None)]], "y is nan"),
        (cities.from_points, [[(1, 2)], ["A", "B"]], "1 cities but 2 names"),
        (cities.from_places, [[(100, 2)]], "swapped"),
        (cities.from_matrix, [[[0, 1]]], "square"),
        (cities.from_matrix, [[[0, -1], [1, 0]], ["A", "B"]], "from A to B is -1"),
    ],
)
def test_refusals(make, arguments, message):
    with pytest.raises(cities.InputError, match=message):
        make(*arguments)
