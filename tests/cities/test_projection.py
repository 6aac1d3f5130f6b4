import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cities.distance import EARTH_RADIUS_KM, on_unit_sphere
from cities.projection import Albers, Box, EqualEarth
from cities.sets import built_in
from tests.cities.globe import apart, places

PROJECTIONS = [
    EqualEarth(),
    EqualEarth(-160),
    *(Albers.fitting(Box(lat, 170, 10, 20)) for lat in (-40, 0, 45, 80)),
]


def test_albers_matches_snyders_worked_example():
    # Parallels at 29.5 and 45.5 degrees north, on the unit sphere.
    projection = Albers.fitting(Box(37.5, -96, 12, 30))
    offset = projection.forward((35, -75)) - projection.forward((23, -96))
    assert offset / EARTH_RADIUS_KM == pytest.approx((0.2952720, 0.2416774), abs=1e-6)


def test_equal_earth_has_its_published_shape():
    (width, _), (_, height) = EqualEarth(0).place(np.array([0.0, 90]), np.array([180.0, 0]))
    assert width / height == pytest.approx(2.0546, abs=1e-4)


@pytest.mark.parametrize("projection", PROJECTIONS)
@given(st.floats(-85, 85), st.floats(-179, 179))
def test_areas_are_true_and_the_inverse_returns(projection, lat, east):
    step, spot = 1e-3, np.array([lat, projection.meridian + east])
    here, north, beside = projection.forward(spot + step * np.eye(3, 2, -1))
    area = np.linalg.det([beside - here, north - here])
    assert area == pytest.approx(
        (EARTH_RADIUS_KM * np.radians(step)) ** 2 * np.cos(np.radians(lat)), 1e-3
    )
    back = projection.inverse(here)
    assert np.allclose(on_unit_sphere(back[None]), on_unit_sphere(spot[None]), atol=1e-7)


@pytest.mark.parametrize("projection", PROJECTIONS)
def test_a_point_off_the_map_is_still_a_place(projection):
    found = projection.inverse([(1e6, 0), (0, 1e6), (-1e6, -1e6)])
    assert (np.abs(found) <= (90, 180)).all()


@pytest.mark.parametrize(
    "problem",
    [
        built_in("usa:50"),
        built_in("nz:20"),
        places((-17, 178), (-14, -172), (-21, -175)),
        places((0, 10), (0, 11), (0, 14)),
        places((51.5, -0.1), (51.5001, -0.1), (51.5, -0.1001)),
        places((90, 0), (85, 20), (84, 80)),
    ],
)
def test_regional_maps_are_close_to_scale(problem):
    assert np.allclose(apart(problem.plane), problem.distance_matrix(), rtol=0.02)


def test_north_is_up_and_east_is_right_in_the_south_too():
    origin, north, east = places((-40, 179.5), (-39, 179.5), (-40, -179.5)).plane
    assert north[1] > origin[1]
    assert east[0] > origin[0]


def test_the_world_is_cut_away_from_the_places():
    sydney, tokyo, santiago = places((-34, 151), (36, 140), (-33, -71)).plane
    assert max(sydney[0], tokyo[0]) < santiago[0]
    assert built_in("world:200").projection == EqualEarth()


def test_a_country_keeps_its_projection_until_a_city_is_far_abroad():
    usual = built_in("usa:50").projection
    assert built_in("usa:3").projection == usual
    assert places((41, -74), (48, 2), region="US").projection != usual


@given(st.lists(st.tuples(st.floats(-90, 90), st.floats(-180, 180)), min_size=1, max_size=6))
def test_any_places_have_a_finite_plane_and_a_box(lat_lon):
    problem = places(*lat_lon)
    assert np.isfinite(problem.plane).all()
    assert Box.around(problem.lat_lon).holds(problem.lat_lon, 1e-9).all()
