from dataclasses import replace

import numpy as np
import pytest

from cities.basemap import basemap
from cities.sets import built_in
from tests.cities.globe import places
from tests.problems import scattered

CHICAGO, DETROIT, TORONTO = (41.85, -87.65), (42.4, -83.2), (43.7, -79.4)
PARIS, LYON, BERLIN = (48.85, 2.35), (45.75, 4.85), (52.5, 13.4)
ACROSS_THE_PACIFIC = places((-34, 151), (36, 140), (-33, -71), (61, -150))
MAPS = [
    *map(built_in, ["usa:50", "world:50", "de:20", "ru:20", "fj:5", "va:1", "gf:5", "ke:9"]),
    ACROSS_THE_PACIFIC,
    places(PARIS),
    places((90, 0)),
    places((-80, 0), (-80, 120), (-80, -120)),
    places(PARIS, (48.85001, 2.35)),
]


def filled(rings, points):
    """Even-odd filling, by the crossings to the right of each point."""
    (x0, y0), (x1, y1) = rings.transpose(1, 2, 0)
    inside = []
    for x, y in points:
        level = (y0 > y) != (y1 > y)
        crossings = x0[level] + (y - y0[level]) / (y1 - y0)[level] * (x1 - x0)[level]
        inside.append(bool((crossings > x).sum() % 2))
    return inside


def covers(chart, rings, *lat_lon):
    return filled(rings, chart.projection.forward(lat_lon))


def test_flat_problems_have_no_map():
    assert basemap(scattered(5)) is None


@pytest.mark.parametrize("problem", MAPS, ids=lambda problem: problem.source)
def test_rings_close_and_the_frame_holds_the_cities(problem):
    chart = basemap(problem)
    for rings in (chart.land, chart.surroundings):
        _, meeting = np.unique(rings.reshape(-1, 2) @ (1, 1j), return_counts=True)
        assert not (meeting % 2).any()
    assert 0 < len(chart.land) + len(chart.surroundings) + len(chart.borders) < 25_000
    low, high = chart.frame
    assert (low < high).all()
    assert ((low <= problem.plane) & (problem.plane <= high)).all()


@pytest.mark.parametrize("problem", [built_in("world:50"), ACROSS_THE_PACIFIC])
def test_the_world_has_land_and_sea_in_place_and_no_streaks(problem):
    chart = basemap(problem)
    assert all(
        covers(chart, chart.land, PARIS, (67, 178), (67, -177), (-80, 60), (72, -40), (20, 5))
    )
    assert not any(covers(chart, chart.land, (0, -30), (0, -150), (42, 51), (88, 0), (-60, 100)))
    for lines in (chart.land, chart.borders):
        assert np.linalg.norm(lines[:, 1] - lines[:, 0], axis=1).max() < 300


def test_the_us_map_has_its_true_area_and_size_whatever_the_cities():
    chart = basemap(built_in("usa:3"))
    low, high = chart.frame
    assert high - low == pytest.approx((4600, 2880), rel=0.02)
    points = np.random.default_rng(0).uniform(low, high, (2000, 2))
    area = np.mean(filled(chart.land, points)) * np.prod(high - low)
    assert area == pytest.approx(7.8e6, rel=0.05)
    assert len(chart.surroundings) == 0
    assert len(np.unique(np.sort(chart.borders @ (1, 1j)), axis=0)) == len(chart.borders)


def test_a_country_stands_apart_from_its_neighbours():
    chart = basemap(built_in("fr:30"))
    assert covers(chart, chart.land, PARIS, BERLIN, (45, -5)) == [True, False, False]
    assert covers(chart, chart.surroundings, PARIS, BERLIN, (45, -5)) == [False, True, False]
    assert np.ptp(chart.frame, axis=0).max() < 1300  # without French Guiana


@pytest.mark.parametrize(
    ("lat_lon", "region"),
    [
        ([CHICAGO, DETROIT], "US"),
        ([CHICAGO, (25.7, -80.0)], "US"),  # the second is just off Miami
        ([CHICAGO, TORONTO], "world"),
        ([CHICAGO, (21.3, -157.9)], "world"),
        ([TORONTO], "CA"),
        ([PARIS, LYON], "FR"),
        ([PARIS, BERLIN], "world"),
        ([(67, 178), (67, -177)], "RU"),
        ([(0, -30)], "world"),
    ],
)
def test_places_get_the_outline_of_where_they_are(lat_lon, region):
    assert basemap(places(*lat_lon)).region == region


def test_a_users_places_fill_their_frame():
    assert np.ptp(basemap(places(CHICAGO, DETROIT)).frame, axis=0).max() < 500


def test_a_corner_of_the_world_is_shown_close_up():
    chart = basemap(replace(places(PARIS, LYON), region="world"))
    assert chart.region == "world"
    assert np.ptp(chart.frame, axis=0).max() < 500


def test_the_backdrop_is_the_other_cities():
    few, more = built_in("usa:50"), built_in("usa:60")
    backdrop = set(basemap(few).backdrop @ (1, 1j))
    assert len(backdrop) > 16_000
    assert [spot in backdrop for spot in more.plane @ (1, 1j)] == [False] * 50 + [True] * 10
