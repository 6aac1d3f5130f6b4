import re
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cities import Route
from cities.picture import svg
from cities.sets import built_in
from cities.svg_paths import chained
from tests.cities.globe import places
from tests.problems import flat, from_matrix

SQUARE = [(0, 0), (3, 0), (3, 4), (0, 4)]


def drawn(problem):
    return ElementTree.fromstring(svg(problem, np.arange(len(problem), dtype=np.int32)).encode())


def part(picture, name):
    return picture.find(f"*[@id='{name}']")


def lines(path):
    """The points of each line in path data."""
    numbers = (re.findall(r"-?\d+", line) for line in path.split("M")[1:])
    return [np.array(line, int).reshape(-1, 2).cumsum(axis=0).tolist() for line in numbers]


@pytest.mark.parametrize("closed", [True, False])
def test_the_route_passes_through_the_cities_in_order(closed):
    picture = drawn(flat(SQUARE, route=Route(closed)))
    spots = [[int(dot.get("cx")), int(dot.get("cy"))] for dot in part(picture, "cities")]
    assert lines(part(picture, "route").get("d")) == [spots + spots[:1] * closed]
    (across, _), (_, down) = np.diff(spots[:3], axis=0)
    assert across / down == -3 / 4
    assert ("14 · 4 cities · round trip" if closed else "10 · 4 cities · one way") in picture[
        0
    ].text


def test_labels_name_most_cities_and_keep_apart():
    problem = built_in("usa:50")
    labels = part(drawn(problem), "labels")
    assert len({label.text for label in labels} & set(problem.names)) >= 45
    boxes = []
    for label in labels:
        width = 66 * len(label.text)
        left = (
            int(label.get("x"))
            - width * {"start": 0, "middle": 0.5, "end": 1}[label.get("text-anchor")]
        )
        boxes.append((left, left + width, int(label.get("y"))))
    for a, b in combinations(boxes, 2):
        assert a[1] < b[0] or b[1] < a[0] or abs(a[2] - b[2]) >= 120


def test_a_leg_over_the_date_line_leaves_by_the_edge():
    problem = places((35, 140), (34, -118), (41, -74), (51, 0), (29, 77))
    route = lines(part(drawn(problem), "route").get("d"))
    assert max(np.abs(np.diff(line, axis=0)).max() for line in route) < 500


@given(st.text() | st.sampled_from(["<script>&amp;", "a\x00\x1b\ud800\uffff", "]]>", "東京"]))
def test_names_stay_text(name):
    picture = drawn(flat(SQUARE, names=[name, "<b>&", "c", "d"]))
    assert "<b>&" in [label.text for label in part(picture, "labels")]


@pytest.mark.parametrize(
    "problem",
    [
        flat([(1, 1)]),
        flat([(1, 1), (1, 1)]),
        flat([(0, 0), (1e-9, 0), (2e-9, 0)]),
        flat([(0, -1e30), (0, 1e30)]),
        from_matrix([[0, 1, 9], [1, 0, 1], [5, 1, 0]]),
        places((90, 0)),
        places((0, 0), (0, 180)),
        places((48.85, 2.35), route=Route(closed=False)),
    ],
)
def test_odd_problems_are_drawn_within_the_page(problem):
    picture = drawn(problem)
    size = np.array(picture.get("viewBox").split()[2:], int)
    spots = np.array([(dot.get("cx"), dot.get("cy")) for dot in part(picture, "cities")], int)
    assert len(spots) == len(problem)
    assert ((spots > 0) & (spots < size)).all()


def test_a_large_picture_costs_a_few_bytes_a_city():
    assert len(svg(built_in("random:100000"), np.arange(100_000, dtype=np.int32))) < 1_200_000


def test_shuffled_segments_are_chained_into_their_ring():
    ring = np.array([(0, 0), (5, 0), (9, 4), (5, 8), (0, 8)])
    segments = np.stack([ring, np.roll(ring, -1, axis=0)], axis=1)[[3, 0, 2, 4, 1]]
    segments[2] = segments[2, ::-1].copy()
    assert lines(chained(segments)) == [ring[[3, 4, 0, 1, 2, 3]].tolist()]
