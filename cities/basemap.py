"""The land, borders and other cities to draw behind a problem on the globe."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from cities import atlas
from cities.arrays import Points, Segments
from cities.atlas import SEA
from cities.outline import enclosing, projected_lines, projected_rings, simplified
from cities.problem import Problem
from cities.projection import Box, EqualEarth, Projection
from cities.region import WORLD, named_box

MOST_US_VERTICES, MOST_VERTICES = 5000, 15000
MARGIN = 0.08  # around a user's places, as a share of their longer side
SMALLEST_MARGIN_KM, LONE_PLACE_KM = 0.01, 200.0
SAMPLE = 100  # places that are asked which country they are in
SAME_CITY_KM = 0.2
ROUNDING_DEGREES, OFFSHORE_DEGREES = 0.01, 0.5  # how far outside a country's box is still in it


@dataclass(frozen=True, eq=False)
class Basemap:
    """Everything is in the problem's plane.

    The segments of `land`, and of `surroundings`, make closed rings, to fill by the even-odd rule.
    They are in no particular order or direction.
    """

    problem: Problem
    projection: Projection
    region: str  # the country whose land this is, or "world"
    land: Segments
    borders: Segments  # between US states or between countries, each once
    surroundings: Segments  # other countries' land, on the map of one country
    frame: Points  # the low and the high corner of the view that suits it

    @cached_property
    def backdrop(self) -> Points:
        """The region's other built-in cities."""
        if self.region != WORLD:
            places = atlas.towns(self.region).lat_lon[: atlas.countries()[self.region].cities]
        elif isinstance(self.projection, EqualEarth):
            places = atlas.towns().lat_lon[atlas.world_cities()]
        else:
            places = atlas.towns().lat_lon
        points = self.projection.forward(places)
        low, high = self.frame
        reach = np.maximum(2 * (high - low).max(), LONE_PLACE_KM)
        points = points[((points > low - reach) & (points < high + reach)).all(axis=1)]
        cells, taken = (np.round(p / SAME_CITY_KM) @ (1, 1e6) for p in (points, self.problem.plane))
        others: Points = points[~np.isin(cells, taken)]
        return others


def basemap(problem: Problem) -> Basemap | None:
    """The map behind a problem, or None if it is not on the globe."""
    lat_lon, projection = problem.lat_lon, problem.projection
    if lat_lon is None or projection is None:
        return None
    named = named_box(lat_lon, problem.region)
    box = named or Box.around(lat_lon)
    if named and problem.region:
        region = problem.region
    else:
        region = WORLD if problem.region == WORLD or box.is_global else country_of(lat_lon)

    if region == "US":
        segments, sides = simplified(atlas.outlines("states"), box, MOST_US_VERTICES)
    else:
        segments, sides = simplified(atlas.outlines("countries"), box, MOST_VERTICES)
    coast = sides[:, 1] == SEA
    land, abroad = coast, np.zeros_like(coast)
    if region not in ("US", WORLD):
        own = (sides == list(atlas.countries()).index(region)).any(axis=1)
        if own.any():  # a few territories are outlined only as part of their state
            land, abroad = own, coast ^ own

    shore = segments[land, 0]
    if named and (at_home := named.holds(shore, ROUNDING_DEGREES)).any():
        frame = corners(np.concatenate([problem.plane, projection.forward(shore[at_home])]))
    else:
        frame = with_margin(corners(problem.plane))
    return Basemap(
        problem,
        projection,
        region,
        projected_rings(segments[land], projection),
        projected_lines(segments[~coast], projection),
        projected_rings(segments[abroad], projection),
        frame,
    )


def country_of(lat_lon: Points) -> str:
    """The one country that the places are in, or WORLD. Places just offshore have no say."""
    extremes = np.concatenate([lat_lon.argmin(axis=0), lat_lon.argmax(axis=0)])
    sample = np.concatenate([lat_lon[:: -(-len(lat_lon) // SAMPLE)], lat_lon[extremes]])
    found = enclosing(atlas.outlines("countries"), sample)
    known = list(atlas.countries().values())
    homes = [known[number] for number in found if number < len(known)]
    if len(homes) == 1 and homes[0].box.holds(lat_lon, OFFSHORE_DEGREES).all():
        return homes[0].code
    return WORLD


def corners(points: Points) -> Points:
    return np.array([points.min(axis=0), points.max(axis=0)])


def with_margin(frame: Points) -> Points:
    size = float((frame[1] - frame[0]).max())
    margin = max(MARGIN * size, SMALLEST_MARGIN_KM) if size else LONE_PLACE_KM
    return np.array([frame[0] - margin, frame[1] + margin])
