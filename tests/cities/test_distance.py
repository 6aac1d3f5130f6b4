"""The rules against the formulas of the TSPLIB specification and the haversine."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cities import Problem
from cities.distance import Rule

coordinate = st.integers(-20_000, 20_000).map(lambda halves: halves / 2)
point = st.tuples(coordinate, coordinate)
place = st.tuples(st.floats(-90, 90), st.floats(-180, 180))


def nint(value):
    return int(value + 0.5)


def pseudo_euclidean(a, b):
    root = math.sqrt(((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2) / 10)
    return nint(root) + (nint(root) < root)


FLAT = {
    Rule.EUCLIDEAN: math.dist,
    Rule.EUC_2D: lambda a, b: nint(math.dist(a, b)),
    Rule.CEIL_2D: lambda a, b: math.ceil(math.dist(a, b)),
    Rule.ATT: pseudo_euclidean,
}


def leg(rule, **coordinates):
    arrays = {name: np.array(rows, float) for name, rows in coordinates.items()}
    return float(Problem("test", rule, **arrays).distances(0, 1))


@pytest.mark.parametrize("rule", FLAT)
@given(point, point)
def test_flat_rules(rule, a, b):
    assert leg(rule, xy=[a, b]) == pytest.approx(FLAT[rule](a, b), abs=1e-9)


def test_halves_round_up():
    assert leg(Rule.EUC_2D, xy=[(0, 0), (2.5, 0)]) == 3


@given(place, place)
def test_great_circles_match_the_haversine(a, b):
    (lat_a, lon_a), (lat_b, lon_b) = np.radians([a, b])
    haversine = math.sin((lat_b - lat_a) / 2) ** 2
    haversine += math.cos(lat_a) * math.cos(lat_b) * math.sin((lon_b - lon_a) / 2) ** 2
    km = 2 * 6371.0088 * math.asin(min(1, math.sqrt(haversine)))
    assert leg(Rule.GREAT_CIRCLE_KM, lat_lon=[a, b]) == pytest.approx(km, abs=1e-3)
    assert leg(Rule.GREAT_CIRCLE_MI, lat_lon=[a, b]) == pytest.approx(km / 1.609344, abs=1e-3)


def test_a_metre_is_not_lost_to_rounding():
    metre = math.degrees(0.001 / 6371.0088)
    assert leg(Rule.GREAT_CIRCLE_KM, lat_lon=[(50, 8), (50 + metre, 8)]) == pytest.approx(0.001)


def test_geo_matches_the_specification():
    for pair in np.random.default_rng(0).uniform((-90, -180), (90, 180), (300, 2, 2)):
        (lat_a, lon_a), (lat_b, lon_b) = 3.141592 * pair / 180
        q1, q2, q3 = math.cos(lon_a - lon_b), math.cos(lat_a - lat_b), math.cos(lat_a + lat_b)
        expected = int(6378.388 * math.acos(0.5 * ((1 + q1) * q2 - (1 - q1) * q3)) + 1)
        assert leg(Rule.GEO, lat_lon=pair) == expected
