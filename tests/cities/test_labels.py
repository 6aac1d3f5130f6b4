import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from cities.labels import place_labels


def empty(rows=12, columns=40):
    return np.zeros((rows, columns), bool)


def placed(anchors, width=6, occupied=None, most=99, avoid=None):
    occupied = empty() if occupied is None else occupied
    return place_labels(
        np.array(anchors, int).reshape(-1, 2), [width] * len(anchors), occupied, most, avoid
    )


def test_a_label_goes_to_the_right_unless_the_edge_is_there():
    assert placed([(5, 5), (37, 8)]) == [(0, 7, 5), (1, 30, 8)]


def test_the_most_important_come_first():
    assert [index for index, *_ in placed([(5, 1), (5, 5), (5, 9)], most=2)] == [0, 1]
    assert [index for index, *_ in placed([(5, 5), (5, 5)])] == [0]


def test_a_label_does_not_run_up_to_another_city():
    assert placed([(15, 5), (24, 5)], most=1) == [(0, 8, 5)]


def test_cells_to_avoid_give_way_only_when_they_must():
    line = empty()
    line[5] = True
    assert placed([(15, 5)], avoid=line) == [(0, 12, 4)]
    assert placed([(15, 5)], avoid=~empty()) == [(0, 17, 5)]


def test_nothing_is_placed_without_room():
    assert placed([]) == placed([(5, 5)], occupied=~empty()) == placed([(5, 5)], width=50) == []
    assert placed([(-1, 5), (5, 12)]) == []


@given(st.integers(0, 10**6), st.integers(1, 200))
def test_labels_keep_clear_of_each_other_and_close_to_their_cities(seed, count):
    rng = np.random.default_rng(seed)
    occupied = rng.random((20, 70)) < 0.03
    anchors, widths = rng.integers(-2, (72, 22), (count, 2)), rng.integers(1, 14, count).tolist()
    labels = place_labels(anchors, widths, occupied, 40)
    taken = np.zeros((20, 71), int)
    for index, column, row in labels:
        (city_column, city_row), end = anchors[index], column + widths[index]
        assert 0 <= column < end <= 70
        assert abs(row - city_row) <= 1
        assert column - 2 <= city_column <= end + 1
        assert not occupied[row, column:end].any()
        taken[row, column : end + 1] += 1
    assert taken.max() <= 1
    assert not any(taken[anchors[index, 1], anchors[index, 0]] for index, *_ in labels)
